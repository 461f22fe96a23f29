// Whether git brought a change, read from the reflog: in Restricted Mode not even git may run.
import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { checkoutOf } from '../../../hooks-runtime/contract/checkout';

const TAIL_BYTES = 64 * 1024;
const INCOMING = /^(pull|merge|rebase|checkout|reset|cherry-pick|clone|am|commit \(merge\))(?!\w)/;
/** Git writes the files, and then logs the move, within this many seconds. */
const LOG_DELAY = 60;
/** A command of several steps logs them all with its starting time. */
const CLOCK_SLACK = 2;

/** A removed file changes its folder. */
const changedAt = (path: string): number => (existsSync(path) ? statSync(path).mtimeMs : changedAt(dirname(path)));

function reflogTail(file: string): { seconds: number; action: string }[] {
  const buffer = Buffer.alloc(TAIL_BYTES);
  const descriptor = openSync(file, 'r');
  try {
    const length = readSync(descriptor, buffer, 0, TAIL_BYTES, Math.max(0, statSync(file).size - TAIL_BYTES));
    const entries = buffer.toString('utf8', 0, length).matchAll(/> (\d+) [+-]\d{4}\t(.*)/g);
    return Array.from(entries, ([, seconds, action = '']) => ({ seconds: Number(seconds), action }));
  } finally {
    closeSync(descriptor);
  }
}

/** Without a reflog nobody can tell, and any change counts as someone else's. */
export function cameFromElsewhere(file: string, project: string): boolean {
  const gitDir = checkoutOf(project)?.gitDir;
  const reflog = gitDir && join(gitDir, 'logs', 'HEAD');
  if (!gitDir || !reflog || !statSync(reflog, { throwIfNoEntry: false })?.isFile()) return true;
  if (['MERGE_HEAD', 'rebase-merge', 'rebase-apply', 'index.lock'].some((name) => existsSync(join(gitDir, name))))
    return true;
  const written = changedAt(file);
  if (written > statSync(reflog).mtimeMs) return false;
  return reflogTail(reflog).some(({ seconds, action }) => {
    const delay = seconds - written / 1000;
    return INCOMING.test(action) && delay >= -CLOCK_SLACK && delay <= LOG_DELAY;
  });
}
