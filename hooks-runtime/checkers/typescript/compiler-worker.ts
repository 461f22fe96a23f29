import { basename, dirname } from 'node:path';
import type { Diagnostic, FileEvent, ProjectFiles, RunningChecker, Source } from '../checker';
import { JsonPeer } from '../tools/json-peer';
import type { Launch } from '../tools/run-tool';
import { CONFIG_NAMES } from './configs';
import type { WorkerCommands } from './typescript-worker.bundle';

/** TypeScript up to version 6, in a worker. */
export class CompilerWorker implements RunningChecker {
  /** A new process would parse the libraries again, and run at half the speed until Node has compiled it. */
  readonly reloads = /^([jt]sconfig.*|package)\.json$/;
  private readonly peer: JsonPeer;
  private readonly events: FileEvent[] = [];
  private opened: Promise<unknown> | undefined;

  constructor(
    launch: Launch,
    private readonly files: ProjectFiles,
    signal: AbortSignal,
  ) {
    this.peer = new JsonPeer(launch, signal);
  }

  filesChanged(events: readonly FileEvent[]): void {
    this.events.push(...events);
    if (events.some(({ file }) => this.reloads.test(basename(file)))) this.opened = undefined;
  }

  async check(targets: readonly Source[], overlay: readonly Source[]): Promise<Diagnostic[][]> {
    await this.catchUp();
    return this.ask('check', { targets, overlay });
  }

  async affectedBy(earlier: readonly Source[]): Promise<string[]> {
    await this.catchUp();
    return this.ask('affectedBy', { earlier });
  }

  private async catchUp(): Promise<void> {
    const isConfig = (file: string): boolean => CONFIG_NAMES.includes(basename(file));
    await (this.opened ??= this.ask('open', {
      configFolders: [...this.files.list()].filter(isConfig).map((file) => dirname(file)),
    }));
    const events = this.events.splice(0);
    if (events.length === 0) return;
    const filesMoved = events.some(({ kind }) => kind !== 'changed');
    await this.ask('filesChanged', { changed: events.map(({ file }) => file), filesMoved });
  }

  private ask<Body, Name extends keyof WorkerCommands>(command: Name, request: WorkerCommands[Name]): Promise<Body> {
    return this.peer.request(command, request);
  }
}
