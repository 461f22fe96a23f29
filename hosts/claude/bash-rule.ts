import { parse, type Command } from 'unbash';
import { fitsWildcard } from '../../base/wildcard';

/** Claude Code looks through these at the command that they start. */
const WRAPPERS = /^(?:(?:timeout [\d.]+[smhd]?|nice(?: -n -?\d+)?|nohup|time) )+/;

/** Every simple command of a script, in substitutions too, as its words without assignments and redirections. */
function simpleCommands(node: unknown): string[] {
  if (typeof node !== 'object' || node === null) return [];
  const inner = Object.values('parts' in node ? [node.parts] : node).flatMap(simpleCommands);
  if (!('type' in node) || node.type !== 'Command') return inner;
  const { name, args } = node as Command;
  const words = args.map((word) => (word.type === 'Word' ? word.value : word.text));
  return name ? [[name.value, ...words].join(' '), ...inner] : inner;
}

/** Whether the pattern of `Bash(pattern)` fits any command in a command line. */
export function matchesBashRule(pattern: string, commandLine: string): boolean {
  const wildcard = pattern.replace(/:\*$/, ' *');
  const commands = simpleCommands(parse(commandLine));
  return [...commands, ...commands.map((command) => command.replace(WRAPPERS, ''))].some(
    (command) => fitsWildcard(wildcard, command) || (wildcard.endsWith(' *') && command === wildcard.slice(0, -2)),
  );
}
