// Whether git brought a change, read from the reflog: in Restricted Mode not even git may run.
import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { checkoutOf } from '../../base/checkout';

const TAIL_BYTES = 64 * 1024;
const INCOMING = /^(pull|merge|rebase|checkout|reset|cherry-pick|clone|am|commit \(merge\))(?!\w)/;
/** Git writes the files, and then logs the move, within this many seconds. */
const LOG_DELAY = 60;
/** A command of several steps logs them all with its starting time. */
const CLOCK_SLACK = 2;
const OTHER_SYSTEMS = ['.hg', '.svn', '.jj', '.sl', '.bzr', '.fslckout', '.p4config'];
/** A repository that was only just made has no reflog either, and none of these. */
const TRACES_OF_PULLS = ['FETCH_HEAD', 'ORIG_HEAD', 'packed-refs', 'reftable'];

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

const isUnderOtherControl = (folder: string): boolean =>
  OTHER_SYSTEMS.some((name) => existsSync(join(folder, name))) ||
  (dirname(folder) !== folder && isUnderOtherControl(dirname(folder)));

/** Where pulls are possible and no reflog tells of them, any change counts as someone else's. */
export function cameFromElsewhere(file: string, project: string): boolean {
  const gitDir = checkoutOf(project)?.gitDir;
  if (!gitDir) return isUnderOtherControl(project);
  const reflog = join(gitDir, 'logs', 'HEAD');
  if (!statSync(reflog, { throwIfNoEntry: false })?.isFile())
    return TRACES_OF_PULLS.some((name) => existsSync(join(gitDir, name)));
  if (['MERGE_HEAD', 'rebase-merge', 'rebase-apply', 'index.lock'].some((name) => existsSync(join(gitDir, name))))
    return true;
  const written = changedAt(file);
  if (written > statSync(reflog).mtimeMs) return false;
  return reflogTail(reflog).some(({ seconds, action }) => {
    const delay = seconds - written / 1000;
    return INCOMING.test(action) && delay >= -CLOCK_SLACK && delay <= LOG_DELAY;
  });
}
