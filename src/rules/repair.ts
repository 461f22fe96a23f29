import { chmodSync, realpathSync, statSync } from 'node:fs';
import { UserError } from '../../base/errors';
import { isInside } from '../../base/paths';
import { applyChanges, readForEdit } from '../manifests/edit/file-change';
import type { Checked } from './check-paths';
import { applyFixes } from './engine/apply-fixes';
import type { RuleFinding, Fix, ScriptRepair } from './rule';

/** Fixes that touch wait for the next round, and one fix may bring out another fault. */
const MAX_ROUNDS = 10;

interface Repair {
  finding: RuleFinding;
  fix: Fix;
}

export const safeFixesOf = (findings: readonly RuleFinding[]): Fix[] =>
  findings.flatMap(({ fixes }) => fixes.find(({ safe }) => safe) ?? []);

/** A text after all its safe fixes. */
export function withSafeFixes(text: string, check: (text: string) => RuleFinding[], rounds = MAX_ROUNDS): string {
  const fixed = rounds > 0 ? applyFixes(text, safeFixesOf(check(text))).text : text;
  return fixed === text ? text : withSafeFixes(fixed, check, rounds - 1);
}

export async function repairScript({ file, change }: ScriptRepair): Promise<void> {
  if (change === 'make-executable') {
    const { mode } = statSync(file);
    // Whoever may read it may run it.
    return chmodSync(file, mode | ((mode & 0o444) >> 2));
  }
  const before = readForEdit(file);
  if (before === undefined) throw new UserError(`${file} no longer exists, so it was not changed.`);
  await applyChanges([{ file, before, after: before.replaceAll('\r\n', '\n') }]);
}

async function applyRound({ texts, findings }: Checked, paths: readonly string[]): Promise<Repair[]> {
  const offers = findings.flatMap((finding) => safeFixesOf([finding]).map((fix) => ({ finding, fix })));
  // A cloned repository may name, or link to, any file on the machine.
  const mayChange = (file: string): boolean => paths.some((path) => isInside(realpathSync(path), realpathSync(file)));
  const applied = new Set<Fix>();
  for (const [file, before] of texts) {
    if (!offers.some(({ finding }) => finding.file === file) || !mayChange(file)) continue;
    const result = applyFixes(
      before,
      offers.flatMap(({ finding, fix }) => (finding.file === file ? [fix] : [])),
    );
    await applyChanges([{ file, before, after: result.text }]);
    if (result.text !== before) for (const fix of result.applied) applied.add(fix);
  }
  for (const { fix } of offers) {
    if (!fix.script || !mayChange(fix.script.file)) continue;
    await repairScript(fix.script);
    applied.add(fix);
  }
  return offers.filter(({ fix }) => applied.has(fix));
}

/** Applies safe fixes until none is left, and gives what remains. Nothing outside `paths` is changed. */
export async function repairAll(
  check: () => Checked,
  paths: readonly string[],
): Promise<Checked & { repairs: Repair[] }> {
  let repairs: Repair[] = [];
  let checked = check();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const made = await applyRound(checked, paths);
    if (made.length === 0) break;
    repairs = repairs.concat(made);
    checked = check();
  }
  return { ...checked, repairs };
}
