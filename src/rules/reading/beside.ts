import { dirname, join, relative, sep } from 'node:path';
import { isInPlace } from './anchors';
import type { Subject } from './subject';
import type { Target } from './targets';

/** The script that a relative path would name if it started from the hook's own file, when there is no other. */
export function besideHookFile(
  { anchor, file, word }: Target,
  { hook, context: { disk } }: Subject,
): string | undefined {
  if (anchor !== 'working-folder' || !file || word.value === undefined || disk.stat(file) !== null) return undefined;
  const script = join(dirname(hook.source.file), word.value);
  return disk.stat(script)?.isFile() ? script : undefined;
}

/** A template for the user's settings names a script in the home folder, and brings that script along to be copied. */
export function comesWithTemplate({ anchor, file }: Target, { hook: { source }, context }: Subject): boolean {
  if (anchor !== 'home' || !file || isInPlace(source)) return false;
  const [, ...belowHostFolder] = relative(context.places.home, file).split(sep);
  return context.disk.stat(join(dirname(source.file), ...belowHostFolder))?.isFile() === true;
}
