// The check service, Doctor's survey and the format feature share one copy of these parsers.
import { getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';

export { parse as parseYaml } from 'yaml';

export const parseToml = (text: string): unknown => getStaticTOMLValue(parseTOML(text));
