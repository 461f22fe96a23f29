import { dirname, join } from 'node:path';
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
