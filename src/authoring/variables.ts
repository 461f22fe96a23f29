// Completes a folder variable in a command, quoted for the shell and for the file's own syntax.
import { hosts } from '../../hosts/hosts';
import { formatOf, type Manifest } from '../manifests/manifest';
import { hostVariablesOf, REPOSITORY_ROOT } from '../rules/reading/hook-command';
import type { Completion } from './completion';
import type { Cursor } from './cursor';

const literal = (text: string): string => text.replace(/[$}\\]/g, '\\$&');

/** `isProgram`: no shell reads this text, so quotes would be part of the path. */
export function variableCompletions(
  { manifest: { source, text }, event, offset, token }: Cursor & { manifest: Manifest; offset: number },
  isProgram: boolean,
): Completion[] {
  const typed = /\$[{(]?\w*$/.exec(text.slice(Math.max(token.start, offset - 60), offset))?.[0] ?? '';
  const start = offset - typed.length;
  const end = offset + (typed.includes('{') && text[offset] === '}' ? 1 : 0);
  const before = text.slice(token.start, start);
  const isYaml = formatOf(source) === 'yaml';
  // Where no value has been started, the file's own quotes are still to be written.
  const own = token.start === token.end && !isYaml ? '"' : '';
  const quote = own || before.startsWith('"') ? '\\"' : '"';
  const isQuoted = before.slice(1).split(quote).length % 2 === 0;
  // With nothing after it, the rest of the path is typed inside the quotes.
  const stop = /^[\w/.]/.test(text.slice(end, token.end)) ? '' : '$1';
  const placed = (name: string): Pick<Completion, 'range' | 'snippet'> => {
    if (isProgram || isQuoted) return { range: { start, end }, snippet: own + literal(name) + (own && stop) + own };
    const snippet = literal(quote + name) + stop + literal(quote);
    if (!isYaml || before !== '') return { range: { start, end }, snippet: own + snippet + own };
    // A YAML value that starts with a quote ends at the next one.
    const rest = literal(text.slice(end, token.end).replaceAll("'", "''"));
    return { range: { start, end: Math.max(end, token.end) }, snippet: `'${snippet}${rest}'` };
  };
  const host = hosts[source.host];
  const described = hostVariablesOf({ source, event }).map((name) => ({
    label: `\${${name}}`,
    documentation: host.variables.find((variable) => variable.name === name)?.description,
  }));
  const root = { label: REPOSITORY_ROOT, documentation: `The repository's root. ${host.name} has no variable for it.` };
  return [...described, ...(host.variables.some(({ isProject }) => isProject) ? [] : [root])].map((item) => ({
    ...item,
    kind: 'variable',
    ...placed(item.label),
  }));
}
