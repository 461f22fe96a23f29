// The first release's service listened on a socket, and kept its files under other names.
import { existsSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { shortHash, USER_FOLDER } from '../protocol';
import { statsOf } from '../engine/workspace';

const MAX_TEMPORARY_FOLDER_BYTES = 60;

/** Makes it end, as it does when its socket is gone, and takes over its snapshot, so that a turn can go on. */
export function replaceReleasedService(project: string, snapshotFile: string): void {
  const user = process.getuid?.();
  const fits = user === undefined || Buffer.byteLength(tmpdir()) <= MAX_TEMPORARY_FOLDER_BYTES;
  const folder = join(fits ? tmpdir() : '/tmp', USER_FOLDER);
  const stats = statsOf(folder);
  if (!stats || (user !== undefined && (stats.uid !== user || stats.mode & 0o077))) return;
  const stem = join(folder, shortHash(`1 ${realpathSync.native(project)}`));
  try {
    for (const ending of ['sock', 'inbox', 'commands']) rmSync(`${stem}.${ending}`, { recursive: true, force: true });
    if (existsSync(snapshotFile)) rmSync(`${stem}.snapshot`, { force: true });
    else renameSync(`${stem}.snapshot`, snapshotFile);
  } catch {
    // It left none, or on Windows still holds it.
  }
}
