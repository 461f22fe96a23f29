// Hands each way out of a script to the host's own answer reader.
import { onceFor } from '../../base/memo';
import { interpretPartialAnswer, UNKNOWN, type Effect, type PartialVerdict } from '../../hosts/answer/partial';
import type { Answerer, AnswerRules } from '../../hosts/answer/verdict';
import { placeOfText, textAt, type Place } from './source';
import type { Ending, Print, Summary } from './summary';
import { breakersIn, partsOf, placeOf, stringOf, type Value } from './values';

const MAX_DEPTH = 5;
const MAX_ITEMS = 40;
const OPEN_INPUT = new RegExp(`"${UNKNOWN}":|"updatedInput"\\s*:\\s*"?${UNKNOWN}`);

/** A way out, with what the host makes of it. */
export interface Answer extends PartialVerdict {
  ending: Ending;
  /** With `UNKNOWN` for each part that is not known. */
  stdout: string;
  stderr: string;
}

export type Ability = Effect | 'observe' | 'unknown';

const isOutput = ({ value }: Print): boolean => value.kind === 'unknown' && value.isOutput === true;

function asText(value: Value, depth = 0): string {
  if (value.kind === 'text') return value.parts.map((part) => asText(part, depth)).join('');
  if (value.kind === 'json') return JSON.stringify(asData(value.of, depth + 1)) ?? 'null';
  if (value.kind === 'unknown' && value.file?.isProse) return '…'.repeat(value.file.length);
  return value.kind === 'known' ? (stringOf(value) ?? '') : UNKNOWN;
}

function asData(value: Value, depth: number): unknown {
  if (depth > MAX_DEPTH) return UNKNOWN;
  if (value.kind === 'known') return value.value;
  if (value.kind === 'list') return value.items.slice(0, MAX_ITEMS).map((item) => asData(item, depth + 1));
  if (value.kind !== 'object') return asText(value, depth);
  const members = [...value.members].slice(0, MAX_ITEMS).map(([key, member]) => [key, asData(member.value, depth + 1)]);
  return Object.fromEntries(value.rest ? [...members, [UNKNOWN, UNKNOWN]] : members);
}

/** What the script prints itself. A program that it starts before or after that is taken to be silent. */
export function ownPrints(prints: readonly Print[]): Print[] {
  const isOwn = (print: Print): boolean => !isOutput(print) && stringOf(print.value)?.trim() !== '';
  return prints.slice(prints.findIndex(isOwn), prints.findLastIndex(isOwn) + 1);
}

export const printedText = (prints: readonly Print[]): string => prints.map(({ value }) => asText(value)).join('');

export function answersOf({ endings }: Summary, rules: AnswerRules, hook: Answerer): Answer[] {
  const verdicts = new Map<string, PartialVerdict>();
  return endings.map((ending) => {
    const [stdout = '', stderr = ''] = [ending.stdout, ending.stderr].map((prints) => {
      const own = ownPrints(prints);
      return printedText(own.length > 0 ? own : prints.filter(isOutput).slice(0, 1));
    });
    // An input that is copied from the call has all that the tool needs.
    const isInputKnown = !OPEN_INPUT.test(stdout);
    const key = [ending.code, ending.tool, stdout, stderr].join('\0');
    const verdict =
      verdicts.get(key) ??
      interpretPartialAnswer(
        rules,
        { ...hook, tool: isInputKnown ? (ending.tool ?? hook.tool) : undefined },
        { exitCode: ending.code ?? UNKNOWN, stdout, stderr },
      );
    verdicts.set(key, verdict);
    return { ...verdict, ending, stdout, stderr };
  });
}

/** Where a key of the answer is written, and where its value is if that is spelled out. */
export function memberIn({ stdout }: Ending, key: string): { key: Place; value: Place | undefined } | undefined {
  const within = (value: Value, depth: number): ReturnType<typeof memberIn> => {
    if (depth > MAX_DEPTH) return undefined;
    if (value.kind === 'json') return within(value.of, depth + 1);
    if (value.kind === 'known') {
      const [, written] = stringOf(value)?.split(`"${key}"`, 2) ?? [];
      if (written === undefined || !value.at) return undefined;
      const at = placeOfText(value.at, key);
      const [, word] = /^\s*:\s*"(\w+)"/.exec(written) ?? [];
      return { key: at, value: word ? placeOfText({ ...value.at, start: at.end }, word) : undefined };
    }
    const inner =
      value.kind === 'object'
        ? [...value.members.values()].map((member) => member.value)
        : value.kind === 'text'
          ? value.parts
          : [];
    const own = value.kind === 'object' ? value.members.get(key) : undefined;
    const at = own?.at ?? placeOf(own?.value);
    if (at) return { key: at, value: placeOf(own?.value) };
    return inner
      .slice(0, MAX_ITEMS)
      .map((part) => within(part, depth + 1))
      .find(Boolean);
  };
  return stdout.map(({ value }) => within(value, 0)).find(Boolean);
}

export const placeOfKey = (ending: Ending, key: string): Place | undefined => memberIn(ending, key)?.key;

/** Where a key's value is chosen: at the key, unless the value is spelled out on another line. */
export function placeOfChoice(ending: Ending, name: string): Place | undefined {
  const { key, value } = memberIn(ending, name) ?? {};
  if (!key || !value || value.end <= value.start) return key;
  const between = textAt({ ...key, start: Math.min(key.start, value.start), end: Math.max(key.start, value.start) });
  return value.source === key.source && !between.includes('\n') ? key : value;
}

/** Where the first file that goes into the answer is read. */
export function placeOfFile({ stdout }: Ending): Place | undefined {
  const within = (value: Value, depth: number): Place[] => {
    if (value.kind === 'unknown') return value.file ? [value.file.at] : [];
    const inner =
      value.kind === 'object'
        ? [...value.members.values()].map((member) => member.value)
        : value.kind === 'json'
          ? [value.of]
          : value.kind === 'text'
            ? value.parts
            : [];
    return depth > MAX_DEPTH ? [] : inner.slice(0, MAX_ITEMS).flatMap((part) => within(part, depth + 1));
  };
  return stdout.flatMap(({ value }) => within(value, 0))[0];
}

/** Where text that may hold quotes is put between the quotes of a JSON string. */
export const unescapedIn = onceFor(({ stdout }: Ending): Place | undefined => {
  let written = '';
  for (const { value, at } of ownPrints(stdout)) {
    let before: Place | undefined;
    for (const part of partsOf(value)) {
      const isInString = (): boolean => written.replace(/\\./g, '').split('"').length % 2 === 0;
      if (/^\s*\{\s*"/.test(written) && breakersIn(part) && isInString()) {
        const key = /"(\w+)"\s*:\s*"[^"]*$/.exec(written.slice(-2000))?.[1] ?? '';
        return placeOfText(before ?? at, key);
      }
      written += stringOf(part) ?? '';
      before = (part.kind === 'known' && part.at) || before;
    }
  }
  return undefined;
});

/** What a hook can do. `unknown` comes last, when it may do more than was found. */
export function abilitiesOf(summary: Summary, answers: readonly Answer[]): Ability[] {
  const isGuess = ({ ending }: Answer): boolean => ending.code === undefined;
  const found = new Set(answers.flatMap((answer) => (isGuess(answer) ? [] : answer.effects)));
  const abilities = (['block', 'ask', 'approve', 'rewrite', 'context'] as const).filter((effect) => found.has(effect));
  const isKnown =
    summary.isComplete &&
    answers.every(
      (answer) =>
        (answer.certain || (OPEN_INPUT.test(answer.stdout) && answer.effects.includes('rewrite'))) &&
        !(isGuess(answer) && answer.effects.length > 0),
    );
  return !isKnown ? [...abilities, 'unknown'] : abilities.length > 0 ? abilities : ['observe'];
}
