// How the tool calls of past sessions are read back from a host's transcripts, to be played to a hook.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { unlessMissing } from '../../base/errors';
import type { Places } from '../../contract/places';
import type { JsonObject } from '../answer/stdout';

/** One tool call, as one event announced it. */
export interface PastCall {
  id: string;
  tool: string;
  /** Epoch milliseconds. */
  at: number | undefined;
  /** The payload's other fields that the transcript holds. */
  fields: JsonObject;
}

export interface PastCalls {
  /** The events whose payloads a transcript holds. */
  events: readonly string[];
  /** Those that may be the project's, subagents' included. */
  transcripts(places: Places): string[];
  /** In order, and none from a transcript that turns out to be another project's. It passes over what it doesn't understand. */
  read(lines: AsyncIterable<string>, wanted: { file: string; event: string; places: Places }): AsyncIterable<PastCall>;
}

export function transcriptsBelow(folder: string): string[] {
  const names = unlessMissing(() => readdirSync(folder, { recursive: true, encoding: 'utf8' })) ?? [];
  return names.filter((name) => name.endsWith('.jsonl')).map((name) => join(folder, name));
}

export const timeOf = ({ timestamp }: JsonObject): number | undefined => Date.parse(String(timestamp)) || undefined;
