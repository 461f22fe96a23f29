import * as z from 'zod/mini';
import { errorMessage } from '../../../base/errors';
import type { HookEvent } from '../../../hosts/event';
import type { Handler, Outcome, RunContext } from '../../feature';
import { activeOverride, promptStore } from '../../../contract/gates';
import { notePrompt, respond } from '../../evidence/gate';
import { Repository } from '../../evidence/repository';
import { unmet, type Requirement } from '../../evidence/requirements';
import { claimsPassingTests } from './claims';
import type { StopGateOptions } from './feature';

const START_TREE = 'start_tree.json';

async function atPrompt(event: HookEvent, run: RunContext<StopGateOptions>): Promise<Outcome | undefined> {
  const outcome = notePrompt(event, run.session);
  const repository = event.prompt?.machine ? undefined : Repository.at(event.cwd, run);
  // If the files cannot be read, the user hears of it when there is a reply to check.
  const trees = await repository?.workingTrees().catch(() => undefined);
  if (trees) promptStore(run.session).write(START_TREE, trees);
  return outcome;
}

async function atStop(event: HookEvent, run: RunContext<StopGateOptions>): Promise<Outcome | undefined> {
  const { options, session } = run;
  if (!event.stop || event.stop.backgroundTasks > 0) return undefined;
  const claimed = claimsPassingTests(event.stop.lastMessage, options.claimPatterns);
  if (!claimed && options.when === 'claim') return undefined;
  const repository = Repository.at(event.cwd, run);
  if (!repository) throw new Error(`${event.cwd} is not in a git repository, which receipts need.`);
  const trees = await repository.workingTrees();
  const start = promptStore(session).read(
    START_TREE,
    z.object({ tree: z.string(), testedTree: z.optional(z.string()) }),
  );
  if (trees.tree === start?.tree) return undefined;

  const requirements: Requirement[] = [
    ...(trees.testedTree === start?.testedTree ? [] : [{ kind: 'tests' } as const]),
    ...(options.auditor ? [{ kind: 'audit', name: options.auditor, isCommand: false } as const] : []),
  ];
  const objection = unmet(
    requirements,
    { root: repository.checkout.root, ...trees, wire: event.wire, maxAgeSeconds: Infinity },
    run,
  );
  if (!objection || activeOverride(session) !== undefined)
    return respond('stop-gate', objection ?? 'passed', event, session);
  if (objection.ask || event.stop.continued || !promptStore(session).claim('stop_blocked')) {
    const message = `Hookwright stop-gate: this turn ends without evidence. ${objection.reason}`;
    return { message, log: { decision: 'unproven', rule: objection.rule, detail: objection.reason } };
  }
  const reason = `${claimed ? 'The reply says that tests pass.' : 'This turn changed files.'} ${objection.reason}`;
  return respond(
    'stop-gate',
    { ...objection, reason, next: `${objection.next}\nOr say plainly that this is untested.` },
    event,
    session,
  );
}

/** A Stop cannot ask, so when the gate cannot decide it tells the user. */
export const handle: Handler<StopGateOptions> = (event, run) =>
  event.prompt
    ? atPrompt(event, run)
    : atStop(event, run).catch((error: unknown) => ({
        message: `Hookwright stop-gate could not check this reply. ${errorMessage(error)}`,
        log: { decision: 'skipped', detail: errorMessage(error) },
      }));
