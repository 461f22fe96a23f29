// What Hookwright says each host loads, against the host's own listing. HOOKWRIGHT_SEED picks other cases.
import { compareClaudePlugins } from '../../test/support/loading/claude-plugins';
import { compareClaudeSettings } from '../../test/support/loading/claude-settings';
import { compareCodexFiles } from '../../test/support/loading/codex-files';
import { compareLayers } from '../../test/support/loading/layers';
import type { Comparison, Conformance } from '../conformance';

const SEED = Number(process.env.HOOKWRIGHT_SEED ?? 1);

const COMPARISONS: [name: string, cases: number, compare: (cases: number, seed: number) => Promise<string[]>][] = [
  ['Claude Code settings files', 500, compareClaudeSettings],
  ['Claude Code plugins', 200, compareClaudePlugins],
  ['Claude Code set-ups of several files', 40, (cases, seed) => compareLayers('claude', cases, seed)],
  ['Codex files', 500, compareCodexFiles],
  ['Codex set-ups of several files', 20, (cases, seed) => compareLayers('codex', cases, seed)],
];

export const conformance: Conformance = async () => {
  const comparisons: Comparison[] = [];
  for (const [name, cases, compare] of COMPARISONS)
    comparisons.push({ name, cases, disagreements: await compare(cases, SEED) });
  return comparisons;
};
