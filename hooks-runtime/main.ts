// One run of the hook runtime: stdin -> event -> features -> one answer.
import { writeSync } from 'node:fs';
import { mergeConfig, readConfigLayers } from '../contract/config';
import { PROBE_EVENT } from '../contract/probe';
import { placesOf } from '../contract/places';
import { StateStore } from '../contract/state-store';
import { MEGABYTE } from '../base/text-file';
import { approvalOf } from '../contract/trust';
import type { Reply } from '../hosts/wire';
import { decodeEvent } from '../hosts/wires';
import { replyAfterCrash, type Known } from './crash';
import { combine, dispatch, subscribers, undecided } from './dispatch';
import { features } from './features/list';
import type { TraceOptions } from './features/trace/feature';
import { MAX_PAYLOAD_BYTES, readInput, readLaunch, type Launch } from './input';
import { decisionsIn, logRun, noteSession } from './journal';
import { ownNotices, stateProblem } from './notices';
import { enabledButOmitted, handOver, wholeRuntime, withoutCode } from './omitted';
import { probe } from './probe';
import { actsOn, readRivals } from './scopes';

const SHORT_ANSWER = 2000;

interface Ending {
  /** The same for runs that use much the same code. */
  kind: string;
  /** Nothing of the answer is still on its way. */
  isFlushed: boolean;
}

async function run(env: NodeJS.ProcessEnv, launch: Launch, known: Known, ending: Ending): Promise<Reply> {
  const input = readInput();
  const event = decodeEvent(launch.host, input.payload, env);
  if (!event) return {};
  known.event = event;

  const places = placesOf(event.wire.projectFolder(env, event.cwd), env);
  const layers = readConfigLayers(places, features);
  known.layers = layers;
  const rivals = readRivals(places, launch, event.wire);
  const userInstalled = launch.scope === 'user' || rivals.some(({ scope }) => scope === 'user');
  const weaken = !userInstalled || approvalOf(places, layers, features) === 'approved';
  const trusted = launch.scope !== 'user' || weaken;
  const config = mergeConfig(layers, features, { run: trusted, weaken });
  const state = StateStore.of(places, trusted);
  const shared = { places, state, session: state.session(event.sessionId), env, trusted, runtimeFolder: __dirname };
  if (event.name === PROBE_EVENT) return { json: await probe(config, shared) };

  const wanted = subscribers(config, event, launch.async);
  if (wanted.length === 0) return {};
  ending.kind = [event.wire.id, event.moment, ...wanted.map(({ feature }) => feature.id)].join(' ');
  const omitted = enabledButOmitted(config, __dirname);
  const whole = omitted.length > 0 ? wholeRuntime(places, __dirname) : undefined;
  if (whole && !input.oversize && wanted.some((enabled) => omitted.includes(enabled))) {
    await handOver(whole, input.text);
    return {};
  }
  // With no state to agree through, acting twice is better than not at all.
  if (!(await actsOn(event, input.text, launch, rivals, shared.session).catch(() => true))) return {};

  const runnable = wanted.map((enabled) => (omitted.includes(enabled) ? withoutCode(enabled) : enabled));
  const tooLarge = `The event is larger than the ${MAX_PAYLOAD_BYTES / MEGABYTE} MB that Hookwright reads.`;
  const results = input.oversize
    ? wanted.map((enabled) => ({ feature: enabled.feature.id, outcome: undecided(enabled, event, tooLarge), ms: 0 }))
    : await dispatch(runnable, event, config, shared);
  const outcomes = results.map(({ outcome }) => outcome);
  const decisions = decisionsIn(results, env);
  if (env.DEBUG_DELEGATION_HOOK === '1')
    (await import('./debug-log.bundle')).writeDebugLog(event, decisions, shared.session);
  try {
    noteSession(event, shared);
    if (!launch.async)
      outcomes.push(
        ...ownNotices(event, config, results, whole ? [] : omitted, shared.session).map((message) => ({ message })),
      );
    const trace = config.enabled.find(({ feature }) => feature.id === 'trace')?.options as TraceOptions | undefined;
    logRun(event, launch, decisions, trace, shared);
  } catch (error) {
    // Nothing can record that we have said it, so say it once a turn.
    if (event.prompt || event.moment === 'session-start') outcomes.push({ message: stateProblem(state, error) });
  }
  return event.wire.encode(event, combine(outcomes));
}

/** True if the whole answer has been written. */
function send({ json, wake }: Reply): boolean {
  const text = json ? `${JSON.stringify(json)}\n` : '';
  // process.stdout loads Node's streams, and only an answer that may not fit the pipe needs them.
  if (text.length > SHORT_ANSWER) process.stdout.write(text);
  else if (text) writeSync(1, text);
  if (wake === undefined) return text.length <= SHORT_ANSWER;
  process.stderr.write(wake);
  process.exitCode = 2;
  return false;
}

export async function answer(): Promise<Ending> {
  const ending = { kind: '', isFlushed: false };
  const launch = readLaunch(process.argv);
  const known: Known = {};
  const reply = await run(process.env, launch, known, ending).catch((error: unknown) =>
    replyAfterCrash(error, launch, known),
  );
  ending.isFlushed = send(reply);
  return ending;
}
