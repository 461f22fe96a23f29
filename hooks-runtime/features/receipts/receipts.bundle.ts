import { relative, sep } from 'node:path';
import { errorMessage } from '../../../base/errors';
import { isInside } from '../../../base/paths';
import type { ShellCommand } from '../../../base/shell/shell.bundle';
import type { HookEvent } from '../../../hosts/event';
import type { Outcome, RunContext } from '../../feature';
import { flatRecord } from '../../../base/flat-record';
import { safeName, type StateStore } from '../../../contract/state-store';
import { commandsOf, Repository } from '../../evidence/repository';
import { readVerdict } from '../../evidence/verdict';
import type { Trees } from '../../../base/git-content';
import { outputOf, resultOf, splitStatusEcho, testResultOf, type Result } from './exit-status';
import type { ReceiptsOptions } from './feature';
import { watchedRuns, type WatchedRun } from './runners';
import { outputFiles } from './shown-result';
import type { Watched } from './watched';

const TOLD_NO_RECEIPT = 'told_no_receipt';

/** What must stay the same while the call runs. The tests are not about the file that it sends their output to. */
async function steadyTrees(
  trees: Trees,
  commands: ShellCommand[],
  { checkout, files, ignored }: Repository,
): Promise<Trees> {
  const logs = commands
    .flatMap(outputFiles)
    .filter((file) => isInside(checkout.root, file))
    .map((file) => `/${relative(checkout.root, file).replaceAll(sep, '/')}`)
    .filter((path) => !/[*?[{\\]/.test(path));
  return logs.length === 0 ? trees : { ...trees, testedTree: (await files.trees([...ignored, ...logs])).testedTree };
}

async function recordCall(
  event: HookEvent,
  run: RunContext<ReceiptsOptions>,
  watched: Watched[],
): Promise<Outcome | undefined> {
  const { text, label } = splitStatusEcho(event.tool?.command ?? '');
  const commands = commandsOf(event, run, text);
  const all = commands.flatMap((command) => watchedRuns(command, watched, run.env));
  const repositoryOf = ({ command }: WatchedRun): Repository | undefined =>
    command.cwd ? Repository.at(command.cwd, run) : undefined;
  const repository = all[0] && repositoryOf(all[0]);
  if (!repository) return undefined;

  const pending = run.session.child('test_runs');
  const call = `${safeName(event.tool?.id ?? event.tool?.command ?? '')}.json`;
  const trees = await repository.workingTrees();
  const runs = all.map(({ command }) => command);
  const piped = commands.filter(({ name, pipedFrom }) => name === 'tee' && pipedFrom.some((one) => runs.includes(one)));
  const steady = await steadyTrees(trees, [...runs, ...piped], repository);
  run.session.remove(TOLD_NO_RECEIPT);
  if (event.moment === 'before-tool') {
    pending.write(call, steady);
    return undefined;
  }
  const before = pending.read(call, flatRecord<Trees>({ tree: ['string'], testedTree: ['string'] }));
  pending.remove(call);

  const changed: Result = {
    status: 'unknown',
    note: before ? 'files changed while it ran; if it writes them, have git ignore them' : 'its start was not seen',
  };
  let log: Outcome['log'];
  for (const { command, ...described } of all.filter(
    (one) => repositoryOf(one)?.checkout.root === repository.checkout.root,
  )) {
    const { kind, name } = described;
    const ended = kind === 'tests' ? testResultOf(event, label, command, commands) : resultOf(event, label, command);
    const judged = kind === 'tests' ? 'testedTree' : 'tree';
    const verdict = kind === 'audit' ? readVerdict(outputOf(event), run.env) : undefined;
    // A crash is never a pass, whatever was printed before it.
    const result =
      before?.[judged] !== steady[judged]
        ? changed
        : { ...ended, ...((ended.status === 'pass' || verdict?.status === 'fail') && verdict) };
    await repository.record({ ...described, ...trees, ...result });
    log = { decision: 'receipt', rule: `${kind}-${result.status}`, detail: result.note ?? name };
  }
  return { log };
}

/** Whoever counts on a receipt hears at once that there is none, but only once while that lasts. */
function noReceipt(error: unknown, session: StateStore): Outcome {
  const detail = errorMessage(error);
  const text = session.claim(TOLD_NO_RECEIPT)
    ? `Hookwright receipts: there is no receipt for this run. ${detail}`
    : undefined;
  return { message: text, context: text, log: { decision: 'skipped', detail } };
}

export function record(
  event: HookEvent,
  run: RunContext<ReceiptsOptions>,
  watched: Watched[],
): Promise<Outcome | undefined> {
  return recordCall(event, run, watched).catch((error: unknown) => noReceipt(error, run.session));
}
