import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { unlessMissing } from '../../../base/errors';
import { isInside } from '../../../base/paths';
import { languageOf } from '../languages';
import type { Actor, AgentTask, EditedFile, ShellCall } from '../protocol';
import type { Authorship } from './authorship';
import { noteConfigEdits } from './config-edits';
import type { Change } from './journal';
import { UNCHECKED } from './report';
import { ANY_FILE, mayWrite, names, shellEffects } from './shell-effects';
import type { Workbench } from './workbench';
import { MAX_ENTRIES } from './workspace';

/** What an agent's event amounts to. */
export interface Activity {
  changes: Change[];
  /** It has left off editing, for a command that wrote no source or for a commit. */
  movesOn: boolean;
}

const WORKTREE = /^.*[\\/]\.\w+[\\/]worktrees[\\/][^\\/]+/;
const FILES_SAMPLED = 30;
const COMMAND_WRITES = 'files written by commands';

/** A path with the links resolved, also when the file is gone. */
export const realPath = (path: string): string =>
  unlessMissing(() => realpathSync.native(path)) ??
  (dirname(path) === path ? path : join(realPath(dirname(path)), basename(path)));

/** Turns agents' events into claims on changes. It asks no checker, and takes one event at a time. */
export class Intake {
  private readonly metLanguages = new Set<string>();

  constructor(
    private readonly bench: Workbench,
    private readonly authorship: Authorship,
  ) {}

  private get project(): string {
    return this.bench.selection.settings.places.project;
  }

  async take(task: AgentTask, at: number): Promise<Activity> {
    const { agents, workspace } = this.bench;
    const { actor } = task;
    let activity: Activity = { changes: [], movesOn: false };
    if (task.kind === 'edit') activity.changes = await this.takeEdit(task.files, actor, at);
    else if (task.kind === 'shell') activity = await this.takeCommand(task, actor, at);
    else await workspace.update([]);

    if (task.kind === 'subagent-start' || (task.kind === 'prompt' && task.startsTurn)) this.startTurn(actor, at);
    const turn = agents.turnOf(actor);
    const unseen =
      task.kind === 'stop' && task.missedCommands ? [{ since: turn.commandEndedAt, writes: ANY_FILE }] : [];
    for (const { since, writes } of [...turn.background, ...unseen]) {
      const command = { text: '', writes, startedAt: undefined, notBefore: since, endedAt: Infinity };
      await this.authorship.claimCommand(command, actor);
    }
    agents.update(actor, { heardAt: Math.max(at, turn.heardAt), ended: false });
    this.authorship.decide(task.kind === 'stop' ? actor : undefined);
    return activity;
  }

  private startTurn(actor: Actor, at: number): void {
    const { agents, ledger, originals } = this.bench;
    agents.start(actor, at);
    if (actor.agent !== undefined || agents.active.length > 1) return;
    // An error that is still open may be hiding old ones.
    originals.keepOnly(new Set(ledger.findings.map(({ file }) => ledger.pathOf(file))));
  }

  /** A host's worktrees lie in a folder that is not walked. Gives the checkout that holds a path. */
  private enter(path: string): string {
    const root = WORKTREE.exec(path)?.[0];
    if (!root || !isInside(this.project, root) || root === this.project) return this.project;
    this.bench.workspace.addRoot(root);
    return root;
  }

  private async takeEdit(edited: EditedFile[], actor: Actor, at: number): Promise<Change[]> {
    const { workspace, selection } = this.bench;
    const files = edited
      .map((file) => ({ ...file, path: realPath(file.path) }))
      .filter(({ path }) => selection.reaches(path));
    const paths = files.map(({ path }) => path);
    const unknown = paths.filter((path) => !workspace.entries.has(path));
    for (const path of paths) this.enter(path);
    await workspace.update(paths);
    noteConfigEdits(this.bench, files, actor);
    this.noteUnchecked(paths, actor);
    return this.authorship.claimEdit(files, unknown, actor, at);
  }

  private async takeCommand(call: ShellCall, actor: Actor, at: number): Promise<Activity> {
    const { workspace, agents, ledger } = this.bench;
    const cwd = realPath(call.cwd);
    const { writes, background, commits, checksOut } = shellEffects(call.command, cwd, call.isPosix);
    const root = this.enter(cwd);
    const hasBaseline = workspace.knows(root);
    await workspace.update([]);
    if (!mayWrite(writes)) return { changes: [], movesOn: true };

    // It may have changed what no watcher sees, such as installed packages.
    workspace.revision++;
    // A worktree is new, but the project may hold a person's uncommitted errors.
    const isSafe = (file: string): boolean => root !== this.project || names(writes, file);
    const isCovered =
      hasBaseline ||
      ((await this.authorship.noticeUncommitted(root, isSafe)) && (root !== this.project || !writes.unknown));
    if (!workspace.complete) ledger.skip(actor.session, COMMAND_WRITES, `the project has over ${MAX_ENTRIES} files.`);
    else if (!isCovered)
      ledger.skip(actor.session, COMMAND_WRITES, 'the check service had not seen the files before one of them.');
    this.noteUnchecked(
      writes.paths.filter((path) => isInside(this.project, path)),
      actor,
    );

    const turn = agents.turnOf(actor);
    const startedAt = call.durationMs === undefined ? undefined : at - call.durationMs;
    const notBefore = startedAt === undefined ? turn.commandEndedAt : turn.startedAt;
    const command = { text: call.command, writes, checksOut, startedAt, notBefore, endedAt: at };
    const changes = await this.authorship.claimCommand(command, actor);
    const lingering = [call.background ? writes : background]
      .filter(mayWrite)
      .map((later) => ({ since: at, writes: later }));
    agents.update(actor, { commandEndedAt: at, background: [...turn.background, ...lingering] });
    return { changes, movesOn: commits || changes.every(({ generated, checked }) => generated || checked) };
  }

  /** A file outside its checker's scope is left out on purpose, so the language's other files count too. */
  private noteUnchecked(files: readonly string[], { session }: Actor): void {
    const { selection, workspace, ledger } = this.bench;
    for (const file of files) {
      const language = languageOf(file);
      if (!language || this.metLanguages.has(`${session} ${language}`) || !selection.includes(file)) continue;
      this.metLanguages.add(`${session} ${language}`);
      if (selection.isCovered(file)) continue;
      const alike = [...workspace.entries.keys()].filter((other) => languageOf(other) === language);
      if (alike.slice(0, FILES_SAMPLED).some((other) => selection.isCovered(other))) continue;
      const remedy = "To add a checker, see `commands` and `servers` in the checks' options.";
      ledger.skip(session, UNCHECKED, `nothing checks ${language} here. ${remedy}`);
    }
  }
}
