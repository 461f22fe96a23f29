/** `1 hook`, `2 hooks`. */
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export const CODEX_TRUST_STEP = 'Codex skips new or changed hooks until they are trusted in /hooks.';
