import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isInside } from '../../base/paths';
import type { Places } from '../../contract/places';

/** The projects that this folder may be a part of, nearest first: up to its repository's root, and never the home. */
export function foldersAbove(places: Places): Places[] {
  const parent = { ...places, project: dirname(places.project) };
  const isTop = existsSync(join(places.project, '.git')) || parent.project === places.project;
  return isTop || isInside(parent.project, places.home) ? [] : [parent, ...foldersAbove(parent)];
}
