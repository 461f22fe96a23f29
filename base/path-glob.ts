import { relative } from 'node:path';
import type Picomatch from 'picomatch';
import { isInside } from './paths';

const slashed = (path: string): string => (process.platform === 'win32' ? path.replaceAll('\\', '/') : path);

/** picomatch would read `(`, `|` and `+` as a regular expression does, but in a path they are letters. */
function compiled(globs: string[], options: Picomatch.PicomatchOptions): (text: string) => boolean {
  const picomatch = require('picomatch') as typeof Picomatch;
  const escaped = globs.map((glob) => glob.replace(/[()|+]/g, '\\$&'));
  return picomatch(escaped, { noextglob: true, nonegate: true, ...options });
}

export function globMatches(glob: string, text: string, options: Picomatch.PicomatchOptions): boolean {
  // Loading picomatch and compiling a glob cost far more than looking for its plain letters, and nearly every path lacks them.
  const lowered = text.toLowerCase();
  const plainRuns = glob
    .toLowerCase()
    .replace(/\{.*\}|\[.*\]/, '*')
    .split(/[*?/\\]/);
  return plainRuns.every((run) => lowered.includes(run)) && compiled([glob], options)(text);
}

/** With no slash a glob names a file in any folder, and with a final slash all that a folder holds. */
function widened(glob: string): string {
  const anywhere = glob.slice(0, -1).includes('/') ? glob : `**/${glob}`;
  return anywhere.endsWith('/') ? `${anywhere}**` : anywhere;
}

/** As `selectsPath`, for many paths that start from one folder. */
export function innerPathSelector(globs: string[]): (path: string) => boolean {
  const patterns = globs.map((glob) => widened(glob).replace(/^\.?\//, ''));
  return compiled(patterns, { dot: true, nocase: true });
}

/**
 * Whether a glob from a config selects an absolute path. With no slash it names a file in any folder. Otherwise it
 * starts from the project, or from `~/`, `/` or `**`. A final slash selects a folder with all that it holds.
 */
export function selectsPath(glob: string, path: string, { project, home }: { project: string; home: string }): boolean {
  const pattern = widened(glob);
  const options = { dot: true, nocase: true };
  if (/^(\*\*\/|\/|[a-z]:\/)/i.test(pattern)) return globMatches(pattern, slashed(path), options);
  const [folder, inner] = pattern.startsWith('~/') ? [home, pattern.slice(2)] : [project, pattern.replace(/^\.\//, '')];
  return globMatches(inner, slashed(relative(folder, path)), options) && isInside(folder, path);
}
