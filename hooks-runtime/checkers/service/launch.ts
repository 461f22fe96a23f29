import { execFileSync, spawn, type ChildProcess, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { SERVICE_BUNDLE } from '../protocol';

export interface ServiceLaunch {
  bundle: string;
  project: string;
  folder: string;
  env: NodeJS.ProcessEnv;
}

export const FOLDER_VARIABLE = 'HOOKWRIGHT_SERVICE_FOLDER';
const START_TIMEOUT_MS = 8000;

export function spawnRole(role: 'start' | 'serve', launch: ServiceLaunch, stdio: StdioOptions): ChildProcess {
  const { bundle, project, folder } = launch;
  const env = { ...launch.env, ELECTRON_RUN_AS_NODE: '1', [FOLDER_VARIABLE]: folder };
  const options = { cwd: dirname(dirname(folder)), env, detached: true, windowsHide: true, stdio };
  const child = spawn(process.execPath, [bundle, role, project], options);
  child.unref();
  return child;
}

/** The id may have passed to another process. Where that cannot be seen, the service ends itself if it ever wakes. */
function endFrozen(pid: number, project: string): void {
  try {
    const commandLine =
      process.platform === 'linux'
        ? readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ')
        : execFileSync('/bin/ps', ['-ww', '-o', 'args=', '-p', `${pid}`], { encoding: 'utf8' });
    if (commandLine.trim().endsWith(`${SERVICE_BUNDLE} serve ${project}`)) process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended, or this is Windows.
  }
}

/** A host kills a hook's children with it, so a go-between starts the service, and ends once that is ready. */
export async function launchService(launch: ServiceLaunch, frozen: number | undefined): Promise<void> {
  if (frozen) endFrozen(frozen, launch.project);
  const starter = spawnRole('start', launch, 'ignore');
  const timer = setTimeout(() => starter.kill(), START_TIMEOUT_MS);
  await once(starter, 'exit').finally(() => clearTimeout(timer));
}
