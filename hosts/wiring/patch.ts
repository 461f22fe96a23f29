import type { FileEdit } from '../event';
import { absolutePath } from '../../base/paths';

const HEADER = /^\*\*\* (Add File|Delete File|Update File|Move to): (.+)$/s;

/** The files that a Codex patch writes or deletes. A move deletes one and writes another. */
export function patchEdits(patch: string, cwd: string): FileEdit[] {
  const edits: FileEdit[] = [];
  let updating: FileEdit | undefined;
  for (const line of patch.split('\n')) {
    // Headers may be padded, except in an update, where a line that starts with a space is context.
    const [, action, path] = HEADER.exec(updating ? line.trimEnd() : line.trim()) ?? [];
    if (!path) continue;
    const edit: FileEdit = {
      path: absolutePath(cwd, path.trim()),
      change: action === 'Delete File' ? 'delete' : 'write',
    };
    if (action === 'Move to' && updating) updating.change = 'delete';
    updating = action === 'Update File' || action === 'Move to' ? edit : undefined;
    edits.push(edit);
  }
  return edits;
}
