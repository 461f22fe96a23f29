import { readArguments, type ShellCommand, type ShellWord } from '../../../hooks-runtime/shell/shell.bundle';

/** The filter of a jq that reads its standard input, and nothing else. */
export function jqFilterOf({ name, args }: ShellCommand): ShellWord | undefined {
  if (name !== 'jq') return undefined;
  const parsed = readArguments(args);
  const [filter, file] = parsed.operands;
  return file || parsed.has('-n', '--null-input', '-f', '--from-file', '--version') ? undefined : filter;
}
