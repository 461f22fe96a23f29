// The check service, the format feature and the validator share one copy of these parsers.
import { getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';

export { ParseError, parseTOML } from 'toml-eslint-parser';
export * from 'yaml';
export { parse as parseYaml } from 'yaml';

export const parseToml = (text: string): unknown => getStaticTOMLValue(parseTOML(text));
