// A whole hook with warm checkers against the cold commands, and the wait after a Bash call in a large repository.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { Agent, linkPackages, serviceProcesses } from '../../test/support/checks';
import { payload } from '../../test/support/fixtures';
import { runCli } from '../../test/support/run';
import { Scratch } from '../../test/support/scratch';
import {
  bareNode,
  interleavedMedians,
  median,
  processSubject,
  ratio,
  type Bench,
  type Figure,
} from '../support/measure';

const COLD_ROUNDS = 3;
const EDITS_PER_COLD_RUN = 6;
const LEAST_SPEED_UP = 6;

interface Language {
  name: string;
  extension: string;
  /** A module that uses an earlier one. */
  module(index: number): string;
  error(round: number): string;
  prepare(scratch: Scratch): void;
  coldCommands(file: string): string[][];
}

const python: Language = {
  name: 'Python',
  extension: 'py',
  module: (index) =>
    index === 0
      ? 'def f0(n: int) -> int:\n    return n\n'
      : `from m${index >> 1} import f${index >> 1}\n\n\ndef f${index}(n: int) -> int:\n    return f${index >> 1}(n) + 1\n`,
  error: (round) => `\n\nwrong${round}: int = "text${round}"\n`,
  prepare: (scratch) => scratch.addTools('ruff', 'pyright'),
  coldCommands: (file) => [['pyright', file]],
};

const typescript: Language = {
  name: 'TypeScript',
  extension: 'ts',
  module: (index) =>
    index === 0
      ? 'export const f0 = (n: number): number => n;\n'
      : `import { f${index >> 1} } from './m${index >> 1}';\n\nexport const f${index} = (n: number): number => f${index >> 1}(n) + 1;\n`,
  error: (round) => `export const wrong: number = text${round};\n`,
  prepare(scratch) {
    linkPackages(scratch, '', 'typescript@6', 'eslint', 'typescript-eslint');
    scratch.write({
      'tsconfig.json': { compilerOptions: { strict: true, module: 'preserve', types: [] } },
      'eslint.config.mjs': "import ts from 'typescript-eslint';\nexport default ts.configs.recommended;\n",
    });
  },
  coldCommands: (file) => [
    [process.execPath, 'node_modules/typescript/bin/tsc', '--noEmit'],
    [process.execPath, 'node_modules/eslint/bin/eslint.js', file],
  ],
};

/** Sends a payload to the installed runtime. */
function hook(scratch: Scratch, name: string, overrides: object = {}) {
  const entry = join(scratch.project, '.claude/hooks/hookwright/hookwright.cjs');
  const input = payload(scratch, `claude/${name}`, overrides);
  return processSubject(scratch, [process.execPath, entry, '--host', 'claude', '--scope', 'project'], { input });
}

function timed(action: () => unknown): number {
  const start = performance.now();
  action();
  return performance.now() - start;
}

function memory(name: string, scratch: Scratch): Figure {
  const megabytes = serviceProcesses(scratch).map(({ rssKb }) => Math.round(rssKb / 1024));
  const value = megabytes.reduce((sum, one) => sum + one, 0);
  return {
    name: `${name}: memory`,
    value,
    unit: 'MB',
    detail: `${megabytes[0]} MB is the service, the rest its checkers`,
  };
}

async function warmEdit(language: Language, size: number): Promise<Figure[]> {
  const scratch = new Scratch();
  const fileOf = (index: number) => `src/m${index}.${language.extension}`;
  language.prepare(scratch);
  scratch.write(
    Object.fromEntries(Array.from({ length: size }, (_, index) => [fileOf(index), language.module(index)])),
  );
  await runCli(scratch, ['install']);
  hook(scratch, 'UserPromptSubmit')();

  const [file, clean] = [fileOf(size - 1), language.module(size - 1)];
  let edits = 0;
  // Every other edit brings in an error, which the hook has to report.
  const edit = () => {
    const breaks = ++edits % 2 === 1;
    const call = new Agent(scratch).writeCall(file, breaks ? clean + language.error(edits) : clean);
    const send = hook(scratch, 'PostToolUse.Write', call);
    return timed(() => assert.ok(send().includes('introduced') === breaks || edits <= 2));
  };
  const coldRuns = language.coldCommands(file).map((command) => processSubject(scratch, command as [string]));
  for (let warmUp = 0; warmUp < EDITS_PER_COLD_RUN; warmUp++) edit();
  const warm: number[] = [];
  const cold: number[] = [];
  for (let round = 0; round < COLD_ROUNDS; round++) {
    for (let step = 0; step < EDITS_PER_COLD_RUN; step++) warm.push(edit());
    cold.push(timed(() => coldRuns.forEach((run) => run())));
  }
  const name = `${language.name}, ${size} files`;
  const speedUp = {
    ...ratio(`${name}: cold commands to warm hook`, median(cold), median(warm)),
    atLeast: LEAST_SPEED_UP,
  };
  const figures = [speedUp, memory(name, scratch)];
  scratch.remove();
  return figures;
}

async function afterBash(size: number): Promise<Figure[]> {
  const scratch = new Scratch({ git: true, tools: ['ruff', 'pyright'] });
  const files = Array.from({ length: size }, (_, index) => [`p${index % 200}/m${index}.py`, `VALUE = ${index}\n`]);
  scratch.write(Object.fromEntries(files));
  await runCli(scratch, ['install']);
  const firstPromptMs = timed(hook(scratch, 'UserPromptSubmit'));
  const [node, bash, settle] = [bareNode(scratch), hook(scratch, 'PostToolUse.Bash'), hook(scratch, 'Stop')];
  const times = { node: [] as number[], bash: [] as number[] };
  for (let round = 0; round < 15; round++) {
    times.node.push(timed(node));
    times.bash.push(timed(bash));
    // Waits for the service's work, which would otherwise slow the next `node -e 0` and flatter the ratio.
    settle();
  }
  const { prompt } = await interleavedMedians({ prompt: hook(scratch, 'UserPromptSubmit') }, { rounds: 3, warmUps: 0 });
  const figures = [
    ratio(`${size} files: hook after Bash to node -e 0`, median(times.bash), median(times.node), 1.5),
    {
      name: `${size} files: hook on a prompt`,
      value: prompt,
      unit: 'ms',
      detail: `${firstPromptMs.toFixed(0)} ms the first time`,
    },
    memory(`${size} files`, scratch),
  ];
  scratch.remove();
  return figures;
}

export const bench: Bench = async () => {
  const figures: Figure[] = [];
  for (const size of [5, 2000])
    for (const language of [python, typescript]) figures.push(...(await warmEdit(language, size)));
  return [...figures, ...(await afterBash(20_000))];
};
