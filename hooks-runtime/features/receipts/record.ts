import { relative } from 'node:path';
import * as z from 'zod/mini';
import { errorMessage } from '../../../base/errors';
import type { HookEvent } from '../../../contract/event';
import type { Evidence } from '../../../contract/evidence';
import type { Outcome, RunContext } from '../../../contract/feature';
import { maskSecrets } from '../../../base/secrets';
import { safeName } from '../../../contract/state-store';
import { commandsOf, Repository } from '../../evidence/repository';
import { readVerdict } from '../../evidence/verdict';
import type { ShellCommand } from '../../../base/shell/shell.bundle';
import { outputOf, resultOf, splitStatusEcho, type Result } from './exit-status';
import type { ReceiptsOptions } from './feature';
import type { Watched } from './handler';
import { isConfigured, readTestRun, runsTests } from './runners';

const MAX_NAME = 200;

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
  if (event.name === 'PreToolUse') {
    pending.write(call, { tree });
    return undefined;
  }
  const before = pending.read(call, z.object({ tree: z.string() }))?.tree;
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

/** A recorder stays silent: when it cannot record, there is simply no receipt. */
export function record(
  event: HookEvent,
  run: RunContext<ReceiptsOptions>,
  watched: Watched[],
): Promise<Outcome | undefined> {
  return recordCall(event, run, watched).catch((error: unknown) => ({
    log: { decision: 'skipped', detail: errorMessage(error) },
  }));
}
