import { existsSync, readdirSync, readFileSync, renameSync, rmSync, watch, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { lock } from 'proper-lockfile';
import { errorMessage } from '../../../base/errors';
import { isRunning } from '../../../base/processes';
import { fileStamp } from '../../../contract/findings';
import { HOST_IDS, type Places } from '../../../contract/places';
import { readOurHandlers, scopesOf } from '../../../hosts/wires';
import { Engine } from '../engine/engine';
import { MemoryBudget } from '../engine/memory-budget';
import { Snapshot } from '../engine/snapshot';
import { listFolder } from '../source-text';
import { statsOf } from '../engine/workspace';
import { configuredPrograms } from '../options';
import { reapTools } from '../tools/process-groups';
import { isFrozen, servicePid } from './client';
import { startHeartbeat } from './heartbeat';
import type { ServiceLaunch } from './launch';
import { hookCommandsFile, inboxFolder, pidFile, type CheckReply, type CheckRequest } from '../protocol';
import { replaceReleasedService } from './released-service';
import { retryWhileHeld } from '../../../base/held-files';

const TICK_MS = 500;
/** How often the inbox is read where it cannot be watched. */
const POLL_MS = 20;
const FIRST_REQUEST_MS = 30_000;
const ABANDONED_MS = 60 * 60_000;

const snapshotFile = (folder: string): string => join(folder, 'snapshot');
const copiesFolder = (folder: string): string => join(folder, 'copies');

const isRegistered = (places: Places): boolean =>
  HOST_IDS.some((host) => scopesOf(host).some((scope) => readOurHandlers(places, host, scope).length > 0));

/** Deletes the sources' text that killed services have left, in any project. The first release kept it in one file. */
function removeAbandoned(userFolder: string): void {
  for (const path of listFolder(userFolder).map(({ name }) => join(userFolder, name))) {
    const left = path.endsWith('.snapshot') ? [path] : [snapshotFile(path), copiesFolder(path), inboxFolder(path)];
    const times = left.flatMap((one) => statsOf(one)?.mtimeMs ?? []);
    if (times.some((time) => Date.now() - time < ABANDONED_MS) || servicePid(path)) continue;
    for (const one of times.length > 0 ? left : []) rmSync(one, { recursive: true, force: true });
  }
}

/** Keeps one project's engine alive until it is idle, evicted, uninstalled or upgraded, or the project is gone. */
export class CheckService {
  private readonly folder: string;
  private readonly runtimeStamp: string;
  private readonly budget: MemoryBudget;
  /** The requests being answered. */
  private readonly taken = new Set<string>();
  private engine: Engine | undefined;
  private registeredIn: Places | undefined;
  private notedCommands: string | undefined;
  private usedAt = Date.now();
  private idleMs = FIRST_REQUEST_MS;
  /** The editor started it, or `warm` is off. */
  private isBrief = false;

  constructor(private readonly launch: ServiceLaunch) {
    this.folder = launch.folder;
    this.runtimeStamp = fileStamp(launch.bundle);
    this.budget = new MemoryBudget(this.folder, () => ({
      megabytes: process.memoryUsage.rss() / 2 ** 20,
      usedAt: this.usedAt + TICK_MS,
      busy: this.isBusy || this.engine?.hasOpenTurn !== false,
      end: () => this.exit(false),
    }));
  }

  private get isBusy(): boolean {
    return this.taken.size > 0 || this.engine?.isBusy === true;
  }

  /** Of several that start at once, one serves and the others end. */
  async start(): Promise<void> {
    const { folder } = this;
    const retries = { retries: 100, factor: 1, minTimeout: 40 };
    const release = await lock(pidFile(folder), { realpath: false, stale: 2000, retries, onCompromised: () => {} });
    try {
      if (servicePid(folder) && !isFrozen(folder)) return;
      writeFileSync(pidFile(folder), `${process.pid}`);
    } finally {
      await release().catch(() => {});
    }
    startHeartbeat(pidFile(folder));
    reapTools();
    rmSync(copiesFolder(folder), { recursive: true, force: true });
    removeAbandoned(dirname(folder));
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => this.exit(true));
    process.on('exit', () => this.engine?.close());
    setInterval(() => this.tick(), TICK_MS);
    try {
      watch(inboxFolder(folder), (_kind, name) => name?.endsWith('.ask') && this.readInbox()).on('error', () => {});
    } catch {
      setInterval(() => this.readInbox(), POLL_MS);
    }
    setImmediate(() => this.readInbox());
  }

  private tick(): void {
    const { project, bundle } = this.launch;
    const uninstalled = this.registeredIn !== undefined && !isRegistered(this.registeredIn);
    if (uninstalled || !existsSync(project) || !existsSync(bundle)) this.exit(false);
    if (servicePid(this.folder) !== process.pid) this.exit(true);
    this.readInbox();
    if (this.isBusy) this.usedAt = Date.now();
    else if (Date.now() - this.usedAt > this.idleMs) this.exit(false);
    void this.engine?.maintain();
  }

  private readInbox(): void {
    // The hook then starts the new version, which finds the request.
    if (fileStamp(this.launch.bundle) !== this.runtimeStamp) this.exit(existsSync(this.launch.bundle));
    const inbox = inboxFolder(this.folder);
    for (const name of existsSync(inbox) ? readdirSync(inbox).toSorted() : []) {
      const [, id = '', pid, ending] = /^(\d+-(\d+))\.(ask|reply)$/.exec(name) ?? [];
      const letter = join(inbox, id);
      const isAwaited = (): boolean => isRunning(Number(pid));
      if (ending === 'reply' && !isAwaited()) rmSync(`${letter}.reply`, { force: true });
      if (ending !== 'ask' || this.taken.has(letter)) continue;
      this.taken.add(letter);
      void this.answer(letter, isAwaited);
    }
  }

  private async answer(letter: string, isAwaited: () => boolean): Promise<void> {
    const send = (reply: CheckReply): void => {
      writeFileSync(letter, JSON.stringify(reply));
      retryWhileHeld(() => renameSync(letter, `${letter}.reply`));
    };
    try {
      const request = JSON.parse(readFileSync(`${letter}.ask`, 'utf8')) as CheckRequest;
      await this.engineFor(request).handle(request, { isAwaited, send });
    } catch (error) {
      const skipped = `Hookwright skipped the checks: ${errorMessage(error)}`;
      send({ skipped, late: false, metrics: { findingsTold: 0, findingsOpen: 0 } });
    }
    rmSync(`${letter}.ask`, { force: true });
    this.taken.delete(letter);
    this.usedAt = Date.now();
    if (this.isBrief && this.taken.size === 0) this.exit(this.engine?.hasOpenTurn === true);
  }

  private engineFor(request: CheckRequest): Engine {
    const { places, options, task, trusted } = request;
    const { folder } = this;
    if (task.kind !== 'recheck' || !this.engine) {
      this.isBrief = task.kind === 'recheck' || !options.warm;
      this.idleMs = options.idleSeconds * 1000;
      this.budget.limit = options.memoryMb;
    }
    if (task.kind !== 'recheck' && trusted && this.notedCommands !== configuredPrograms(options)) {
      this.notedCommands = configuredPrograms(options);
      writeFileSync(hookCommandsFile(folder), this.notedCommands, { mode: 0o600 });
    }
    if (this.engine) return this.engine;
    if (isRegistered(places)) this.registeredIn = places;
    // The editor may be newer than the project's hooks, which then still need their service.
    const file = snapshotFile(folder);
    const snapshot = task.kind === 'recheck' ? new Snapshot(file) : replaceReleasedService(places.project, file);
    return (this.engine = new Engine(request, snapshot, this.budget, copiesFolder(folder)));
  }

  private exit(keepSnapshot: boolean): never {
    // A newer service may have taken over.
    if (servicePid(this.folder) === process.pid) {
      const own = [
        copiesFolder(this.folder),
        ...(keepSnapshot ? [] : [snapshotFile(this.folder)]),
        pidFile(this.folder),
      ];
      for (const path of own) rmSync(path, { recursive: true, force: true });
    }
    process.exit(0);
  }
}
