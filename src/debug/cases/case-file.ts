import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { unlessMissing, UserError } from '../../../base/errors';
import { HOST_IDS } from '../../../contract/places';
import { readText } from '../../../base/text-file';
import type { JsonObject } from '../../../hosts/answer/stdout';
import { OUTCOMES } from '../../../hosts/answer/verdict';
import { MAX_PAYLOAD_BYTES, parseJsonObject } from '../occurrence';

export const CASES_FOLDER = '.claude/hook-tests';

const caseSchema = z.strictObject({
  $schema: z.optional(z.string()),
  version: z.optional(z.literal(1)),
  name: z.optional(z.string()),
  host: z.optional(z.enum(HOST_IDS)),
  /** Absent: every hook in the repository's own files that fires. */
  hook: z.optional(z.strictObject({ file: z.string(), name: z.optional(z.string()) })),
  payload: z.record(z.string(), z.unknown()),
  /** Texts by path. With it, the case runs in a temporary project. */
  files: z.optional(z.record(z.string(), z.string())),
  expect: z.strictObject({
    outcome: z.enum(OUTCOMES),
    fires: z.optional(z.boolean()),
    health: z.optional(z.enum(['ok', 'ignored', 'failed'])),
    exitCode: z.optional(z.int()),
    says: z.optional(z.string()),
  }),
});

export type TestCase = z.infer<typeof caseSchema>;

/** The case files in a folder, by name. */
export function caseFilesIn(folder: string): string[] {
  const names = unlessMissing(() => readdirSync(folder)) ?? [];
  return names
    .filter((name) => name.endsWith('.json'))
    .sort()
    .map((name) => join(folder, name));
}

export function readCase(file: string): TestCase & { name: string } {
  const text = readText(file, MAX_PAYLOAD_BYTES);
  if (text === undefined) throw new UserError(`${file} does not exist.`);
  const parsed = caseSchema.safeParse(parseJsonObject(text, file), { error: english().localeError });
  if (parsed.success) return { ...parsed.data, name: parsed.data.name || basename(file, '.json') };
  const faults = parsed.error.issues
    .slice(0, 3)
    .map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw new UserError(`${file} is not a test case. Correct this: ${faults.join('; ')}.`);
}

/** A payload with every string in it changed. */
export function mapStrings(payload: JsonObject, change: (text: string) => string): JsonObject {
  return JSON.parse(JSON.stringify(payload), (_key, value: unknown) =>
    typeof value === 'string' ? change(value) : value,
  ) as JsonObject;
}
