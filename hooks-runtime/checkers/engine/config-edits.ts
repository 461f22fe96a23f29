// A checker reads its config from disk, so there is no earlier result to compare with. That is said, not passed over.
import { basename } from 'node:path';
import type { Actor } from '../protocol';
import type { Checker } from '../checker';
import { readableSource } from '../source-text';
import type { Workbench } from './workbench';

/** The part of a file that sets a checker's rules. */
function rulesIn({ name, ruleFiles }: Checker, file: string, text: string): string {
  if (ruleFiles?.test(basename(file))) return text;
  if (!file.endsWith('.toml')) return '';
  const isOwn = (table: string): boolean => /^\[+tool\.(?:based)?(\w+)/.exec(table)?.[1] === name.toLowerCase();
  return text
    .split(/^(?=\[)/m)
    .filter(isOwn)
    .map((table) => table.trim())
    .join('\n');
}

export function noteConfigEdits(
  { selection, ledger }: Workbench,
  files: readonly { path: string; before?: string }[],
  { session }: Actor,
): void {
  for (const { path, before = '' } of files.filter((file) => selection.tracking(file.path))) {
    const text = readableSource(path) ?? '';
    for (const checker of selection.checkers) {
      if (rulesIn(checker, path, before) === rulesIn(checker, path, text)) continue;
      const reason = `errors that a change of rules uncovers are not reported. Run ${checker.name} to see them.`;
      ledger.skip(session, `the effect of ${ledger.nameOf(path)}`, reason);
    }
  }
}
