import type { ShellCommand } from '../../../../base/shell/types';
import { windowsCode } from '../../../../base/shell/windows-code';
import type { Disk, Target } from '../disk';
import type { GuardOptions, UserRule } from '../feature';
import type { GuardDecision } from '../verdict';

/** `*` stands for any text, slashes and spaces too. */
function wildcardMatches(pattern: string, text: string): boolean {
  const [head = '', ...pieces] = pattern.split('*');
  const tail = pieces.pop();
  if (tail === undefined) return text === head;
  let position = head.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return text.startsWith(head) && text.endsWith(tail) && position <= text.length - tail.length;
}

const wordsOf = (pattern: string): string[] => pattern.trim().split(/\s+/);

/** The program or one of its wrappers, then the pattern's other words in order, with any others between them. */
function containsWords(pattern: string, { name, args, words, wrappers }: ShellCommand): boolean {
  const [program = '', ...rest] = wordsOf(pattern).filter((word, index) => index === 0 || word !== '*');
  const isWrapper = wrappers.some((wrapper) => wildcardMatches(program, wrapper.name.split(' ')[0] ?? ''));
  const isProgram = [name, words.at(-args.length - 1)?.value].some((text) => text && wildcardMatches(program, text));
  if (!isWrapper && !isProgram) return false;
  let matched = 0;
  for (const { approximate } of isWrapper ? words : args) {
    const wanted = rest[matched];
    if (wanted !== undefined && wildcardMatches(wanted, approximate)) matched++;
  }
  return matched === rest.length;
}

function selects({ path, access: limitedTo }: UserRule, { access }: Target, file: string, disk: Disk): boolean {
  const kind = access.kind === 'read' ? 'read' : 'write';
  return path !== undefined && (limitedTo ?? kind) === kind && disk.selects(path, file);
}

function firstVerdict(options: GuardOptions, applies: (rule: UserRule) => boolean): GuardDecision | undefined {
  for (const decision of ['deny', 'ask'] as const) {
    const rule = options[decision].find(applies);
    if (!rule) continue;
    const problem = `This matches "${rule.command ?? rule.path}" in the guard's ${decision} list.`;
    const instead = decision === 'deny' ? 'Find another way, or ask the user to do it.' : 'The user decides.';
    return { decision, rule: 'user-rule', problem, instead: rule.reason ?? instead };
  }
  return undefined;
}

export function userCommandVerdict(options: GuardOptions, command: ShellCommand): GuardDecision | undefined {
  return firstVerdict(options, (rule) => rule.command !== undefined && containsWords(rule.command, command));
}

export function userPathVerdict(options: GuardOptions, target: Target, disk: Disk): GuardDecision | undefined {
  return firstVerdict(options, (rule) => [target.named, target.real].some((file) => selects(rule, target, file, disk)));
}

/** An exception must match the whole command, or `rm -rf /data/cache` would also allow `rm -rf /data/cache /`. */
export function allowsCommand(options: GuardOptions, { name, args, parent }: ShellCommand): boolean {
  // It also covers what an allowed git alias or `pwsh -Command` stands for.
  if (parent && (parent.name === 'git' || windowsCode(parent)) && allowsCommand(options, parent)) return true;
  return options.allow.some(
    ({ command }) =>
      command !== undefined &&
      [args.map((word) => word.approximate), args.map((word) => word.text)].some((words) =>
        wildcardMatches(wordsOf(command).join(' '), [name, ...words].join(' ')),
      ),
  );
}

/** By the file that is really reached, so that a link in an allowed folder opens nothing else. */
export function allowsPath({ allow }: GuardOptions, target: Target, disk: Disk): boolean {
  return allow.some((rule) => selects(rule, target, target.real, disk));
}
