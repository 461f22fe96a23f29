// The first release's service listened on a socket, and kept its files under other names.
import { constants, copyFileSync, existsSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Cause } from '../../../contract/findings';
import { Journal } from '../engine/journal';
import { Snapshot } from '../engine/snapshot';
import { statsOf } from '../engine/workspace';
import { shortHash, USER_FOLDER } from '../protocol';

const MAX_TEMPORARY_FOLDER_BYTES = 60;

/** Undefined where its folder is missing, or not the user's own. */
function releasedPath(project: string): string | undefined {
  const user = process.getuid?.();
  const fits = user === undefined || Buffer.byteLength(tmpdir()) <= MAX_TEMPORARY_FOLDER_BYTES;
  const folder = join(fits ? tmpdir() : '/tmp', USER_FOLDER);
  const stats = statsOf(folder);
  if (!stats || (user !== undefined && (stats.uid !== user || stats.mode & 0o077))) return undefined;
  return join(folder, shortHash(`1 ${realpathSync.native(project)}`));
}

/** The edits whose callers it had yet to check. */
function takeOverEdits(snapshot: Snapshot): void {
  const journal = new Journal(snapshot);
  for (const [file, entry] of snapshot.table<Cause>('unswept')) {
    const { session, agent, host, tool, time } = entry.meta;
    const claims = [{ actor: { session, agent, host, tool }, evidence: 'tool' as const }];
    journal.update(journal.add(file, entry.text(), time), { claims, decided: true, certain: true, checked: 'file' });
    snapshot.put('unswept', file, null);
  }
}

/** Makes it end, as it does when its socket is gone, and takes over its snapshot, so that a turn can go on. */
export function replaceReleasedService(project: string, snapshotFile: string): Snapshot {
  const stem = releasedPath(project);
  if (stem) {
    // A copy, since it may still append to its own.
    if (!existsSync(snapshotFile) && existsSync(`${stem}.snapshot`)) {
      copyFileSync(`${stem}.snapshot`, snapshotFile, constants.COPYFILE_FICLONE);
    }
    for (const ending of ['sock', 'inbox', 'commands', 'snapshot']) {
      rmSync(`${stem}.${ending}`, { recursive: true, force: true });
    }
  }
  const snapshot = new Snapshot(snapshotFile);
  takeOverEdits(snapshot);
  return snapshot;
}
