// Judges one tool call. It looks at names and links on disk, and asks git only where the verdict depends on it.
import { join } from 'node:path';
import type { HookEvent, ToolCall } from '../../../hosts/event';
import type { RunContext } from '../../feature';
import type * as Shell from '../../../base/shell/shell.bundle';
import type { ShellCommand } from '../../../base/shell/types';
import { commandAccesses } from './command-accesses';
import { Disk, type Access } from './disk';
import { earlierChanges, NO_CHANGES, type EarlierChanges } from './earlier-changes';
import type { GuardOptions } from './feature';
import { GitAliases } from './git-aliases';
import type * as GuardGit from './guard-git.bundle';
import { inlineCode } from './inline-code';
import { deletionVerdict } from './rules/deletion';
import { downloadVerdict } from './rules/download';
import { gitVerdict } from './rules/git';
import { hookCommandVerdict, protectedFileVerdict } from './rules/protected-files';
import { systemVerdict } from './rules/system';
import { allowsCommand, allowsPath, userCommandVerdict, userPathVerdict } from './rules/user-rules';
import type { Scene } from './scene';
import { ask, type GuardDecision } from './verdict';

type GuardContext = Pick<RunContext<GuardOptions>, 'options' | 'places' | 'env' | 'trusted'>;

type Decisions = (GuardDecision | undefined)[];

const MAX_CODE_DEPTH = 3;

const unreadable = (cause: string): GuardDecision =>
  ask(
    'unreadable-command',
    `The guard cannot tell what this runs (${cause}).`,
    'Correct the command, or split it into simpler ones.',
  );

function accessVerdicts(access: Access, scene: Scene, options: GuardOptions): Decisions {
  const { disk } = scene;
  const targets = disk.targetsOf(access);
  const guarded = targets.filter((target) => !allowsPath(options, target, disk));
  return [
    ...targets.map((target) => userPathVerdict(options, target, disk)),
    ...guarded.flatMap((target) => [deletionVerdict(target, disk), protectedFileVerdict(target, scene)]),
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

function shellVerdicts(
  text: string,
  powershell: boolean,
  cwd: string | undefined,
  outer: Scene,
  run: GuardContext,
  depth = 0,
): Decisions {
  if (depth > MAX_CODE_DEPTH) return [unreadable('it is too deeply nested')];
  const { readCall } = require('../../../base/shell/shell.bundle') as typeof Shell;
  const { disk } = outer;
  const aliases = new GitAliases(outer.repositories);
  const outputOf = ({ name, args }: ShellCommand): string | undefined => {
    if (name === 'mktemp') return join(disk.temporaryFolders[0] ?? '', 'tmp.XXXXXX');
    return name === 'git' && args[1]?.value === '--show-toplevel' ? disk.project : undefined;
  };
  const { commands, errors, truncated } = readCall(text, powershell, {
    cwd,
    env: { ...run.env, HOME: disk.home },
    outputOf,
    expand: (command) => aliases.expand(command),
  });
  const verdicts: Decisions = [];
  const exported = new Map<string, string>();
  for (const command of commands) {
    const code = inlineCode(command);
    // Code inside a Python or Node program runs after whatever else that program does.
    const earlier = (): EarlierChanges =>
      depth > 0
        ? { ...NO_CHANGES, doubt: 'the program around it may change files first' }
        : earlierChanges(commands, command, disk);
    const scene = { ...outer, earlier };
    const found = [
      userCommandVerdict(run.options, command),
      downloadVerdict(command),
      systemVerdict(command, disk),
      hookCommandVerdict(command),
      ...[...commandAccesses(command), ...code.accesses]
        .filter((access) => !isCheckedFirst(access, text))
        .flatMap((access) => accessVerdicts(access, scene, run.options)),
      gitVerdict(command, exported, scene),
      ...code.scripts.flatMap((nested) => shellVerdicts(nested, false, command.cwd, outer, run, depth + 1)),
    ];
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

function sceneOf({ places, env, trusted }: GuardContext): Scene {
  let repositories: GuardGit.Repositories | undefined;
  const load = (): typeof GuardGit => require('./guard-git.bundle') as typeof GuardGit;
  return {
    disk: new Disk(places, env),
    repositories: () => (repositories ??= new (load().Repositories)({ project: places.project, trusted, env })),
    earlier: () => NO_CHANGES,
  };
}

/** The strictest verdict on a call, or undefined when the guard has nothing against it. */
export function judge({ tool, cwd }: Pick<HookEvent, 'tool' | 'cwd'>, run: GuardContext): GuardDecision | undefined {
  if (!tool) return undefined;
  const scene = sceneOf(run);
  const { command: text, powershell = false } = tool;
  const verdicts =
    text === undefined
      ? fileToolAccesses(tool, cwd).flatMap((access) => accessVerdicts(access, scene, run.options))
      : shellVerdicts(text, powershell, cwd, scene, run);
  const standing = verdicts.filter(
    (verdict) => verdict && !run.options.allow.some(({ rule }) => rule === verdict.rule),
  );
  return standing.find((verdict) => verdict?.decision === 'deny') ?? standing[0];
}
