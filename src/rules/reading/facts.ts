// What can be told about a hook's code from its text, in whatever language it is written.
// Every pattern is linear, or bounded by a window: the text is a stranger's.
import type { Span } from '../../../base/shell/shell.bundle';
import { firstBashism, type Bashism } from './bashisms';
import { assigns } from './variables';

const LOOK_BACK = 400;
/** Rules look around each exit, so their number is limited. Real hooks stay far below. */
const MAX_EXITS = 500;
const MAX_PARSED_LENGTH = 128 * 1024;

const EXIT = /\b(?:(?:[eE]xit|_exit|SystemExit)(?: {1,4}| ?\( {0,4})|exitCode ?= ?)(\d+\b|["'$\w])/g;
const THROW = /\b(?:throw new|raise) (?!SystemExit)(?=(\w{1,40}\(.{0,200}))/g;
/** Python prints a text that it is given to exit with, and exits 1. */
const EXIT_WITH_TEXT = /^(?:exit|SystemExit)\( {0,4}f?["'].*/;
const REFUSAL =
  /(?<!non-|not |n't |un)\b(?:block(?:ed|ing)\b|(?<!permission )denied|refus(?:ed|ing)|forbidden|prohibited|rejected|disallowed|not (?:allowed|permitted)|dangerous|is protected|protected (?:file|branch|path)|(?:cannot|can't|must not|do not|don't|never) (?:edit|modify|write to|commit|push|delete|touch))/i;
/** Between a key and its value, in JSON, escaped JSON, an object literal or an assignment. */
const IS = String.raw`[\\"'\]]{0,6}\s{0,4}(?::|=>?)\s{0,40}[\\"']{0,6}`;
const pair = (key: string, value: string): RegExp => new RegExp(`\\b${key}${IS}${value}`, 'g');

const PATTERNS = {
  deny: pair('(?:permissionDecision|behavior)', 'deny\\b'),
  ask: pair('permissionDecision', 'ask\\b'),
  block: pair('decision', 'block\\b'),
  unknownDecision: pair('decision(?! ?=)', '(?<=["\'])(allow|deny|ask|continue|proceed|pass|reject)\\\\?["\']'),
  unknownPermission: pair('permissionDecision', '(?<=["\'])(block|blocked|approve|denied|reject|Deny|DENY)\\\\?["\']'),
  halt: pair('continue', '[fF]alse\\b'),
  specificOutput: pair('hookSpecificOutput', '\\{'),
  specificField: pair('(permissionDecision|additionalContext)', '[^=]'),
  eventName: pair('hookEventName', '(\\w{0,40})'),
};
const ENVIRONMENT =
  /(?:\$\{?|\benv\.|\b(?:environ|getenv|Getenv|ENV|env)(?:\.get)?[[(]["'])((?:CLAUDE|CODEX|TOOL)_\w+)/g;
const READS_INPUT = /stdin|\bcat\b|\bjq\b|\bread\b|readFileSync\(0|\binput\(|fileinput/i;
const LOADS_OTHER_CODE =
  /^[ \t]{0,40}(?:source|\.|exec) |\b(?:require\(|from |import\(?) ?["']\.|^[ \t]{0,40}from (?:\.|lib|utils|common|hook|_)|sys\.path|require_relative/m;

export interface Exit extends Span {
  /** Undefined when it is computed. */
  code: number | undefined;
  /** What leads up to it reads like a refusal. */
  refuses: boolean;
  /** It follows a usage message. */
  isUsage: boolean;
}

export interface Mention extends Span {
  value: string;
}

export type Facts = Record<keyof typeof PATTERNS, Mention[]> & {
  source: string;
  /** With blanks in place of its comment lines. */
  text: string;
  exits: Exit[];
  environment: string[];
  readsInput: boolean;
  /** Part of its behaviour lies in files that we don't read. */
  loadsOtherCode: boolean;
  asksForSh: boolean;
  bashism(): Bashism | undefined;
};

/** Most patterns are in few texts, and `matchAll` copies its pattern each time. */
const matchesIn = (text: string, pattern: RegExp): RegExpExecArray[] =>
  text.search(pattern) < 0 ? [] : [...text.matchAll(pattern)];

function exitsIn(text: string): Exit[] {
  let previous = 0;
  // What main() returns is the exit code.
  const pattern = /(exit|SystemExit)\(main\(/.test(text) ? new RegExp(`${EXIT.source}|\\breturn ([12])$`, 'gm') : EXIT;
  return matchesIn(text, pattern).map(({ 0: written, 1: given, 2: returned, index }) => {
    const code = given ?? returned ?? '';
    const before = text.slice(Math.max(previous, index - LOOK_BACK), index);
    previous = index + written.length;
    const end = previous + (written.includes('(') && text[previous] === ')' ? 1 : 0);
    const message = EXIT_WITH_TEXT.exec(text.slice(index, index + LOOK_BACK))?.[0] ?? '';
    const isUsage = /usage/i.test(before + message);
    return {
      start: index,
      end,
      code: /^\d/.test(code) ? Number(code) : message ? 1 : undefined,
      refuses: REFUSAL.test(before + message),
      isUsage,
    };
  });
}

/** An error that nothing catches ends Node and Python with exit code 1. */
function thrownRefusalsIn(text: string): Exit[] {
  const thrown = matchesIn(text, THROW);
  if (thrown.length === 0 || /\b(catch|except)\b|uncaughtException/.test(text)) return [];
  return thrown
    .filter(([, message = '']) => REFUSAL.test(message))
    .map(({ 0: written, index }) => ({
      start: index,
      end: index + written.length - 1,
      code: 1,
      refuses: true,
      isUsage: false,
    }));
}

export function factsOf(source: string): Facts {
  const text = source.replace(/^[ \t]*(?:#|\/\/|\* ).*|"""[^]*?(?:"""|$(?![^]))/gm, (comment) =>
    comment.replace(/./g, ' '),
  );
  const mentions = Object.entries(PATTERNS).map(([name, pattern]) => [
    name,
    matchesIn(text, pattern).map(({ 0: written, 1: value = '', index }) => ({
      start: index,
      end: index + written.length,
      value,
    })),
  ]);
  const names = new Set(matchesIn(text, ENVIRONMENT).map(([, name = '']) => name));
  let bashism: { found: Bashism | undefined } | undefined;
  return {
    ...(Object.fromEntries(mentions) as Record<keyof typeof PATTERNS, Mention[]>),
    source,
    text,
    exits: [...exitsIn(text), ...thrownRefusalsIn(text)].slice(0, MAX_EXITS),
    environment: [...names].slice(0, 20).filter((name) => !assigns(text, name)),
    readsInput: READS_INPUT.test(text),
    loadsOtherCode: LOADS_OTHER_CODE.test(text),
    asksForSh: /^#! ?(\/usr)?\/bin\/(env )?sh\s/.test(source),
    // A script that looks for bash starts itself again under it.
    bashism: () =>
      (bashism ??= {
        found:
          source.length > MAX_PARSED_LENGTH || /BASH_VERSION|exec bash/.test(text) ? undefined : firstBashism(source),
      }).found,
  };
}
