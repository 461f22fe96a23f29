// The options with which `explain` and `run` are told about an event.
import { resolve } from 'node:path';
import { UserError } from '../../hooks-runtime/contract/errors';
import { HOST_IDS, placesOf } from '../../hooks-runtime/contract/places';
import { MEGABYTE, readText } from '../../hooks-runtime/contract/text-file';
import type { JsonObject } from '../debug/answer/stdout';
import { listCodexHooks } from '../debug/codex-trust';
import { explain, type Explanation } from '../debug/explain';
import { including } from '../debug/loose-file';
import { MAX_PAYLOAD_BYTES, occurrenceOf, parseJsonObject } from '../debug/occurrence';
import { samplePayload } from '../debug/samples';
import { loadInventory } from '../manifests/inventory';
import { UsageError, type Invocation, type Option } from './command';

export const eventOptions: Record<string, Option> = {
  payload: { type: 'string', value: 'FILE', help: "The event's JSON, as a hook receives it; - reads stdin" },
  event: { type: 'string', value: 'NAME', help: 'Use a sample of this event instead of a payload' },
  tool: { type: 'string', value: 'NAME', help: "The sample's tool (default: Bash)" },
  input: { type: 'string', value: 'JSON', help: "The sample's tool_input" },
  host: { type: 'string', choices: HOST_IDS, help: 'The host that sends it (default: told from the payload)' },
  'started-in': { type: 'string', value: 'FOLDER', help: 'Where the session started (default: here)' },
  file: { type: 'string', value: 'FILE', help: "Only this file's hooks, even if no host loads it yet" },
  'ask-codex': { type: 'boolean', help: 'Start Codex to learn which of its hooks are trusted' },
};

async function readStdin(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_PAYLOAD_BYTES) throw new UserError(`The payload is larger than ${MAX_PAYLOAD_BYTES / MEGABYTE} MB.`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

async function payloadOf(invocation: Invocation): Promise<{ payload: JsonObject; origin: string }> {
  const { cwd } = invocation;
  const [file, event, tool, input] = ['payload', 'event', 'tool', 'input'].map((option) => invocation.text(option));
  if (file !== undefined && (event ?? tool ?? input) === undefined) {
    const origin = file === '-' ? 'The payload' : file;
    const json = file === '-' ? await readStdin() : readText(resolve(cwd, file), MAX_PAYLOAD_BYTES);
    if (json === undefined) throw new UserError(`${file} does not exist. Name a JSON file that holds a hook's input.`);
    return { payload: parseJsonObject(json, origin), origin };
  }
  if (file !== undefined || event === undefined) {
    throw new UsageError('Give either --payload FILE, or --event NAME with an optional --tool and --input.');
  }
  const sample = samplePayload(invocation.text('host') === 'codex' ? 'codex' : 'claude', event, cwd, tool);
  const given = input === undefined ? {} : { tool_input: parseJsonObject(input, '--input') };
  return { payload: { ...sample, ...given }, origin: '--event' };
}

export async function explainInvocation(invocation: Invocation): Promise<Explanation> {
  const { cwd, env } = invocation;
  const [file, startedIn] = ['file', 'started-in'].map((option) => {
    const path = invocation.text(option);
    return path === undefined ? undefined : resolve(cwd, path);
  });
  const { payload, origin } = await payloadOf(invocation);
  const loaded = loadInventory(placesOf(cwd, env));
  const inventory = file ? including(loaded, file) : loaded;
  const host = HOST_IDS.find((id) => id === invocation.text('host'));
  const occurrence = occurrenceOf(payload, origin, inventory, { host, startedIn });
  const asks = invocation.flag('ask-codex') && occurrence.host === 'codex';
  const listing = asks ? await listCodexHooks({ ...inventory.places, project: occurrence.startedIn }, env) : undefined;
  if (asks && !listing) throw new UserError('Codex is not on PATH. Install it, or leave out --ask-codex.');
  const explanation = explain(occurrence, inventory, listing);
  return { ...explanation, hooks: explanation.hooks.filter(({ hook }) => !file || hook.source.file === file) };
}
