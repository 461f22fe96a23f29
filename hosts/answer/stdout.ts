import { isRecord } from '../../base/json';

export type JsonObject = Record<string, unknown>;

export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

const EXCERPT_LENGTH = 200;

/** The first line of some output, short enough to sit inside a sentence. */
export function excerpt(text: string): string {
  const line = text.trim().split(/\r?\n/, 1)[0] ?? '';
  return `"${line.length > EXCERPT_LENGTH ? `${line.slice(0, EXCERPT_LENGTH)}…` : line}"`;
}

const ANSWER_KEY =
  /\{\s*"(?:hookSpecificOutput|permissionDecision|additionalContext|decision|reason|continue|stopReason|systemMessage|suppressOutput)"/;

/** Whether output holds something that was probably meant as an answer. */
export const resemblesAnswer = (stdout: string): boolean => ANSWER_KEY.test(stdout);

/** Finds an answer that would have counted if nothing else had been printed. */
export function findBuriedAnswer(stdout: string): { summary: string; note: string } | undefined {
  const end = stdout.lastIndexOf('}') + 1;
  const start = [stdout.indexOf('{'), stdout.search(ANSWER_KEY)].find(
    (offset) => offset >= 0 && parseObject(stdout.slice(offset, end)),
  );
  if (start === undefined || !resemblesAnswer(stdout)) return undefined;
  const [before, after] = [stdout.slice(0, start), stdout.slice(end)];
  if (before.trim()) {
    return {
      summary: 'Ignored: text comes before the JSON',
      note: `The JSON has no effect, because text comes before it: ${excerpt(before)}. A shell profile that prints something is the usual source, or a debugging line. Stdout must hold the JSON alone; send the rest to stderr.`,
    };
  }
  if (!after.trim()) return undefined;
  return {
    summary: 'Ignored: text comes after the JSON',
    note: `The JSON has no effect, because text comes after it: ${excerpt(after)}. Stdout must hold the JSON alone; send the rest to stderr.`,
  };
}
