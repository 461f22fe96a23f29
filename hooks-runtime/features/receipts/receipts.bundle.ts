import { relative } from 'node:path';
import { errorMessage } from '../../../base/errors';
import type { HookEvent } from '../../../hosts/event';
import type { Evidence } from '../../../contract/evidence';
import type { Outcome, RunContext } from '../../feature';
import { flatRecord } from '../../../base/flat-record';
import { maskSecrets } from '../../../base/secrets';
import { safeName, type StateStore } from '../../../contract/state-store';
import { commandsOf, Repository } from '../../evidence/repository';
import { readVerdict } from '../../evidence/verdict';
import type { ShellCommand } from '../../../base/shell/shell.bundle';
import { outputOf, resultOf, splitStatusEcho, type Result } from './exit-status';
import type { ReceiptsOptions } from './feature';
import type { Watched } from './handler';
import { isConfigured, readTestRun, runsTests } from './runners';

const MAX_NAME = 200;
const TOLD_NO_RECEIPT = 'told_no_receipt';

interface Witnessed {
  command: ShellCommand;
  kind: Evidence['kind'];
  name: string;
}

function witnessed(command: ShellCommand, watched: Watched[], env: NodeJS.ProcessEnv): Witnessed[] {
  const configured = watched.filter(({ kind, text }) => isConfigured(command, text, kind !== 'tests'));
  const isTests = runsTests(command) || configured.some(({ kind }) => kind === 'tests');
  const name = (): string => maskSecrets(command.words.map(({ text }) => text).join(' '), env).slice(0, MAX_NAME);
  return [
    ...(isTests ? [{ command, kind: 'tests', name: name() } as const] : []),
    ...configured.filter(({ kind }) => kind !== 'tests').map(({ kind, text }) => ({ command, kind, name: text })),
  ];
}

async function recordCall(
  event: HookEvent,
  run: RunContext<ReceiptsOptions>,
  watched: Watched[],
): Promise<Outcome | undefined> {
  const { text, label } = splitStatusEcho(event.tool?.command ?? '');
  const all = commandsOf(event, run, text).flatMap((command) => witnessed(command, watched, run.env));
  const repositoryOf = ({ command }: Witnessed): Repository | undefined =>
    command.cwd ? Repository.at(command.cwd, run) : undefined;
  const repository = all[0] && repositoryOf(all[0]);
  if (!repository) return undefined;

  const pending = run.session.child('test_runs');
  const call = `${safeName(event.tool?.id ?? '')}.json`;
  const tree = await repository.workingTree();
  run.session.remove(TOLD_NO_RECEIPT);
  if (event.moment === 'before-tool') {
    pending.write(call, { tree });
    return undefined;
  }
  const before = pending.read(call, flatRecord<{ tree: string }>({ tree: ['string'] }))?.tree;
  pending.remove(call);

  const changed: Result = {
    status: 'unknown',
    note: before ? 'files changed while it ran; if it writes them, have git ignore them' : 'its start was not seen',
  };
  let log: Outcome['log'];
  for (const { command, kind, name } of all.filter(
    (one) => repositoryOf(one)?.checkout.root === repository.checkout.root,
  )) {
    const ended = resultOf(event, label, command);
    const verdict = kind === 'audit' ? readVerdict(outputOf(event), run.env) : undefined;
    // A crash is never a pass, whatever was printed before it.
    const result =
      before !== tree ? changed : { ...ended, ...((ended.status === 'pass' || verdict?.status === 'fail') && verdict) };
    const folder = relative(repository.checkout.root, command.cwd ?? '') || undefined;
    await repository.record({ kind, name, folder, suite: readTestRun(command), tree, ...result });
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
