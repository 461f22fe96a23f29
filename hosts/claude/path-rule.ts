import { relative, resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import { isInside } from '../../base/paths';
import type { Places } from '../../contract/places';
import { textsMatching } from '../../base/bounded-regex';

/** Whether the gitignore-style pattern of `Edit(pattern)` fits a file. Undefined when it takes too long to tell. */
export function matchesPathRule(pattern: string, path: string, cwd: string, places: Places): boolean | undefined {
  const anchors: Record<string, string> = {
    '//': resolve(cwd, '/'),
    '~/': places.home,
    '/': places.project,
    './': cwd,
  };
  const [prefix, base] = Object.entries(anchors).find(([start]) => pattern.startsWith(start)) ?? ['', cwd];
  const file = resolve(cwd, path);
  const glob = pattern.slice(prefix.length).replace(/\/$/, '');
  if (!glob || !isInside(base, file)) return false;
  const anywhere = !prefix && !glob.includes('/') ? '**/' : '';
  const regex = picomatch.makeRe(anywhere + glob.replace(/[|()+]/g, '\\$&'), {
    dot: true,
    nocase: true,
    nobrace: true,
    noextglob: true,
    nonegate: true,
  });
  const segments = relative(base, file).split(sep);
  const hits = textsMatching(
    regex,
    segments.map((_, index) => segments.slice(0, index + 1).join('/')),
  );
  return hits && hits.length > 0;
}
