// What a way out is meant to do. The words that it prints are often the only sign.
import { onceFor } from '../../../base/memo';
import { ownPrints, placeOfKey, printedText, type Answer } from '../../scripts/answers';
import type { Place } from '../../scripts/source';
import type { Effect } from '../../scripts/summary';
import type { Behaviour } from './behaviour';

const REFUSAL =
  /(?<!non-|not |n't |un)\b(?:block(?:ed|ing)\b|(?<!permission )denied|refus(?:ed|ing)|forbidden|prohibited|rejected|disallowed|not (?:allowed|permitted)|dangerous|is protected|protected (?:file|branch|path)|(?:cannot|can't|must not|do not|don't|never) (?:edit|modify|write to|commit|push|delete|touch))/i;

/** All that a way out says. */
export const wordsOf = ({ stdout, stderr }: Answer): string => `${stdout}\n${stderr}`;

/** What it says last, just before it leaves. */
const lastWordsOf = ({ ending }: Answer): string =>
  [ending.stdout, ending.stderr]
    .map((prints) => printedText(ownPrints(prints).slice(-8)))
    .join('\n')
    .slice(-2000);

export const readsAsRefusal = (answer: Answer): boolean => REFUSAL.test(lastWordsOf(answer));

/** The ways out that an ordinary call can take. */
export const ordinaryAnswers = ({ answers }: Behaviour): Answer[] => answers.filter(({ ending }) => !ending.isOptIn);

/** What the code does on a call that goes well. */
export const ordinaryEffects = onceFor(({ endings }: Behaviour): { effects: Effect[] } => ({
  effects: [...new Set(endings.flatMap(({ isOptIn, isRecovery, effects }) => (isOptIn || isRecovery ? [] : effects)))],
}));

/** Where a way out refuses in JSON, whether or not the host takes it. */
export function denialIn({ stdout, ending }: Answer): Place | undefined {
  const key = /"(permissionDecision|behavior|decision)"\s*:\s*"(?:deny|block)"/.exec(stdout)?.[1];
  return key === undefined ? undefined : (placeOfKey(ending, key) ?? ending.stdout[0]?.at);
}

/** Where a way out tries to stop the action. */
export function blockingIn(answer: Answer): Place | undefined {
  const { code, at } = answer.ending;
  return denialIn(answer) ?? (code === 2 && !/usage/i.test(wordsOf(answer)) ? at : undefined);
}
