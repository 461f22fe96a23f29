// Git's ids for objects. Asking git for a tree's would write to the repository.
import { createHash } from 'node:crypto';
import { isIncidental, readablePath, type Content, type Trees } from './git-content';
import { innerPathSelector } from './path-glob';

const SHA256_ENTRY_LENGTH = '100644 '.length + 64;

/** The hash function of the repository that an entry is from. */
export const hashUsedBy = (entry = ''): string => (entry.length === SHA256_ENTRY_LENGTH ? 'sha256' : 'sha1');

export function objectId(hash: string, type: 'blob' | 'tree', body: string): string {
  return createHash(hash).update(`${type} ${body.length}\0${body}`, 'latin1').digest('hex');
}

/** The id that git would give this content, less its incidental files. */
function treeId(content: Content): string {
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

export function treesOf(content: Content, ignored: string[]): Trees {
  const tree = treeId(content);
  if (ignored.length === 0) return { tree, testedTree: tree };
  const isIgnored = innerPathSelector(ignored);
  const tested = new Map([...content].filter(([path]) => !isIgnored(readablePath(path))));
  return { tree, testedTree: tested.size === content.size ? tree : treeId(tested) };
}
