import { dirname } from 'node:path';
import { errorCode } from './errors';

/** For a process that waits. Windows lets no one rename or remove a working folder, and this one is in use anyway. */
export const NEUTRAL_FOLDER = dirname(process.execPath);

export function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}
