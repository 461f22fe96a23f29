// A process of its own: polls one branch's status until there is a result, a newer push, or no time left.
import { setTimeout as sleep } from 'node:timers/promises';
import { runTool, type Launch } from '../../checkers/tools/run-tool';
import { postNotice } from '../../../contract/notices';
import { placesOf } from '../../../contract/places';
import { maskSecrets } from '../../../base/secrets';
import { StateStore } from '../../../contract/state-store';
import { describeWatch, readWatches, saveWatch, type PollOrder, type Watch } from './watches';

const PENDING_EXIT = 8;
const POLL_TIMEOUT_MS = 120_000;
const KEPT_OUTPUT = 1500;

function launchOf({ root, watch, status }: PollOrder): Launch {
  const env = { ...process.env, HOOKWRIGHT_BRANCH: watch.branch, HOOKWRIGHT_HEAD: watch.head };
  if ('gh' in status) return { program: status.gh, args: ['pr', 'checks', '--', watch.branch], cwd: root, env };
  const shell =
    process.platform === 'win32'
      ? { program: 'powershell', args: ['-NoProfile', '-Command'] }
      : { program: '/bin/sh', args: ['-c'] };
  return { ...shell, args: [...shell.args, status.command], cwd: root, env };
}

async function poll(order: PollOrder): Promise<Pick<Watch, 'status' | 'output'>> {
  const result = await runTool(launchOf(order), '', AbortSignal.timeout(POLL_TIMEOUT_MS)).catch(() => undefined);
  if (!result) return { status: 'pending' };
  const output = maskSecrets(`${result.stdout}${result.stderr}`.slice(-4 * KEPT_OUTPUT), process.env)
    .trim()
    .slice(-KEPT_OUTPUT);
  // gh also exits 1 before there is a pull request or a check, and when it is offline. Then it lists no checks.
  const noVerdict = 'gh' in order.status && result.code !== 0 && result.stdout.trim() === '';
  if (result.code === 126 || result.code === 127) return { status: 'gave up', output };
  return {
    status: result.code === PENDING_EXIT || noVerdict ? 'pending' : result.code === 0 ? 'passed' : 'failed',
    output,
  };
}

async function follow(order: PollOrder): Promise<void> {
  const state = StateStore.of(placesOf(order.project, process.env), order.trusted);
  const isCurrent = (): boolean => readWatches(state).some(({ id }) => id === order.watch.id);
  let watch = order.watch;
  while (watch.status === 'pending') {
    await sleep(order.intervalMs);
    if (!isCurrent()) return;
    watch = { ...watch, ...(await poll(order)) };
    if (watch.status === 'pending' && Date.now() > watch.until) watch.status = 'gave up';
  }
  if (!isCurrent()) return;
  saveWatch(state, watch);
  postNotice(state, { severity: watch.status === 'passed' ? 'info' : 'warning', text: describeWatch(watch) });
}

void follow(JSON.parse(process.argv[2] ?? '') as PollOrder);
