// A repository's content as plain data, and git's ids for it. Asking git for a tree's id would write to the repository.
import { createHash } from 'node:crypto';

/** `<mode> <object id>` by path. A path's characters are its bytes, as `GitRecords` gives them. */
export type Content = Map<string, string>;

export const readablePath = (path: string): string => Buffer.from(path, 'latin1').toString();

/** What test runs leave behind, and the agents' own set-up. No test is about them, yet many projects don't ignore them. */
const INCIDENTAL =
  /(?:^|\/)(?:(?:__pycache__|\.hypothesis|\.nyc_output|\.claude\/(?:hooks\/hookwright|worktrees))\/|(?:\.coverage|\.phpunit\.result\.cache|\.claude\/(?:hookwright|settings[^/]*)\.json|\.codex\/hooks\.json)$)/;

export const isIncidental = (path: string): boolean => INCIDENTAL.test(path);

/** From the records of `ls-files --stage` or `ls-tree -r`. */
export function contentOf(records: string[]): Content {
  return new Map(
    records.map((record) => {
      const tab = record.indexOf('\t');
      const [mode, second = '', third = ''] = record.slice(0, tab).split(' ');
      return [record.slice(tab + 1), `${mode} ${third.length > second.length ? third : second}`];
    }),
  );
}

const SHA256_ENTRY_LENGTH = '100644 '.length + 64;

/** The hash function of the repository that an entry is from. */
export const hashUsedBy = (entry = ''): string => (entry.length === SHA256_ENTRY_LENGTH ? 'sha256' : 'sha1');

export function objectId(hash: string, type: 'blob' | 'tree', body: string): string {
  return createHash(hash).update(`${type} ${body.length}\0${body}`, 'latin1').digest('hex');
}

/** The id that git would give this content, less its incidental files. */
export function treeId(content: Content): string {
  // Whole paths in byte order are in the order of each folder's tree, too.
  const paths = [...content.keys()].filter((path) => !isIncidental(path)).sort();
  const hash = hashUsedBy(content.get(paths[0] ?? ''));
  let next = 0;
  const idOf = (folder: string): string => {
    let body = '';
    for (let path = paths[next]; path?.startsWith(folder); path = paths[next]) {
      const slash = path.indexOf('/', folder.length);
      const entry = slash < 0 ? content.get(path) : `40000 ${idOf(path.slice(0, slash + 1))}`;
      if (slash < 0) next++;
      const [mode, id = ''] = entry?.split(' ') ?? [];
      const name = path.slice(folder.length, slash < 0 ? undefined : slash);
      body += `${mode} ${name}\0${Buffer.from(id, 'hex').toString('latin1')}`;
    }
    return objectId(hash, 'tree', body);
  };
  return idOf('');
}
