// Hooks that answer as the case of the moment says, so that one session of a host can play many cases.
import { rmSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { HostId } from '../../../contract/places';
import { explain } from '../../../src/debug/explain';
import { runHooks } from '../../../src/debug/run/run';
import { samplePayload } from '../../../src/debug/samples';
import { loadInventory } from '../../../src/manifests/inventory';
import type { Scratch } from '../scratch';
import { markersIn, type Reply } from './table';

export interface StagedCase {
  name: string;
  event: string;
  /** One for each hook. */
  replies: Reply[];
}

export const on = (events: string[], replies: (event: string) => Record<string, Reply | Reply[]>): StagedCase[] =>
  events.flatMap((event) =>
    Object.entries(replies(event)).map(([name, reply]) => ({
      name: `${event}: ${name}`,
      event,
      replies: [reply].flat(),
    })),
  );

/** The event map for some cases. `handlers` has the extra fields of each, and `arrange` makes an event's list of them. */
export function hooksFor(
  cases: StagedCase[],
  handlers: Record<string, object>,
  arrange: (handlers: { command: string }[]) => object[],
) {
  const handlersOn = (event: string) =>
    Object.entries(handlers)
      .filter(([name]) =>
        cases.some((each) => each.event === event && each.replies.some(({ handler = 'plain' }) => handler === name)),
      )
      .map(([name, fields]) => ({ command: `[ ! -f now/${event}.${name} ] || . now/${event}.${name}`, ...fields }));
  return Object.fromEntries(cases.map(({ event }) => [event, arrange(handlersOn(event))]));
}

export function begin(scratch: Scratch, { event, replies }: StagedCase): void {
  for (const stale of ['now', 'ran']) rmSync(scratch.path(stale), { recursive: true, force: true });
  for (const { handler = 'plain', exit = 0, stdout = '', stderr = '', hangs, first = '' } of replies) {
    const file = `now/${event}.${handler}`;
    scratch.write({
      [file]: `grep -q '"stop_hook_active":true' && exit 0\n${first}\ncat ${file}.out; cat ${file}.err >&2; ${hangs ? 'exec sleep 20' : `exit ${exit}`}`,
      [`${file}.out`]: typeof stdout === 'string' ? stdout : JSON.stringify(stdout),
      [`${file}.err`]: stderr,
    });
  }
}

async function predict(host: HostId, scratch: Scratch, answerCase: StagedCase): Promise<object> {
  begin(scratch, answerCase);
  const { event } = answerCase;
  const payload = samplePayload(host, event, scratch.project);
  const explanation = explain({ host, event, payload, startedIn: scratch.project }, loadInventory(scratch.places));
  const { outcome, hooks } = await runHooks(explanation, { env: scratch.env });
  const verdicts = hooks.flatMap(({ result }) => result?.verdict ?? []);
  // A refusal that a later hook lifts has its reason lifted too.
  const heard = verdicts.filter((verdict) => verdict.outcome !== 'blocked' || outcome === 'blocked');
  return { outcome, told: markersIn(heard.flatMap(({ toModel }) => toModel)) };
}

/** How the cases are played on one real host. */
interface Stage {
  host: HostId;
  onTool: (answerCase: StagedCase) => boolean;
  /** A project with hooks on the events of some cases. */
  project: (cases: StagedCase[]) => Scratch;
  /** Cases about tools share a session, a call each. */
  observeCalls: (scratch: Scratch, cases: StagedCase[]) => Promise<object[]>;
  /** Runs a session whose model only says that it is done. */
  run: (scratch: Scratch) => Promise<{ told: string[] }>;
}

async function observeTurn({ run }: Stage, scratch: Scratch, answerCase: StagedCase): Promise<object[]> {
  begin(scratch, answerCase);
  const { told } = await run(scratch);
  return [{ outcome: told.length === 1 ? 'proceed' : 'blocked', told: markersIn(told) }];
}

/** The cases for which `run` does not say what the host did: the outcome, and what the model was told. */
export async function differences(stage: Stage, cases: StagedCase[]): Promise<string[]> {
  const { host, onTool } = stage;
  const sessions = [cases.filter(onTool), ...cases.filter((each) => !onTool(each)).map((each) => [each])];
  const lines: string[] = [];
  for (const session of sessions.filter(({ length }) => length > 0)) {
    const scratch = stage.project(session);
    const first = session[0]!;
    const observed = await (onTool(first) ? stage.observeCalls(scratch, session) : observeTurn(stage, scratch, first));
    for (const [index, answerCase] of session.entries()) {
      const predicted = await predict(host, scratch, answerCase);
      if (!isDeepStrictEqual(predicted, observed[index]))
        lines.push(
          `${answerCase.name}: run says ${JSON.stringify(predicted)}, the host did ${JSON.stringify(observed[index])}`,
        );
    }
    scratch.remove();
  }
  return lines;
}
