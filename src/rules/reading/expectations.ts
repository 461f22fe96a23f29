// What a command says about the things that it runs: whether it expects them to be missing, and what a failure does.
import type { ShellCommand } from '../../../base/shell/shell.bundle';
import { hosts } from '../../../hosts/hosts';
import type { Subject } from './subject';
import type { Target } from './targets';

const FILE_TEST = /^-[defrsxL]$/;
const LOOKUPS = ['command', 'which', 'type', 'hash'];

function testedBy({ name = '', args }: ShellCommand): string[] {
  if (LOOKUPS.includes(name)) return args.map(({ approximate }) => approximate);
  if (name !== '[' && name !== 'test') return [];
  return args.filter((_, index) => FILE_TEST.test(args[index - 1]?.approximate ?? '')).map((arg) => arg.approximate);
}

/** The files and programs whose existence a command tests. */
export function testedNames({ command, hook }: Subject): string[] {
  const inBrackets = [...(hook.command ?? '').matchAll(/(?:\[\[|&&|\|\|) (?:! )?-[defrsxL] (\S+)/g)];
  return [...command.commands.flatMap(testedBy), ...inBrackets.map(([, operand = '']) => operand.replace(/["']/g, ''))];
}

/** Whether the command looks for a target, or for a folder on its path, before it runs it. */
export function isTestedFor({ name, word }: Target, tested: readonly string[]): boolean {
  return tested.some((path) => path === name || path.endsWith(`/${name}`) || word.approximate.startsWith(`${path}/`));
}

/** Whether the same script is tried in another place, as in `./x.sh || ~/x.sh`. */
export function hasAlternative({ name, file }: Target, { targets, hook }: Subject): boolean {
  return (hook.command ?? '').includes('||') && targets.some((other) => other.name === name && other.file !== file);
}

/** What happens when a script cannot be opened: Python and dash exit 2, which hosts read as "block". */
export function costOfMissing({ interpreter = '', command }: Target, { event, hook }: Subject): string {
  if (event?.failsClosed && command.status === 'same') return 'the hook fails, which refuses the call.';
  const exitsTwo = /^(python[\d.]*|sh|dash)$/.test(interpreter);
  const shellRefuses = /^(bash)?$/.test(interpreter) && hosts[hook.source.host].answers.refusesAboveTwo;
  return (exitsTwo || shellRefuses) && command.status === 'same' && event?.exit2.blocks && !hook.async
    ? `${exitsTwo ? `${interpreter} exits 2` : 'the shell exits 127'}, which blocks: ${event.exit2.effect.replace(/^./, (first) => first.toLowerCase())}`
    : 'the hook fails.';
}
