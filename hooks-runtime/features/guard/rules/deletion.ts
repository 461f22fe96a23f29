import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { isInside, isSamePath } from '../../../../base/paths';
import type { Disk, Target } from '../disk';
import { ask, deny, type GuardDecision } from '../verdict';

/** Below a temporary folder, unless the project or the home folder lives in that same corner of it. */
function isScratch(path: string, disk: Disk): boolean {
  return disk.temporaryFolders.some((temporary) => {
    if (path === temporary || !isInside(temporary, path)) return false;
    const corner = join(temporary, relative(temporary, path).split(sep)[0] ?? '');
    return !isInside(corner, disk.project) && !isInside(corner, disk.home);
  });
}

/** Whether a path leaves the project for anywhere but scratch space that the call names outright. */
export function isOutside(path: string, { access, named }: Target, disk: Disk): boolean {
  if (isInside(disk.project, path)) return false;
  const fromAbove = !isAbsolute(access.path) && access.cwd === dirname(disk.places.project);
  const strayed = fromAbove || access.path.split('/').includes('..') || isInside(disk.places.project, named);
  return strayed || !isScratch(path, disk);
}

/** With its variable empty, `$DIR/` or `./$NAME` is a whole folder. `build/$NAME` and `tmp-$NAME` cannot be. */
function knownPartBounds({ access, real }: Target, disk: Disk): boolean {
  const known = access.path.slice(0, access.path.search(/[$`{~]/));
  if (!known || /(^|\/)\.+$/.test(known)) return false;
  const folder = real.slice(0, real.length - access.path.replace(/\/$/, '').length + known.length);
  return !known.endsWith('/') || ![disk.project, ...disk.temporaryFolders].includes(folder.slice(0, -1));
}

export function deletionVerdict(target: Target, disk: Disk): GuardDecision | undefined {
  const { access, real } = target;
  const takesAll = Boolean(access.glob) && /^\*+(\.\*)?$/.test(basename(real));
  if (access.kind !== 'delete' || !(access.recursive || takesAll)) return undefined;

  const placeUnknown = access.cwd === undefined && !isAbsolute(access.path);
  if (placeUnknown || (access.unknown && !knownPartBounds(target, disk))) {
    const problem = `This deletes ${access.path} recursively, and the guard cannot tell where that is.`;
    return access.recursive && ask('recursive-delete', problem, 'Write the path out in full.');
  }
  const folder = takesAll ? dirname(real) : real;
  if (isSamePath(folder, disk.project) && access.recursive !== 'some') {
    return deny('recursive-delete', 'This would delete the whole project.', 'Name the files or folders to delete.');
  }
  // `find /tmp -name x -delete` only picks from the temporary folder.
  const picksScratch = access.recursive === 'some' && disk.temporaryFolders.includes(folder);
  if (picksScratch || !isOutside(folder, target, disk)) return undefined;
  return deny(
    'recursive-delete',
    `This would delete ${disk.show(real)}, which is ${isInside(folder, disk.project) ? 'above' : 'outside'} the project.`,
    'Delete only inside the project or a temporary folder, or ask the user to do it.',
  );
}
