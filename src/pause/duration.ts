const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const PART = /(\d+(?:\.\d+)?) *(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:rs?|ours?)?|d(?:ays?)?) */gy;
const LONGEST_MS = 365 * 86_400_000;

export const DURATION_FORMAT = 'a time of up to a year, such as 30m, 2h, 1h30m or 1d';

/** Milliseconds, or undefined when the text is no such time. */
export function parseDuration(text: string): number | undefined {
  const wanted = text.trim().toLowerCase();
  const parts = [...wanted.matchAll(PART)];
  if (parts.map(([part]) => part).join('') !== wanted) return undefined;
  const total = parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (UNIT_MS[unit.charAt(0)] ?? 0), 0);
  return total > 0 && total <= LONGEST_MS ? total : undefined;
}
