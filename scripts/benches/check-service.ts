// The check service's ceilings: memory over many packages and worktrees, and work that must not grow with the project.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Agent, configureChecks, openFindings, reported, serviceProcesses } from '../../test/support/checks';
import { eventually } from '../../test/support/eventually';
import { Scratch, type Files } from '../../test/support/scratch';
import { interleavedMedians, ratio, type Bench, type Figure } from '../support/measure';

const BUDGET_MB = 1500;
const SAMPLE_MS = 200;
const TICK_MS = 10;
const BROKEN = 'size: int = "big"';

const range = (length: number) => Array.from({ length }, (_, index) => index);
const filesOf = (count: number, file: (index: number) => [string, string]): Files =>
  Object.fromEntries(range(count).map(file));

/** On a busy machine this takes longer than a hook may wait. */
const allFound = (scratch: Scratch, count: number) =>
  eventually(() => assert.equal(openFindings(scratch).length, count), 300_000);

/** The service's own processor time, without its checkers'. Only Linux gives it this finely. */
function serviceCpuMs(scratch: Scratch): number {
  const stat = readFileSync(`/proc/${serviceProcesses(scratch)[0]!.pid}/stat`, 'utf8');
  const [user, system] = stat.split(') ')[1]!.split(' ').slice(11, 13);
  return (Number(user) + Number(system)) * TICK_MS;
}

async function peakMemory(name: string, scratch: Scratch, work: () => Promise<void>): Promise<Figure> {
  let [value, most] = [0, 0];
  const sampler = setInterval(() => {
    const processes = serviceProcesses(scratch);
    value = Math.max(value, processes.reduce((sum, { rssKb }) => sum + rssKb, 0) / 1024);
    most = Math.max(most, processes.length);
  }, SAMPLE_MS);
  await work().finally(() => clearInterval(sampler));
  scratch.remove();
  return { name: `${name}: peak memory`, value, unit: 'MB', atMost: BUDGET_MB, detail: `at most ${most} processes` };
}

function packages(count: number): Promise<Figure> {
  const files = filesOf(count, (index) => [`p${index}/pyproject.toml`, '[project]\nname = "p"\n']);
  const scratch = new Scratch({ tools: ['ruff', 'pyright'], files });
  return peakMemory(`One command in ${count} packages`, scratch, async () => {
    const agent = new Agent(scratch);
    await agent.prompt();
    await agent.shell(`for package in p*; do echo '${BROKEN}' > $package/a.py; done`);
    await allFound(scratch, count);
    await agent.stop();
  });
}

function worktrees(count: number, packagesEach: number): Promise<Figure> {
  const files = filesOf(packagesEach, (index) => [`p${index}/pyproject.toml`, '[project]\nname = "p"\n']);
  const scratch = new Scratch({ tools: ['ruff', 'pyright'], files, git: true });
  return peakMemory(`${count} worktrees of ${packagesEach} packages`, scratch, async () => {
    const sessions = range(count).map(async (index) => {
      const cwd = join(scratch.root, `tree${index}`);
      scratch.git('worktree', 'add', cwd);
      const agent = new Agent(scratch, { env: { CLAUDE_PROJECT_DIR: cwd } }, { cwd, session_id: `s${index}` });
      await agent.prompt();
      for (const folder of range(packagesEach)) await agent.write(join(cwd, `p${folder}/a.py`), `${BROKEN}\n`);
      assert.equal(reported(await agent.stop()).length, packagesEach);
    });
    await Promise.all(sessions);
  });
}

async function cpuForImporters(count: number): Promise<number> {
  const callers = filesOf(count, (index) => [`caller${index}.py`, 'from lib import f\n\nf(1)\n']);
  const scratch = new Scratch({ tools: ['ruff', 'pyright'], files: { ...callers, 'lib.py': 'def f(a: int): ...\n' } });
  const agent = new Agent(scratch);
  await agent.prompt();
  const before = serviceCpuMs(scratch);
  await agent.edit('lib.py', 'a: int', 'a: int, b: int');
  await allFound(scratch, count);
  assert.match(await agent.stop(), new RegExp(`leave ${count} problems`));
  const used = serviceCpuMs(scratch) - before;
  scratch.remove();
  return used;
}

async function sizedProject(size: number) {
  const files = filesOf(size, (index) => [`p${Math.floor(index / 100)}/m${index}.py`, `VALUE = ${index}\n`]);
  const scratch = new Scratch({ tools: ['ruff', 'pyright'], files });
  configureChecks(scratch, { budgetMs: 45_000 });
  const agent = new Agent(scratch);
  const start = performance.now();
  await agent.prompt();
  const firstPromptMs = performance.now() - start;
  // Every other edit brings in an error, which the hook has to report.
  const edit = async (round: number) =>
    assert.equal(reported(await agent.write('p0/m0.py', round % 2 ? `${BROKEN}\n` : 'size = 1\n')).length, round % 2);
  for (const round of range(4)) await edit(round).then(() => agent.stop());
  return { scratch, firstPromptMs, edit, command: () => agent.shell('git --version; make --version || true') };
}

async function growth(): Promise<Figure[]> {
  const [small, large] = [await sizedProject(2000), await sizedProject(100_000)];
  const figures: Figure[] = [];
  for (const action of ['edit', 'command'] as const) {
    const [rounds, before] = [40, [large, small].map(({ scratch }) => serviceCpuMs(scratch))];
    const ms = await interleavedMedians({ small: small[action], large: large[action] }, { rounds, warmUps: 0 });
    const cpu = [large, small].map(({ scratch }, index) => (serviceCpuMs(scratch) - before[index]!) / rounds);
    const name = `One ${action} in 100,000 files to one in 2,000`;
    figures.push(ratio(`${name}: the hook's time`, ms.large, ms.small, 2));
    figures.push(ratio(`${name}: the service's CPU`, cpu[0]!, cpu[1]!, 2));
  }
  const megabytes = serviceProcesses(large.scratch)[0]!.rssKb / 1024;
  figures.push({ name: '100,000 files: the first prompt', value: large.firstPromptMs, unit: 'ms' });
  figures.push({ name: "100,000 files: the service's own memory", value: megabytes, unit: 'MB' });
  for (const { scratch } of [small, large]) scratch.remove();
  return figures;
}

export const bench: Bench = async () => [
  await packages(20),
  await worktrees(5, 3),
  ratio("The service's CPU for 800 broken importers to 200", await cpuForImporters(800), await cpuForImporters(200), 4),
  ...(await growth()),
];
