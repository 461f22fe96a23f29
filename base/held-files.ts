import { errorCode } from './errors';

const PATIENCE_MS = 2000;
const PAUSE_MS = 20;

/**
 * Windows refuses to rename a file, or to replace one, while another program has it open, as a virus scanner, an
 * indexer or a parallel hook does for a moment.
 */
export function retryWhileHeld<Result>(operation: () => Result): Result {
  for (const deadline = Date.now() + PATIENCE_MS; ;) {
    try {
      return operation();
    } catch (error) {
      const isHeld = process.platform === 'win32' && ['EPERM', 'EACCES', 'EBUSY'].includes(errorCode(error) ?? '');
      if (!isHeld || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
    }
  }
}
