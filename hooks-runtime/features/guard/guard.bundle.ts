// Judges one tool call. It looks at names and links on disk, and never runs or opens anything.
import { join } from 'node:path';
import type { HookEvent, ToolCall } from '../../../hosts/event';
import type { RunContext } from '../../feature';
import type { ShellCommand } from '../../../base/shell/types';
import { commandAccesses } from './command-accesses';
import { Disk, type Access } from './disk';
import type { GuardOptions } from './feature';
import { inlineCode, type Script } from './inline-code';
import { deletionVerdict } from './rules/deletion';
import { downloadVerdict } from './rules/download';
import { gitVerdict } from './rules/git';
import { hookCommandVerdict, protectedFileVerdict } from './rules/protected-files';
import { systemVerdict } from './rules/system';
import { allowsCommand, allowsPath, userCommandVerdict, userPathVerdict } from './rules/user-rules';
import { ask, type Verdict } from './verdict';

export type GuardContext = Pick<RunContext<GuardOptions>, 'options' | 'places' | 'env'>;

type Verdicts = (Verdict | undefined)[];

const MAX_CODE_DEPTH = 3;

const unreadable = (cause: string): Verdict =>
  ask(
    'unreadable-command',
    `The guard cannot tell what this runs (${cause}).`,
    'Correct the command, or split it into simpler ones.',
  );

function accessVerdicts(access: Access, disk: Disk, options: GuardOptions): Verdicts {
  const targets = disk.targetsOf(access);
  const guarded = targets.filter((target) => !allowsPath(options, target, disk));
  return [
    ...targets.map((target) => userPathVerdict(options, target, disk)),
    ...guarded.flatMap((target) => [deletionVerdict(target, disk), protectedFileVerdict(target, disk)]),
  ];
}

const fileToolAccesses = ({ reads, edits }: ToolCall, cwd: string): Access[] => [
  ...reads.map(({ path, glob }): Access => ({ path, cwd, kind: 'read', glob })),
  ...edits.map(({ path, change }) => ({ path, cwd, kind: change })),
];

/** `[ -f .env ] || cp .env.example .env` overwrites nothing. */
function isCheckedFirst({ kind, ifPresent, path }: Access, text: string): boolean {
  if (kind !== 'write' || !ifPresent) return false;
  const tests = text.matchAll(
    /(?:! -[ef] |(?:!|-not) ?\(Test-Path )["']?([^\s"')]+)|-[ef] ["']?([^\s"']+)["']?[ \]]*\|\|/gi,
  );
  return [...tests].some(([, negated, orElse]) => (negated ?? orElse) === path);
}

async function shellVerdicts(
  { text: given, powershell }: Script,
  cwd: string | undefined,
  disk: Disk,
  run: GuardContext,
  depth = 0,
): Promise<Verdicts> {
  const { readShell } = await import('../../../base/shell/shell.bundle');
  const text = powershell ? (await import('../../../base/shell/powershell.bundle')).asPosix(given) : given;
  if (text === undefined || depth > MAX_CODE_DEPTH) return [unreadable('it is too long or too deeply nested')];
  const outputOf = ({ name, args }: ShellCommand): string | undefined => {
    if (name === 'mktemp') return join(disk.temporaryFolders[0] ?? '', 'tmp.XXXXXX');
    return name === 'git' && args[1]?.value === '--show-toplevel' ? disk.project : undefined;
  };
  const { commands, errors, truncated } = readShell(text, { cwd, env: { ...run.env, HOME: disk.home }, outputOf });
  const verdicts: Verdicts = [];
  const exported = new Map<string, string>();
  for (const command of commands) {
    const code = inlineCode(command);
    const found = [
      userCommandVerdict(run.options, command),
      gitVerdict(command, exported, disk),
      downloadVerdict(command),
      systemVerdict(command, disk),
      hookCommandVerdict(command),
      ...[...commandAccesses(command), ...code.accesses]
        .filter((access) => !isCheckedFirst(access, given))
        .flatMap((access) => accessVerdicts(access, disk, run.options)),
    ];
    for (const nested of code.scripts) {
      found.push(...(await shellVerdicts(nested, command.cwd, disk, run, depth + 1)));
    }
    const allowed = allowsCommand(run.options, command);
    verdicts.push(...found.filter((verdict) => verdict && (!allowed || verdict.rule === 'user-rule')));
    for (const { approximate } of command.name === 'export' ? command.args : []) {
      const [name = '', value = ''] = approximate.split('=');
      exported.set(name, value);
    }
  }
  const error = depth === 0 || truncated ? errors.at(-1) : undefined;
  return [...verdicts, error && unreadable(error.message)];
}

/** The strictest verdict on a call, or undefined when the guard has nothing against it. */
export async function judge(
  { tool, cwd }: Pick<HookEvent, 'tool' | 'cwd'>,
  run: GuardContext,
): Promise<Verdict | undefined> {
  if (!tool) return undefined;
  const disk = new Disk(run.places, run.env);
  const { command: text, powershell = false } = tool;
  const verdicts =
    text === undefined
      ? fileToolAccesses(tool, cwd).flatMap((access) => accessVerdicts(access, disk, run.options))
      : await shellVerdicts({ text, powershell }, cwd, disk, run);
  const standing = verdicts.filter(
    (verdict) => verdict && !run.options.allow.some(({ rule }) => rule === verdict.rule),
  );
  return standing.find((verdict) => verdict?.decision === 'deny') ?? standing[0];
}
