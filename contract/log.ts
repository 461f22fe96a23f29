import * as z from 'zod/mini';
import { HOST_IDS } from './places';
import type { StateStore } from './state-store';
import { MEGABYTE } from '../base/text-file';

export const LOG_FOLDER = 'log';
export const CURRENT_LOG = 'events.jsonl';
export const LOG_FILE_BYTES = 8 * MEGABYTE;
export const LOG_ARCHIVES = 5;

const text = (): z.ZodMiniOptional<z.ZodMiniString<string>> => z.optional(z.string());

/** One line of the log: one run of the runtime. A function, so that a run, which only writes, never builds it. */
// oxlint-disable-next-line typescript/explicit-function-return-type -- the record's type is inferred from this schema
export const logRecordSchema = () =>
  z.object({
    version: z.literal(1),
    /** When the process started, in epoch milliseconds, and how long it ran. */
    time: z.number(),
    ms: z.number(),
    host: z.enum(HOST_IDS),
    scope: z.string(),
    /** The agent did not wait for this run. */
    async: z.optional(z.boolean()),
    session: z.string(),
    event: z.string(),
    cause: text(),
    /** A prompt that no person typed, or a Stop that a hook had already blocked: the same turn goes on. */
    continues: z.optional(z.boolean()),
    agentId: text(),
    agentType: text(),
    tool: text(),
    toolUseId: text(),
    /** The command's first line with secrets masked, or the files that the call names. */
    summary: text(),
    /** The host's transcript. Left out on tool events. */
    transcript: text(),
    decisions: z.array(
      z.object({
        feature: z.string(),
        /** deny, ask, block, wake, output, context, message, skipped, failed, or a feature's own word. */
        decision: z.string(),
        rule: text(),
        detail: text(),
        metrics: z.optional(z.record(z.string(), z.number())),
        ms: z.number(),
      }),
    ),
    /** Only with the `payloads` option of `trace`. */
    payload: z.optional(z.record(z.string(), z.unknown())),
  });

export type LogRecord = z.infer<ReturnType<typeof logRecordSchema>>;

/** Rotated log files, oldest first. */
export function logArchives(log: StateStore): string[] {
  return log
    .names()
    .filter((name) => /^events-\d+-\d+\.jsonl$/.test(name))
    .sort();
}

export function appendToLog(state: StateStore, record: Omit<LogRecord, 'version'>): void {
  const log = state.child(LOG_FOLDER);
  if (log.append(CURRENT_LOG, record) < LOG_FILE_BYTES) return;
  // A name of its own, so that two hooks rotating at once overwrite nothing.
  log.rename(CURRENT_LOG, `events-${Date.now()}-${process.pid}.jsonl`);
  log.remove(...logArchives(log).slice(0, -LOG_ARCHIVES));
}
