// The options with which `explain` and `run` are told about an event.
import { inputFieldOf, toolIn } from '../../hosts/behaviour/samples';
import { isUtf8 } from 'node:buffer';
import { statSync } from 'node:fs';
import { unlessMissing, UserError } from '../../base/errors';
import { HOST_IDS, type HostId } from '../../contract/places';
import { MEGABYTE, readText } from '../../base/text-file';
import type { JsonObject } from '../../hosts/answer/stdout';
import { explain, type Explanation } from '../debug/explain';
import { askTrust, loadInstalledInventory } from '../debug/host-program';
import { including } from '../debug/loose-file';
import { sampleExample, type Example } from '../debug/examples';
import { eventIn, hostOf, MAX_PAYLOAD_BYTES, occurrenceOf, parseJsonObject, requireEvent } from '../debug/occurrence';
import { samplePayload } from '../debug/samples';
import { allHosts, hosts } from '../../hosts/hosts';
import { loadInventory, type Hook } from '../manifests/inventory';
import { absolutePath, displayPath, isInside } from '../../base/paths';
import { UsageError, type Invocation, type Option } from './command';
import { namedHost, placesAsked } from './host-option';

export const eventOptions: Record<string, Option> = {
  payload: { type: 'string', value: 'FILE', help: "The event's JSON, as a hook receives it; - reads stdin" },
  event: { type: 'string', value: 'NAME', help: 'Use a sample of this event instead of a payload' },
  tool: { type: 'string', value: 'NAME', help: "The sample's tool (default: the host's shell)" },
  input: { type: 'string', value: 'JSON', help: "The sample's tool_input" },
  host: {
    type: 'string',
    choices: HOST_IDS,
    help: 'The host that sends it (default: told from the payload and the hooks)',
  },
  'started-in': { type: 'string', value: 'FOLDER', help: 'Where the session started (default: here)' },
  file: { type: 'string', value: 'FILE', help: "Only this file's hooks, even if no host loads it yet" },
  ...Object.fromEntries(
    allHosts
      .filter(({ trust }) => trust)
      .map(({ id, name }) => [
        `ask-${id}`,
        { type: 'boolean', help: `Start ${name} to learn which of its hooks are trusted` },
      ]),
  ),
};

async function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_PAYLOAD_BYTES) throw new UserError(`The payload is larger than ${MAX_PAYLOAD_BYTES / MEGABYTE} MB.`);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  if (!isUtf8(bytes)) throw new UserError('The payload is not UTF-8 text; it may be UTF-16. Send it as UTF-8.');
  return new TextDecoder().decode(bytes);
}

interface Described {
  payload: JsonObject;
  /** Names the payload in messages. */
  origin: string;
  host: HostId;
  /** Set when the user has not said what the tool call does. */
  madeUp?: Example;
}

/** `hooks` are those in question, which tell the host where nothing else does. */
async function describedEvent(invocation: Invocation, hooks: readonly Hook[]): Promise<Described> {
  const { cwd } = invocation;
  const [file, event, tool, input] = ['payload', 'event', 'tool', 'input'].map((option) => invocation.text(option));
  const named = namedHost(invocation);
  if (file !== undefined && (event ?? tool ?? input) === undefined) {
    const origin = file === '-' ? 'The payload' : file;
    const json = file === '-' ? await readStdin() : readText(absolutePath(cwd, file), MAX_PAYLOAD_BYTES);
    if (json === undefined) throw new UserError(`${file} does not exist. Name a JSON file that holds a hook's input.`);
    const payload = parseJsonObject(json, origin);
    return { payload, origin, host: named ?? hostOf(payload, eventIn(payload) ?? '', hooks) };
  }
  if (file !== undefined || event === undefined) {
    throw new UsageError('Give either --payload FILE, or --event NAME with an optional --tool and --input.');
  }
  const host = named ?? hostOf({ tool_name: tool }, event, hooks);
  requireEvent(host, event, '--event');
  const sample = samplePayload(host, event, cwd, tool);
  const fields = input === undefined ? undefined : parseJsonObject(input, '--input');
  // An event for one kind of tool has the call's input at its top level.
  const isFlat = hosts[host].porting?.variants?.[event]?.tool && !(inputFieldOf(sample) in sample);
  const given = isFlat ? fields : fields && { [inputFieldOf(sample)]: fields };
  const madeUp = input === undefined && toolIn(sample) ? sampleExample(sample, cwd) : undefined;
  return { payload: { ...sample, ...given }, origin: '--event', host, madeUp };
}

/** How to get at the hooks that the user probably meant. */
function hints({ occurrence, hooks }: Explanation, inQuestion: readonly Hook[], cwd: string): string[] {
  const { host, event } = occurrence;
  const unloaded = hooks
    .filter(
      ({ hook, unrelated }) => !unrelated && hook.inactivity === 'plugin-disabled' && isInside(cwd, hook.source.file),
    )
    .map(({ hook }) => `To try the plugin without enabling it, add --file ${displayPath(hook.source.file, cwd)}.`);
  const elsewhere = hooks.every(({ unrelated }) => unrelated)
    ? inQuestion.filter((hook) => hook.source.host !== host && hook.event === event)
    : [];
  const others = elsewhere.map(
    ({ source }) => `For ${hosts[source.host].name}'s ${event} hooks, add --host ${source.host}.`,
  );
  return [...new Set([...unloaded, ...others])];
}

export async function explainInvocation(invocation: Invocation): Promise<Explanation> {
  const { cwd, env } = invocation;
  const [file, startedIn] = ['file', 'started-in'].map((option) => {
    const path = invocation.text(option);
    return path === undefined ? undefined : absolutePath(cwd, path);
  });
  if (startedIn && !unlessMissing(() => statSync(startedIn))?.isDirectory()) {
    throw new UserError(`--started-in: ${startedIn} is not a folder. Name the one where the session started.`);
  }
  const isInQuestion = ({ source }: Pick<Hook, 'source'>): boolean => !file || source.file === file;
  const loaded = await loadInstalledInventory(placesAsked(invocation), env);
  const here = file ? including(loaded, file) : loaded;
  const inQuestion = here.hooks.filter(isInQuestion);
  const { payload, origin, host, madeUp } = await describedEvent(invocation, inQuestion);
  const occurrence = { ...occurrenceOf(payload, origin, here, { host, startedIn }), origin: madeUp?.origin };

  const places = { ...here.places, project: occurrence.startedIn };
  const asks = hosts[host].trust && invocation.flag(`ask-${host}`);
  const trustOf = asks ? await askTrust(host, places, env) : undefined;
  if (asks && !trustOf)
    throw new UserError(`${hosts[host].name} is not on PATH. Install it, or leave out --ask-${host}.`);
  // Only a project's own files depend on where the session started.
  const isProjects = loaded.manifests.some((manifest) => isInQuestion(manifest) && !manifest.source.plugin);
  const inventory =
    file && !isProjects && places.project !== cwd
      ? including(loadInventory(places, undefined, loaded.hostVersions), file)
      : here;
  const whole = explain(occurrence, inventory, trustOf);
  const explanation = { ...whole, hooks: whole.hooks.filter(({ hook }) => isInQuestion(hook)) };
  return { ...explanation, notes: [...explanation.notes, ...hints(explanation, inQuestion, cwd)] };
}
