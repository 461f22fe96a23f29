import { parse } from 'unbash';
import { fitsWildcard } from './wildcard';

/** Every simple command of a script, in substitutions too, as its words without assignments and redirections. */
function simpleCommands(node: unknown): string[] {
  if (typeof node !== 'object' || node === null) return [];
  const { type, name, suffix, parts } = node as {
    type?: string;
    name?: { value: string };
    suffix?: { value: string }[];
    parts?: unknown;
  };
  const inner = (parts ? [parts] : Object.values(node)).flatMap(simpleCommands);
  if (type !== 'Command' || !name) return inner;
  return [[name, ...(suffix ?? [])].map((word) => word.value).join(' '), ...inner];
}

/** Whether the pattern of `Bash(pattern)` fits any command in a command line. */
export function matchesBashRule(pattern: string, commandLine: string): boolean {
  const wildcard = pattern.replace(/:\*$/, ' *');
  return simpleCommands(parse(commandLine)).some(
    (command) => fitsWildcard(wildcard, command) || (wildcard.endsWith(' *') && command === wildcard.slice(0, -2)),
  );
}
