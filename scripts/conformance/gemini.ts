// What Hookwright says Gemini CLI runs and does, against the real one. HOOKWRIGHT_SEED picks other files.
import { GEMINI_CASES, geminiDisagreements } from '../../test/support/answers/gemini';
import { compareGeminiFiles } from '../../test/support/loading/gemini-files';
import type { Conformance } from '../conformance';

const FILES = 300;

export const conformance: Conformance = async () => [
  {
    name: 'Gemini CLI files',
    cases: FILES,
    disagreements: await compareGeminiFiles(FILES, Number(process.env.HOOKWRIGHT_SEED ?? 1)),
  },
  { name: 'run, on Gemini CLI', cases: GEMINI_CASES.length, disagreements: await geminiDisagreements(GEMINI_CASES) },
];
