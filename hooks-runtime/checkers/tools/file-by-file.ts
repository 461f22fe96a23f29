import { randomBytes } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Diagnostic, RunningChecker, Source } from '../checker';
import { readSource } from '../source-text';

export const COPY_PREFIX = 'hookwright_before_';

type CheckOne = (source: Source) => Promise<Diagnostic[]>;

/** A checker that starts anew for each file. */
export function fileByFile(checkOne: CheckOne): RunningChecker {
  return {
    async check(targets) {
      const results: Diagnostic[][] = [];
      for (const target of targets) results.push(await checkOne(target));
      return results;
    },
  };
}

/** For a tool that reads only from disk. An earlier text is put beside the file, where the same config applies. */
export function fromDisk(checkOne: CheckOne): RunningChecker {
  return fileByFile(async ({ file, text }) => {
    if (readSource(file) === text) return checkOne({ file, text });
    // Several checkers may want the same file's earlier text at once.
    const prefix = `${COPY_PREFIX}${randomBytes(3).toString('hex')}_`;
    const copy = join(dirname(file), prefix + basename(file));
    writeFileSync(copy, text, { flag: 'wx', mode: 0o600 });
    try {
      const diagnostics = await checkOne({ file: copy, text });
      return diagnostics.map((found) => ({ ...found, message: found.message.replaceAll(prefix, '') }));
    } finally {
      rmSync(copy, { force: true });
    }
  });
}
