import { readdirSync, readlinkSync, realpathSync, statSync, type Stats } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { UserError } from '../../../base/errors';
import { isInside } from '../../../base/paths';
import type { Places } from '../../../contract/places';
import { resolveShellPath } from '../../../base/shell/scope';
import { globMatches, selectsPath } from '../../../base/path-glob';

const MAX_PATH_LENGTH = 4096;
const MAX_LINKS = 40;
const MAX_GLOB_MATCHES = 10_000;

/** One use of a path, as the call spells it. */
export interface Access {
  path: string;
  cwd: string | undefined;
  kind: 'read' | 'write' | 'delete';
  glob?: boolean;
  /** It holds a variable or substitution whose value is not known. */
  unknown?: boolean;
  /** A delete that takes a whole folder, or `some` files from all through it. */
  recursive?: 'all' | 'some';
  /** It counts only if the file exists: the word may be no file name, or the copy may overwrite nothing. */
  ifPresent?: boolean;
  /** The file whose content a copy writes here. */
  copyOf?: string;
  /** git reads it, and may show its earlier versions. */
  history?: boolean;
}

/** A file that an access reaches. */
export interface Target {
  access: Access;
  /** Absolute, as spelled. */
  named: string;
  /** With links followed. */
  real: string;
}

/** A path that cannot be examined is one that the call cannot reach either. */
function attempt<Result>(operation: () => Result): Result | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}

/** Where the system would end up: `link/..` is the parent of the link's target, and the last parts need not exist. */
function followLinks(path: string, linksLeft = MAX_LINKS): string {
  const real = attempt(() => realpathSync.native(path));
  if (real !== undefined || dirname(path) === path) return real ?? path;
  const here = join(followLinks(dirname(path), linksLeft), basename(path));
  const link = linksLeft > 0 ? attempt(() => readlinkSync(here)) : undefined;
  return link === undefined ? here : followLinks(resolve(dirname(here), link), Math.floor(linksLeft / 2));
}

function expandGlob(pattern: string): string[] {
  const [root = '', ...segments] = pattern.split(sep);
  let paths = [root + sep];
  for (const segment of segments) {
    // No real pattern has this many wildcards, and matching one could take minutes.
    const isPattern = /[*?[{]/.test(segment) && segment.split(/\*+/).length <= 6;
    const namesIn = (folder: string): string[] =>
      (attempt(() => readdirSync(folder)) ?? []).filter((name) => globMatches(segment, name, { dot: false }));
    paths = paths.flatMap((folder) => (isPattern ? namesIn(folder) : [segment]).map((name) => join(folder, name)));
    if (paths.length > MAX_GLOB_MATCHES)
      throw new UserError(
        `A pattern in it matches more than the ${MAX_GLOB_MATCHES} files that the guard looks at. Narrow it.`,
      );
  }
  return paths;
}

/** The file system as the guard sees it. Its folders have their links followed. */
export class Disk {
  readonly project: string;
  readonly home: string;
  readonly temporaryFolders: string[];

  constructor(
    readonly places: Places,
    env: NodeJS.ProcessEnv,
  ) {
    this.project = followLinks(places.project);
    this.home = followLinks(places.home);
    const temporary = [env.TMPDIR, env.TEMP, '/tmp', '/var/tmp'].filter((folder): folder is string => Boolean(folder));
    this.temporaryFolders = temporary.map((folder) => followLinks(resolve(folder)));
  }

  stat(path: string): Stats | undefined {
    return attempt(() => statSync(path, { throwIfNoEntry: false }));
  }

  selects(glob: string, path: string): boolean {
    const linked = this.project !== this.places.project || this.home !== this.places.home;
    return selectsPath(glob, path, this) || (linked && selectsPath(glob, path, this.places));
  }

  /** The path as a person would name it. */
  show(path: string): string {
    if (isInside(this.project, path)) return relative(this.project, path) || path;
    return isInside(this.home, path) ? join('~', relative(this.home, path)) : path;
  }

  /** The path as written, then each file that it matches if it is a glob. */
  targetsOf(access: Access): Target[] {
    const { path, cwd = this.project, kind, glob, ifPresent } = access;
    const named = resolveShellPath(cwd, path);
    if (!path || named === undefined || named.length > MAX_PATH_LENGTH) return [];
    // Deleting a link leaves its target alone, unless a final slash leads through it.
    const keepsLink = kind === 'delete' && !/(^|\/)\.{0,2}$/.test(path);
    const target = (spelled: string): Target => ({
      access,
      named: resolve(spelled),
      real: keepsLink ? join(followLinks(dirname(spelled)), basename(spelled)) : followLinks(spelled),
    });
    const unresolved = isAbsolute(path) ? path : `${cwd}${sep}${path}`;
    const spellings = [
      process.platform === 'win32' || path.length > MAX_PATH_LENGTH ? named : unresolved,
      ...(glob ? expandGlob(named) : []),
    ];
    return spellings.filter((spelled) => !ifPresent || this.stat(spelled)).map(target);
  }
}
