import { distance } from 'fastest-levenshtein';

const squeezed = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');
const sortedLetters = (name: string): string => name.split('').sort().join('');

function slipsBetween(typed: string, right: string): number {
  const edits = distance(typed, right);
  // Two swapped letters are one slip.
  return edits === 2 && sortedLetters(typed) === sortedLetters(right) ? 1 : edits;
}

/** The known name that a word is most likely a slip for: another case or separator, or a letter or two off. */
export function nearMiss(word: string, known: readonly string[]): string | undefined {
  const typed = squeezed(word);
  if (typed.length < 2 || typed.length > 60) return undefined;
  let best: { name: string; cost: number } | undefined;
  for (const name of known) {
    const right = squeezed(name);
    const cost = slipsBetween(typed, right);
    const allowed = right.length < 4 ? 0 : right.length < 9 ? 1 : 2;
    if (cost <= allowed && cost < (best?.cost ?? Infinity)) best = { name, cost };
  }
  return best?.name;
}

/** Whether two names differ only in case and separators, so that there is no doubt which was meant. */
export const isRespelling = (word: string, name: string): boolean => squeezed(word) === squeezed(name);

/** Whether a word is a name but for its case, its separators and at most one letter. */
export const isWithinOneSlip = (word: string, name: string): boolean =>
  slipsBetween(squeezed(word), squeezed(name)) <= 1;
