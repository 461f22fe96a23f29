import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, relative, sep } from 'node:path';
import { unlessMissing } from '../../../base/errors';
import { isInside } from '../../../base/paths';
import type { Diagnostic, RunningChecker, Source } from '../checker';
import { readSource } from '../source-text';

/** A checker that starts anew for each file. */
export function fileByFile(checkOne: (source: Source) => Promise<Diagnostic[]>): RunningChecker {
  return {
    async check(targets) {
      const results: Diagnostic[][] = [];
      for (const target of targets) results.push(await checkOne(target));
      return results;
    },
  };
}

/**
 * For a tool that reads only from disk. Any other text is checked in a mirror of the repository, where the file has its
 * own name and path, so that the same config applies. `place` turns a path of the repository into the one to use.
 */
export function fromDisk(
  root: string,
  checkOne: (source: Source, place: (path: string) => string) => Promise<Diagnostic[]>,
): RunningChecker {
  return fileByFile(async ({ file, text }) => {
    if (readSource(file) === text) return checkOne({ file, text }, (path) => path);
    const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), 'hookwright-')));
    const mirror = join(scratch, basename(root));
    const place = (path: string): string => (isInside(root, path) ? join(mirror, relative(root, path)) : path);
    try {
      linkAround(file, root, place);
      writeFileSync(place(file), text);
      const diagnostics = await checkOne({ file: place(file), text }, place);
      return diagnostics.map((found) => ({ ...found, message: found.message.replaceAll(mirror, () => root) }));
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  });
}

/** Makes the folders that lead to a path in a mirror, with links to all else that they hold. */
export function linkAround(path: string, root: string, place: (path: string) => string, except: string[] = []): void {
  let folder = root;
  for (const step of relative(root, path).split(sep).filter(Boolean)) {
    linkEntries(folder, place(folder), [step, ...except]);
    folder = join(folder, step);
  }
}

function linkEntries(folder: string, mirror: string, except: string[]): void {
  mkdirSync(mirror);
  for (const name of unlessMissing(() => readdirSync(folder)) ?? []) {
    if (except.includes(name)) continue;
    const [entry, link] = [join(folder, name), join(mirror, name)];
    // Windows lets anyone link to a folder, but not to a file.
    if (process.platform === 'win32' && statSync(entry, { throwIfNoEntry: false })?.isFile()) copyFileSync(entry, link);
    else symlinkSync(entry, link, 'junction');
  }
}
