// The check service. Hooks load it to start the service or to run cold; run as a program, it is the service itself.
import { spawn, type StdioOptions, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { text } from 'node:stream/consumers';
import { serviceAddress, type CheckReply, type CheckRequest } from '../../../contract/findings-service';
import { askService } from '../../../contract/findings-socket';
import { Engine } from '../engine/engine';
import { Snapshot } from '../engine/snapshot';
import { CheckServer, snapshotFile } from './server';

const START_TIMEOUT_MS = 8000;

function spawnSelf(role: string, project: string, env: NodeJS.ProcessEnv, stdio: StdioOptions): ChildProcess {
  const options = { cwd: tmpdir(), env: { ...env, ELECTRON_RUN_AS_NODE: '1' }, detached: true, windowsHide: true };
  const child = spawn(process.execPath, [__filename, role, project], { ...options, stdio });
  child.unref();
  return child;
}

/** A host kills a hook's children with it, so a go-between starts the service, and ends once that is listening. */
async function startService({ places, env }: CheckRequest): Promise<void> {
  // Throws where there can be no socket.
  serviceAddress(places.project);
  const starter = spawnSelf('start', places.project, env, 'ignore');
  const timer = setTimeout(() => starter.kill(), START_TIMEOUT_MS);
  await once(starter, 'exit').finally(() => clearTimeout(timer));
}

function openSnapshot(project: string): { file?: string; snapshot: Snapshot } {
  try {
    return { file: snapshotFile(project), snapshot: new Snapshot(snapshotFile(project)) };
  } catch {
    return { snapshot: new Snapshot(undefined) };
  }
}

/** Does the service's work in this process, and leaves nothing running. */
async function checkCold(request: CheckRequest): Promise<CheckReply> {
  const { file, snapshot } = openSnapshot(request.places.project);
  const engine = new Engine(request, snapshot, false);
  try {
    return await engine.handle(request);
  } finally {
    engine.close();
    const isOver = ['stop', 'recheck'].includes(request.task.kind) && !engine.hasOpenTurn;
    if (file && isOver) rmSync(file, { force: true });
  }
}

/** For a request that found no service. */
export async function startAndAsk(request: CheckRequest): Promise<CheckReply> {
  const ask = (): Promise<CheckReply | undefined> => askService(request);
  const reply = request.options.warm ? await startService(request).then(ask, () => undefined) : undefined;
  return reply ?? checkCold(request);
}

async function main(role: string | undefined, project = ''): Promise<void> {
  if (role === 'start') {
    spawnSelf('serve', project, process.env, ['ignore', 'ignore', 'ignore', 'ipc']).on('disconnect', () =>
      process.exit(),
    );
  } else if (role === 'serve') {
    await new CheckServer(project, __filename).start();
    if (process.connected) process.disconnect();
  } else if (role === 'once') {
    await checkCold(JSON.parse(await text(process.stdin)) as CheckRequest);
  }
}

if (require.main === module) void main(process.argv[2], process.argv[3]);
