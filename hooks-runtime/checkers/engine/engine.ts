import { realpathSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorMessage, unlessMissing } from '../../../base/errors';
import { isCurrent, type Cause } from '../../../contract/findings';
import {
  budgetOf,
  configuredPrograms,
  hookCommandsFile,
  type Actor,
  type CheckoutKind,
  type CheckReply,
  type CheckRequest,
  type CheckTask,
} from '../../../contract/findings-service';
import { isInside } from '../../../base/paths';
import { Authorship } from './authorship';
import { noteConfigEdits } from './config-edits';
import { Examination, type AgentEdit, type Workbench } from './examination';
import { Importers } from './importers';
import { Ledger } from './ledger';
import { Originals } from './originals';
import { Pool } from './pool';
import { report, type Occasion } from './report';
import { Selection, type Settings } from './selection';
import type { Snapshot } from './snapshot';
import { MAX_ENTRIES, Workspace } from './workspace';

interface Turn {
  startedAt: number;
  /** When the first command began that may write after its call has ended. */
  lingersSince?: number;
  reminders: number;
  ended?: boolean;
}

const WORKTREE = /^.*[\\/]\.claude[\\/]worktrees[\\/][^\\/]+/;
const MAX_FILES_PER_COMMAND = 300;
/** Between tool calls, more callers than this would hold up the next edit. They wait for the end of the turn. */
const MAX_QUIET_CALLERS = 40;

/** A path with the links resolved, also when the file is gone. */
const realPath = (path: string): string =>
  unlessMissing(() => realpathSync.native(path)) ??
  (dirname(path) === path ? path : join(realPath(dirname(path)), basename(path)));

/** Does one project's checks, one task at a time. The service keeps it alive; a cold run uses it once. */
export class Engine {
  private readonly bench: Workbench;
  private readonly authorship = new Authorship(() => this.bench);
  private readonly importers: Importers;
  private readonly project: string;
  private notedCommands: string | undefined;
  private queue: Promise<void> = Promise.resolve();

  constructor(
    first: CheckRequest,
    private readonly snapshot: Snapshot,
    private readonly staysAlive: boolean,
  ) {
    this.project = realPath(first.places.project);
    const selection = new Selection(this.settingsOf(first));
    // Nobody wants their whole home folder read.
    const workspace = new Workspace(snapshot, this.project === realPath(first.places.home) ? [] : [this.project]);
    const ledger = new Ledger(selection.settings.places);
    this.bench = {
      workspace,
      selection,
      pool: new Pool(() => workspace.entries.keys()),
      ledger,
      originals: new Originals(snapshot),
    };
    this.importers = new Importers(this.project, workspace.entries);
  }

  /** While a turn is open, the snapshot is the only record of the files before its next command. */
  get hasOpenTurn(): boolean {
    return [...this.snapshot.table<Turn>('turns').values()].some(({ meta }) => !meta.ended);
  }

  get finished(): Promise<void> {
    return this.queue;
  }

  /** Answers when the work is done or its budget is spent. Work that is left goes on, and a later answer reports it. */
  async handle(request: CheckRequest): Promise<CheckReply> {
    const { task } = request;
    const work = this.enqueue(() => this.perform(request), task.kind === 'recheck' ? undefined : task.actor);
    const waits = task.kind !== 'shell' || !this.staysAlive;
    const late = waits && !(await endsWithin(work, budgetOf(request)));
    if (task.kind === 'recheck') return { late, metrics: { findingsTold: 0, findingsOpen: 0 } };
    if (late && (task.kind === 'stop' || !this.staysAlive)) {
      this.bench.ledger.skip(task.actor.session, 'some checks', 'they ran out of time.');
    }
    return { late, ...(task.kind === 'stop' ? this.endTurn(task) : report(this.bench, task.actor, 'news')) };
  }

  /** Uses a pause in the agent's work to look for broken callers. */
  useQuietTime(): void {
    if (this.snapshot.table('unswept').size === 0) return;
    void this.enqueue(async () => {
      await this.scan([]);
      await this.checkCallers(MAX_QUIET_CALLERS);
    }, undefined);
  }

  close(): void {
    this.bench.pool.close();
  }

  private enqueue(work: () => Promise<void>, actor: Actor | undefined): Promise<void> {
    this.queue = this.queue
      .then(work)
      .catch((error: unknown) => actor && this.bench.ledger.skip(actor.session, 'some checks', errorMessage(error)))
      .then(() => this.bench.pool.trim());
    return this.queue;
  }

  private settingsOf({ places, trusted, env, options }: CheckRequest): Settings {
    return { places: { ...places, project: this.project }, trusted, env, options };
  }

  private async perform(request: CheckRequest): Promise<void> {
    const { task } = request;
    const { selection, ledger } = this.bench;
    // The editor's PATH and trust may differ from the agent's, whose findings it asks about.
    const settings = task.kind === 'recheck' ? selection.settings : this.settingsOf(request);
    if (JSON.stringify(settings) !== JSON.stringify(selection.settings)) this.bench.selection = new Selection(settings);
    ledger.trusted = settings.trusted;

    if (task.kind !== 'recheck' && settings.trusted) this.noteHookCommands(request);

    if (task.kind === 'edit') return this.checkEdit(task);
    const entered = task.kind === 'shell' ? this.enterWorktree(realPath(task.cwd)) : undefined;
    await this.scan(ledger.current.findings.map(({ file }) => join(this.project, file)));
    if (entered) await this.authorship.noticeUncommitted(entered, MAX_FILES_PER_COMMAND);
    if (task.kind === 'recheck') {
      this.authorship.disown(task.saved.map(realPath));
      return this.verifyOpen(task.saved.length > 0);
    }
    const turn = this.turnOf(task.actor.session);
    if (task.kind === 'prompt') {
      if (task.startsTurn) this.startTurn(task.actor.session);
      // The prompt does not wait for this.
      if (this.staysAlive) void this.enqueue(() => this.verifyOpen(false), undefined);
    } else if (task.kind === 'shell') {
      // Without a duration, there is no telling whether the command has ended.
      if (task.lingers || task.since === 0) {
        this.snapshot.put('turns', task.actor.session, { lingersSince: task.since, ...turn });
      }
      const since = Math.min(task.since, turn.lingersSince ?? Infinity);
      await this.checkShellWrites(task.actor, since, task.checksOut);
      await this.verifyOpen(false);
    } else {
      if (turn.lingersSince !== undefined) await this.checkShellWrites(task.actor, turn.lingersSince);
      await this.checkCallers(Infinity);
      await this.verifyOpen(true);
    }
  }

  /** Claude Code's worktrees lie in a folder that scans skip. Gives the one that holds a path, if it was never scanned. */
  private enterWorktree(path: string): string | undefined {
    const root = WORKTREE.exec(path)?.[0];
    return root && isInside(this.project, root) && this.bench.workspace.addRoot(root) ? root : undefined;
  }

  private startTurn(session: string): void {
    const { ledger, originals } = this.bench;
    this.snapshot.put('turns', session, { startedAt: Date.now(), reminders: 0 });
    // An error that is still open may be hiding old ones.
    originals.keepOnly(new Set(ledger.current.findings.map(({ file }) => join(this.project, file))));
  }

  private noteHookCommands({ places, options }: CheckRequest): void {
    const commands = configuredPrograms(options);
    try {
      if (commands !== this.notedCommands) writeFileSync(hookCommandsFile(places.project), commands, { mode: 0o600 });
      this.notedCommands = commands;
    } catch {
      // The editor then checks again with the user's own tools only.
    }
  }

  private async scan(named: readonly string[]): Promise<void> {
    const { workspace, selection, pool, ledger, originals } = this.bench;
    const changes = await workspace.scan(selection.tracking, named);
    pool.filesChanged(changes);
    originals.notice(changes);
    this.authorship.notice(changes, Date.now());
    const withFindings = new Set(ledger.current.findings.map(({ file }) => join(this.project, file)));
    for (const { file, before } of changes.filter((change) => withFindings.has(change.file))) {
      // A deleted file's findings keep their lines, in case it was moved.
      if (workspace.entries.has(file)) ledger.follow(file, before?.text() ?? '', workspace.textOf(file) ?? '');
    }
  }

  private async checkEdit({ files, actor }: Extract<CheckTask, { kind: 'edit' }>): Promise<void> {
    const inside = files
      .map(({ path, before }) => ({ path: realPath(path), before }))
      .filter(({ path }) => isInside(this.project, path));
    const paths = inside.map(({ path }) => path);
    const unknown = paths.filter((path) => !this.bench.workspace.entries.has(path));
    for (const path of paths) this.enterWorktree(path);
    await this.scan(paths);
    noteConfigEdits(this.bench, inside, actor);
    await this.examine(await this.authorship.claimEdit(inside, unknown, actor));
  }

  private async checkShellWrites(actor: Actor, since: number, checksOut?: CheckoutKind): Promise<void> {
    const { workspace, ledger } = this.bench;
    const afterScan = this.turnOf(actor.session).startedAt;
    const edits = await this.authorship.claimShell({ afterScan, since, checksOut }, actor);
    if (!workspace.complete) {
      ledger.skip(actor.session, 'files written by commands', `the project has over ${MAX_ENTRIES} files.`);
    }
    if (edits.length > MAX_FILES_PER_COMMAND) {
      const reason = `one command changed ${edits.length}, and only ${MAX_FILES_PER_COMMAND} are checked.`;
      ledger.skip(actor.session, 'some files', reason);
    }
    await this.examine(edits.slice(0, MAX_FILES_PER_COMMAND));
  }

  private async examine(edits: AgentEdit[]): Promise<void> {
    const unswept = this.snapshot.table<Cause>('unswept');
    for (const { file, before, cause } of edits) {
      this.bench.originals.noteEdit(file, before);
      this.snapshot.put('unswept', file, cause, unswept.get(file)?.text() ?? before);
    }
    await new Examination(this.bench, edits).run(edits.map(({ file }) => file));
  }

  /** Compares the importers of all that agents changed since the last time with how they were before it. */
  private async checkCallers(limit: number): Promise<void> {
    const unswept = [...this.snapshot.table<Cause>('unswept')];
    if (unswept.length === 0) return;
    const edits = unswept.map(([file, entry]) => ({ file, before: entry.text() ?? '', cause: entry.meta }));
    const callers = this.importers.of(edits.map(({ file }) => file));
    if (callers.length > limit) return;
    await new Examination(this.bench, edits).run(callers, ({ followsImports }) => followsImports === true);
    for (const { file } of edits) this.snapshot.put('unswept', file, null);
  }

  /** Moves or clears open findings: all of them, or those whose files have changed. */
  private async verifyOpen(all: boolean): Promise<void> {
    const { ledger, selection } = this.bench;
    const fileOf = (name: string): string => join(this.project, name);
    ledger.revise((open) =>
      selection.checkersFor(fileOf(open.file)).some(({ name }) => name === open.checker) ? open : undefined,
    );
    const doubtful = ledger.current.findings.filter((open) => all || !isCurrent(this.project, open));
    const wanted = new Set(doubtful.map(({ checker, file }) => `${checker} ${fileOf(file)}`));
    const files = [...new Set(doubtful.map(({ file }) => fileOf(file)))];
    await new Examination(this.bench, []).run(files, ({ name }, file) => wanted.has(`${name} ${file}`));
  }

  private turnOf(owner: string): Turn {
    return this.snapshot.table<Turn>('turns').get(owner)?.meta ?? { startedAt: 0, reminders: 0 };
  }

  /** One reminder, and one more message if the agent's answer to it brought errors that it never heard of. */
  private endTurn({ actor, continued }: Extract<CheckTask, { kind: 'stop' }>): Omit<CheckReply, 'late'> {
    const owner = actor.agent === undefined ? actor.session : `${actor.session} ${actor.agent}`;
    const turn = this.turnOf(owner);
    const reminders = continued ? turn.reminders : 0;
    const occasions: Occasion[] = ['reminder', 'last call'];
    const reply = report(this.bench, actor, occasions[reminders] ?? 'none');
    const ended = reply.findings === undefined;
    this.snapshot.put('turns', owner, { ...turn, reminders: reminders + (ended ? 0 : 1), ended });
    if (ended && actor.agent !== undefined) {
      // What a subagent leaves open becomes its parent's.
      this.bench.ledger.revise((open) =>
        open.cause.agent === actor.agent
          ? { ...open, status: 'held', cause: { ...open.cause, agent: undefined } }
          : open,
      );
    }
    return reply;
  }
}

function endsWithin(work: Promise<void>, ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, false);
    void work.then(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}
