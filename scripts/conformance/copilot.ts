// What Hookwright says GitHub Copilot loads and does, against the real one. HOOKWRIGHT_SEED picks other files.
import { COPILOT_CASES, copilotDisagreements } from '../../test/support/answers/copilot';
import { compareCopilotFiles } from '../../test/support/loading/copilot-files';
import { compareCopilotMatchers, MATCHER_CASES } from '../../test/support/loading/copilot-matchers';
import type { Conformance } from '../conformance';

const FILES = 300;

export const conformance: Conformance = async () => [
  {
    name: 'GitHub Copilot files',
    cases: FILES,
    disagreements: await compareCopilotFiles(FILES, Number(process.env.HOOKWRIGHT_SEED ?? 1)),
  },
  { name: 'GitHub Copilot matchers', cases: MATCHER_CASES, disagreements: await compareCopilotMatchers() },
  {
    name: 'run, on GitHub Copilot',
    cases: COPILOT_CASES.length,
    disagreements: await copilotDisagreements(COPILOT_CASES),
  },
];
