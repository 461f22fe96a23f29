// An answer that was read from a script's source, and so is known only in part. The host's own rules judge several ways of
// completing it, and a fault counts only if all of them have it.
import { isRecord } from '../../base/json';
import { interpretAnswer } from './interpret';
import { parseObject } from './stdout';
import type { Answerer, AnswerRules, Fault, Verdict } from './verdict';

/** Stands for any text, also an empty one. In JSON it may be a whole value, or a key for any further fields. */
export const UNKNOWN = '\uFFFF';

export interface PartialAnswer {
  exitCode: number | typeof UNKNOWN;
  stdout: string;
  stderr: string;
}

export type Effect = 'block' | 'ask' | 'approve' | 'rewrite' | 'context';

export interface PartialVerdict {
  /** Those that it has however it is completed. */
  faults: Fault[];
  /** What it may do. */
  effects: Effect[];
  /** False when it may do more than `effects` says. */
  certain: boolean;
}

const SOME_TEXT = '…';
const SAMPLES = { string: [SOME_TEXT], boolean: [true, false], array: [[]], object: [{}] };
const STRING_OR_UNKNOWNS = /"(?:[^"\\]|\\.)*"|\uFFFF+/gs;
const MAX_COMPLETIONS = 32;
const MAX_DEPTH = 4;

const filled = (text: string): string => text.replaceAll(UNKNOWN, SOME_TEXT);
const texts = (text: string): string[] => [...new Set([filled(text), text.replaceAll(UNKNOWN, '')])];

interface Completions {
  stdouts: string[];
  /** It may have fields that none of them has. */
  open: boolean;
}

function completionsOf(rules: AnswerRules, event: string, stdout: string): Completions {
  if (!stdout.includes(UNKNOWN)) return { stdouts: [stdout], open: false };
  const json = parseObject(
    stdout.replace(STRING_OR_UNKNOWNS, (token) => (token.startsWith('"') ? token : `"${UNKNOWN}"`)),
  );
  if (!json) {
    const open = /^\s*[{\uFFFF]/.test(stdout);
    return { stdouts: open ? [SOME_TEXT, ''] : [filled(stdout)], open };
  }

  let open = false;
  const valuesOf = (value: unknown, key: string, depth: number): unknown[] => {
    if (isRecord(value) && depth < MAX_DEPTH) {
      const known = Object.entries(value).filter(([name]) => !name.includes(UNKNOWN));
      open ||= known.length < Object.keys(value).length;
      return known.reduce<object[]>(
        (objects, [name, inner]) => {
          // A tool's input has names of its own, whatever an answer means by them.
          const values = valuesOf(inner, /Input$|_input$|Args$/.test(key) ? '' : name, depth + 1);
          return objects
            .flatMap((object) => values.map((one) => ({ ...object, [name]: one })))
            .slice(0, MAX_COMPLETIONS);
        },
        [{}],
      );
    }
    if (typeof value !== 'string' || !value.includes(UNKNOWN)) return [value];
    if (key === 'hookEventName') return [event];
    const fields = depth === 1 ? rules.topLevel : rules.specific;
    const expected = (Object.hasOwn(fields, key) && fields[key]) || 'string';
    open ||= expected === 'object';
    if (expected === 'string') return [filled(value)];
    return typeof expected === 'string' ? SAMPLES[expected] : [...expected];
  };
  const stdouts = valuesOf(json, '', 0).map((value) => JSON.stringify(value));
  return { stdouts, open };
}

function effectsOf({ outcome, approves, updatedInput, toModel }: Verdict): Effect[] {
  const has = {
    block: outcome === 'blocked',
    ask: outcome === 'ask',
    approve: approves,
    rewrite: updatedInput,
    context: outcome !== 'blocked' && toModel.length > 0,
  };
  return (Object.keys(has) as Effect[]).filter((effect) => has[effect]);
}

export function interpretPartialAnswer(rules: AnswerRules, hook: Answerer, answer: PartialAnswer): PartialVerdict {
  const { stdouts, open } = completionsOf(rules, hook.event, answer.stdout);
  const exitCodes = answer.exitCode === UNKNOWN ? [0, 1, 2] : [answer.exitCode];
  const verdicts = exitCodes.flatMap((exitCode) =>
    stdouts.flatMap((stdout) =>
      texts(answer.stderr).map((stderr) => interpretAnswer(rules, hook, { exitCode, stdout, stderr })),
    ),
  );
  const isCertain = ({ kind, field }: Fault): boolean =>
    !(open && (kind === 'missing-field' || kind === 'no-result')) &&
    verdicts.every(({ faults }) => faults.some((other) => other.kind === kind && other.field === field));
  // A block that comes of a failure is an accident, or follows from what is not known.
  const meant = verdicts.filter(({ health }) => health !== 'failed');
  return {
    faults: verdicts[0]?.faults.filter(isCertain) ?? [],
    effects: [...new Set(meant.flatMap(effectsOf))],
    certain: !open,
  };
}
