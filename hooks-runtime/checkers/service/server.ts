import { existsSync, rmSync } from 'node:fs';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { lock } from 'proper-lockfile';
import { fileStamp } from '../../../contract/findings';
import {
  inboxFolder,
  serviceAddress,
  servicePath,
  type CheckReply,
  type CheckRequest,
} from '../../../contract/findings-service';
import { HOST_IDS, type Places } from '../../../contract/places';
import { Engine } from '../engine/engine';
import { Snapshot } from '../engine/snapshot';
import { openInbox } from './inbox';
import { readOurHandlers, scopesOf } from '../../../hosts/wires';

const WATCH_MS = 500;
const QUIET_MS = 1500;
const FIRST_REQUEST_MS = 30_000;

export const snapshotFile = (project: string): string => `${servicePath(project)}.snapshot`;

const isRegistered = (places: Places): boolean =>
  HOST_IDS.some((host) => scopesOf(host).some((scope) => readOurHandlers(places, host, scope).length > 0));

function isAnswering(address: string): Promise<boolean> {
  const socket = connect(address);
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** Keeps one project's engine alive until it is idle, uninstalled or upgraded, or the project is gone. */
export class CheckServer {
  private readonly address: string;
  private readonly inbox: string;
  private readonly snapshotFile: string;
  private readonly runtimeStamp: string;
  private readonly server: Server = createServer((socket) => this.accept(socket));
  private socketStamp = '';
  private engine: Engine | undefined;
  private registeredIn: Places | undefined;
  private active = 0;
  private idleTimer: NodeJS.Timeout | undefined;
  private quietTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly project: string,
    private readonly runtimeFile: string,
  ) {
    this.address = serviceAddress(project);
    this.inbox = inboxFolder(project);
    this.snapshotFile = snapshotFile(project);
    this.runtimeStamp = fileStamp(runtimeFile);
  }

  /** Of several that start at once, one listens and the others end. */
  async start(): Promise<void> {
    const retries = { retries: 100, factor: 1, minTimeout: 40 };
    const release = await lock(this.snapshotFile, { realpath: false, stale: 2000, retries, onCompromised: () => {} });
    try {
      if (await isAnswering(this.address)) return;
      if (process.platform !== 'win32') rmSync(this.address, { force: true });
      await once(this.server.listen(this.address), 'listening');
      this.socketStamp = this.stampOfSocket();
      openInbox(this.inbox, (request, send) => this.answer(request, send));
    } finally {
      await release().catch(() => {});
    }
    this.idleTimer = setTimeout(() => this.exit(true), FIRST_REQUEST_MS);
    setInterval(() => this.exitIfObsolete(), WATCH_MS);
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => this.exit(true));
    process.on('exit', () => this.engine?.close());
  }

  private accept(socket: Socket): void {
    createInterface({ input: socket })
      .on('error', () => {})
      .once('line', (line) => {
        const send = (reply: CheckReply): unknown => socket.end(`${JSON.stringify(reply)}\n`);
        // A hook that is killed leaves half a line.
        const answer = async (): Promise<void> => this.answer(JSON.parse(line) as CheckRequest, send);
        answer().catch(() => socket.destroy());
      });
    socket.on('error', () => {});
  }

  private async answer(request: CheckRequest, send: (reply: CheckReply) => void): Promise<void> {
    // The hook then starts the new version.
    if (fileStamp(this.runtimeFile) !== this.runtimeStamp) this.exit(true);
    if (!this.engine && isRegistered(request.places)) this.registeredIn = request.places;
    const engine = (this.engine ??= new Engine(request, new Snapshot(this.snapshotFile), true));
    this.active++;
    clearTimeout(this.idleTimer);
    clearTimeout(this.quietTimer);
    try {
      send(await engine.handle(request));
      await engine.finished;
    } finally {
      if (--this.active === 0) {
        this.quietTimer = setTimeout(() => engine.useQuietTime(), QUIET_MS);
        this.idleTimer = setTimeout(() => this.exit(engine.hasOpenTurn), request.options.idleSeconds * 1000);
      }
    }
  }

  private exitIfObsolete(): void {
    const uninstalled = this.registeredIn !== undefined && !isRegistered(this.registeredIn);
    if (uninstalled || !existsSync(this.project) || !existsSync(this.runtimeFile)) this.exit(false);
    if (fileStamp(this.runtimeFile) !== this.runtimeStamp || this.stampOfSocket() !== this.socketStamp) this.exit(true);
  }

  /** To look at a Windows pipe is to connect to it. */
  private stampOfSocket(): string {
    return process.platform === 'win32' ? '' : fileStamp(this.address);
  }

  private exit(keepSnapshot: boolean): never {
    if (!keepSnapshot) rmSync(this.snapshotFile, { force: true });
    // A newer service may have taken over both.
    if (this.stampOfSocket() === this.socketStamp) {
      rmSync(this.inbox, { recursive: true, force: true });
      if (this.socketStamp) rmSync(this.address, { force: true });
    }
    process.exit(0);
  }
}
