// Replays a repository's commits as an agent's edits, and holds what Hookwright says against the project's own checkers.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { UserError } from '../../../base/errors';
import { built } from '../../../test/support/built';
import { serviceProcesses } from '../../../test/support/checks';
import { eventually } from '../../../test/support/eventually';
import { run } from '../../../test/support/run';
import type { Figure } from '../../support/measure';
import { anyOf, coldCheckers } from './cold-checkers';
import { Copy } from './copy';
import type { ReplayOptions } from './options';
import { faultsOf, figuresOf } from './report';
import { score, type ScoredTurn } from './score';
import { play, type Turn, type TurnPlan } from './session';
import { firstHalf, toolCalls } from './tool-calls';
import { Truth } from './truth';

/** The most that the option allows, so that nearly every message names all its findings. */
const MAX_FINDINGS = 40;

type Print = (line: string) => void;

/** The newest commits that edit source files, oldest first, each whole and then half applied. */
function planTurns(copy: Copy, sources: RegExp, options: ReplayOptions, print: Print): TurnPlan[] {
  const commits: TurnPlan[][] = [];
  for (const { id, title } of copy.history(options.start)) {
    if (commits.length === options.commits) break;
    const startTree = copy.treeOf(`${id}^`);
    const calls = toolCalls(copy, startTree, copy.treeOf(id), sources);
    if (calls.filter(({ tool, file }) => tool !== 'Bash' && sources.test(file)).length < options.minCalls) continue;
    if (calls.length > options.maxCalls) {
      print(`  Passed over, with ${calls.length} calls: ${title}`);
      continue;
    }
    const half = { title: `Half of ${title}`, isWhole: false, startTree, calls: firstHalf(calls, sources) };
    commits.unshift([{ title, isWhole: true, startTree, calls }, ...(half.calls.length > 0 ? [half] : [])]);
  }
  if (commits.length === 0)
    throw new UserError(`No commit has enough edits of files like ${sources}. Try --sources or --min-calls.`);
  if (commits.length < options.commits) print(`  Only ${commits.length} commits can be replayed.`);
  return commits.flat();
}

function configOf({ config }: ReplayOptions): object {
  const given = config ? JSON.parse(readFileSync(config, 'utf8')) : {};
  const checks = given.features?.checks !== false && { maxFindings: MAX_FINDINGS, ...given.features?.checks };
  return { version: 1, ...given, features: { ...given.features, checks } };
}

/** The check service lives from the first turn to the last, and is gone before anything cold is timed. */
async function playInstalled(copy: Copy, plans: TurnPlan[], options: ReplayOptions, print: Print): Promise<Turn[]> {
  const { scratch } = copy;
  const hookwright = async (command: string) => {
    const { code, stdout, stderr } = await run(scratch, process.execPath, [options.cli ?? built('cli.cjs'), command]);
    if (code !== 0) throw new UserError(`hookwright ${command} failed: ${stdout}${stderr}`);
  };
  scratch.write({ '.claude/hookwright.json': configOf(options) });
  await hookwright('install');
  const turns: Turn[] = [];
  try {
    for (const plan of plans) {
      print(`  ${plan.title} (${plan.calls.length} calls)`);
      turns.push(await play(copy, plan, options));
    }
  } finally {
    await hookwright('uninstall');
  }
  await eventually(() => assert.deepEqual(serviceProcesses(scratch), []));
  return turns;
}

export async function replay(options: ReplayOptions, print: Print = console.log): Promise<Figure[]> {
  const copy = new Copy(options.repository);
  const [newest] = copy.history(options.start);
  if (!newest) throw new UserError(`${options.repository} has only a first commit, so there is nothing to replay.`);
  copy.checkOut(copy.treeOf(newest.id));
  const candidates = coldCheckers(copy, options.checkers);
  const sources = options.sources ?? anyOf(candidates);
  const plans = planTurns(copy, sources, options, print);
  // A checker of files that no commit touches would only lengthen the cold run.
  const files = plans.flatMap(({ calls }) => calls.map(({ file }) => file));
  const checkers = candidates.filter(
    (one) => options.checkers.length > 0 || files.some((file) => one.sources.test(file)),
  );
  for (const { command } of checkers) print(`  Cold: ${command}`);

  const truth = new Truth(copy, checkers, options);
  // A checker that cannot run should say so before the long part.
  await truth.of(plans[0]!.startTree);

  const played = await playInstalled(copy, plans, options, print);
  const turns: ScoredTurn[] = [];
  for (const turn of played) turns.push(await score(turn, truth));
  const coldMs = await truth.coldMs(turns.filter(({ isWhole }) => isWhole).map(({ endTree }) => endTree));

  if (options.log) writeFileSync(options.log, JSON.stringify({ coldMs, turns }, null, 2));
  for (const line of ['', ...turns.flatMap((turn) => faultsOf(turn, coldMs)), '']) print(line);
  const canBeWarm = checkers.some(({ isNeverWarm }) => !isNeverWarm);
  return figuresOf(turns, sources, coldMs, canBeWarm);
}
