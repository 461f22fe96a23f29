import { readArguments, type ShellCommand, type ShellWord } from '../../../base/shell/shell.bundle';

/** The filter of a jq that reads its standard input, and nothing else. */
export function jqFilterOf({ name, args }: ShellCommand): ShellWord | undefined {
  if (name !== 'jq') return undefined;
  const parsed = readArguments(args);
  const [filter, file] = parsed.operands;
  return file || parsed.has('-n', '--null-input', '-f', '--from-file', '--version') ? undefined : filter;
}

/** Whether a command reads the hook's own standard input to its end. */
export function drainsPayload(command: ShellCommand): boolean {
  const { name, args, pipedFrom, redirects, parent } = command;
  const isFed = pipedFrom.length > 0 || redirects.some(({ kind }) => kind === 'read' || kind === 'text');
  if (isFed || parent?.redirects.length) return false;
  return name === 'cat' ? readArguments(args).operands.length === 0 : jqFilterOf(command) !== undefined;
}

const isPayload = (word: ShellWord | undefined): boolean =>
  word?.substitutions.length === 1 && word.substitutions.every((inner) => inner.name === 'cat' && drainsPayload(inner));

/** Whether a command's input is the payload as the host sent it, directly or from a variable. */
export function getsPayload({ pipedFrom, redirects }: ShellCommand): boolean {
  const fed = redirects.findLast(({ kind }) => kind === 'read' || kind === 'text');
  if (fed) return fed.kind === 'text' && isPayload(fed.target);
  return pipedFrom.every((feeder) =>
    feeder.name === 'cat'
      ? drainsPayload(feeder)
      : (feeder.name === 'echo' || feeder.name === 'printf') && isPayload(feeder.args.at(-1)),
  );
}
