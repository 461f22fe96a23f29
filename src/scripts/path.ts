// One path through a hook's code. The languages run as plain interpreters, and ask here whenever a value is unknown.
import { textsMatching } from '../../base/bounded-regex';
import { Memo } from '../../base/memo';
import { keyOf, type Place } from './source';
import type { Circumstances, Effect, EffectOf, Print, Setting } from './summary';
import { causeOf, derived, HOLE, isFromPayload, known, partsOf, sketchOf, stringOf } from './values';
import type { Scalar, Unknown, Value } from './values';

const MAX_COST = 1_000_000;
/** Cost is counted in expressions. A statement or a call takes about as long as this many. */
const STEP_COST = 8;

/** Thrown when a path is too long or too deep to follow. */
export class PathAbandoned {}

export interface Branch {
  /** Names the test in the code, for all paths alike. */
  site: string;
  /** The call of the function that it lies in. A helper's branches count anew for each caller. */
  caller: number;
  /** The way that it goes in an ordinary call. */
  usual: boolean;
  /** The other way is an error or an opt-in, which is followed but never preferred. */
  isRare: boolean;
}

/** What all paths through one hook share. */
export interface Exploration {
  setting: Setting;
  effects: Map<string, Effect>;
  /** A branch is described only when its way is still open. */
  choose(describe: () => Branch): boolean;
}

/** What a path has taken for granted about an unknown value, so that it never contradicts itself. */
interface Assumption {
  isTruthy?: boolean;
  is?: Scalar;
  outcomes: Map<string, boolean>;
}

const isEmpty = (value: Scalar): boolean => (value ?? '') === '';

export class Path {
  readonly effects: Effect[] = [];
  readonly circumstances: Circumstances = {
    hasMatched: false,
    followsPayload: false,
    isRecovery: false,
    isOptIn: false,
    isOpaque: false,
  };
  readonly setting: Setting;
  cost = 0;
  /** Where the current function was called from. */
  caller = 0;
  /** How many branches it has chosen. */
  decisions = 0;
  /** What the script has put into the payload itself, by path. */
  readonly written = new Map<string, Value>();
  /** A file, or a report such as `git diff`, says the same each time. */
  readonly texts = new Map<Value | string, Value>();
  /** What the script has sent to files. */
  readonly saved = new Map<Value | string, Print[]>();
  /** The files that the script has tested for. */
  readonly sought = new Set<string>();
  private readonly assumptions = new Map<Value | string, Assumption>();
  private readonly inherited = new Map<string, Unknown>();

  constructor(
    private readonly exploration: Exploration,
    public at: Place,
  ) {
    this.setting = exploration.setting;
  }

  step(at: Place): void {
    this.at = at;
    if ((this.cost += STEP_COST) > MAX_COST) throw new PathAbandoned();
  }

  /** Notes an effect. Paths that have the same one share it. */
  record<Noted extends Effect>(effect: Noted, detail = ''): EffectOf<Noted['kind']> {
    const key = `${effect.kind}${detail}@${keyOf(effect.at)}`;
    const shared = this.exploration.effects.get(key) ?? effect;
    this.exploration.effects.set(key, shared);
    this.effects.push(shared);
    return shared as EffectOf<Noted['kind']>;
  }

  decide(label: string, usual: boolean, isRare = false): boolean {
    this.decisions++;
    // Whether a logger fails or is switched on matters once, whoever calls it.
    const caller = isRare ? 0 : this.caller;
    return this.exploration.choose(() => ({ site: `${label}@${keyOf(this.at)}`, caller, usual, isRare }));
  }

  /** Whether something goes wrong here that the script provides for. */
  fails(): boolean {
    const fails = this.decide('fails', false, true);
    if (fails) Object.assign(this.circumstances, { isRecovery: true, followsPayload: false });
    return fails;
  }

  /** A value with what this path has learnt about it. */
  settled(value: Value): Value {
    if (value.kind !== 'field' && value.kind !== 'unknown') return value;
    const is = this.assumptions.get(value.kind === 'field' ? value.path.join('.') : value)?.is;
    return is === undefined ? value : known(is);
  }

  truth(given: Value): boolean {
    this.markTested(given);
    const value = this.settled(given);
    if (value.kind === 'known') return Boolean(value.value);
    if (value.kind === 'text') return value.parts.some((part) => part.kind === 'known' || this.truth(part));
    if (value.kind === 'list' && value.items.length > 0) return true;
    if (value.kind === 'object' || value.kind === 'json' || value.kind === 'function') return true;
    if (value.kind === 'list' && !value.isOpen) return false;
    const assumption = this.assumptionOn(value);
    if (value.kind === 'unknown' && value.test) return (assumption.isTruthy ??= value.test());
    if (assumption.isTruthy === undefined) {
      assumption.isTruthy = this.branchOn(value, '', causeOf(value)?.kind !== 'variable');
      // That a field is there says nothing about its content, but that something was found in it does.
      if (value.kind === 'field') this.circumstances.followsPayload = false;
      else if (assumption.isTruthy && isFromPayload(value)) this.circumstances.hasMatched = true;
    }
    return assumption.isTruthy;
  }

  equals(left: Value, right: Value): Value {
    const [first, second] = [this.settled(left), this.settled(right)];
    this.markTested(left, right);
    if (first.kind === 'known' && second.kind === 'known') return known(stringOf(first) === stringOf(second));
    if (first.kind === 'object' && second.kind === 'object') return known(first === second);
    const [subject, other] = first.kind === 'known' ? [second, first] : [first, second];
    if (other.kind !== 'known') return this.comparison(derived(left, right), '=');
    const { value } = other;
    if (isEmpty(value) || (value === 'null' && subject.kind === 'field'))
      return this.lazily(() => !this.truth(subject));
    if (subject.kind === 'unknown' && subject.test) return this.lazily(() => this.truth(subject) === Boolean(value));
    if (subject.kind !== 'field' && subject.kind !== 'unknown' && subject.kind !== 'library') {
      const [start = ''] = sketchOf(subject).split(HOLE);
      if (subject.kind !== 'text' || !`${value}`.startsWith(start)) return known(false);
    }
    return this.comparison(subject, `=${value}`, value);
  }

  /** Whether a text matches. `pattern` is undefined where it cannot be had as a JavaScript one. */
  matches(given: Value, pattern: RegExp | undefined): Value {
    const subject = this.settled(given);
    this.markTested(given);
    const text = subject.kind === 'known' ? (stringOf(subject) ?? '') : undefined;
    const hits = pattern && text !== undefined ? textsMatching(pattern, [text]) : undefined;
    if (hits) return known(hits.length > 0);
    this.noteSearchOfPayload(subject, pattern?.source);
    return this.comparison(subject, `~${pattern?.source ?? this.cost}`);
  }

  /** Whether a search of a value has succeeded on this path. */
  hasFoundIn(value: Value): boolean {
    return [...this.assumptionOn(value).outcomes.values()].includes(true);
  }

  lazily(test: () => boolean): Unknown {
    return { kind: 'unknown', test };
  }

  /** A member of the payload, or of one of its fields. */
  read(parent: readonly string[], name: string, at: Place): Value {
    const { event, fields } = this.setting;
    const field = [...parent, name];
    const own = this.written.get(field.join('.'));
    if (own) return own;
    const cause = this.record({ kind: 'read', field, at, tools: new Set<string | undefined>() }, field.join('.'));
    cause.tools.add(this.circumstances.tool);
    if (parent.length > 0) return { kind: 'field', path: field, cause };
    if (fields && !fields.includes(name)) return { kind: 'known', value: undefined, cause };
    const value = name === 'hook_event_name' ? event : name === 'tool_name' ? this.chooseTool() : undefined;
    return value === undefined ? { kind: 'field', path: field, cause } : { kind: 'known', value, cause };
  }

  /** Notes that one value stands in when another is missing. */
  noteFallback(first: Value, second: Value): void {
    this.markTested(first);
    const [one, other] = [causeOf(first), causeOf(second)];
    if (one?.kind !== 'read' || other?.kind !== 'read') return;
    other.alternatives = (one.alternatives ??= new Set([one])).add(other);
  }

  /** A variable that was found empty gets a second value, which is then a fallback for the first. */
  noteAssignment(earlier: Value | undefined, value: Value): void {
    if (earlier?.kind === 'field' && this.assumptionOn(earlier).isTruthy === false) this.noteFallback(earlier, value);
  }

  /** A variable that the script has not set itself. */
  variable(name: string, at: Place): Value {
    const { variables } = this.setting;
    const given = Object.hasOwn(variables, name) ? variables[name] : undefined;
    const isSetByHost = Object.hasOwn(variables, name);
    const cause = this.record({ kind: 'variable', name, at }, name);
    if (given !== undefined)
      return { kind: 'known', value: given ?? undefined, cause: given === null ? cause : undefined };
    const value = this.inherited.get(name) ?? { kind: 'unknown', cause: isSetByHost ? undefined : cause };
    if (isSetByHost) this.assumptionOn(value).isTruthy = true;
    this.inherited.set(name, value);
    return value;
  }

  markTested(...values: Value[]): void {
    for (const value of values) {
      const cause = causeOf(value);
      if (cause) cause.isTested = true;
    }
  }

  private chooseTool(): string | undefined {
    const { tools } = this.setting;
    return (this.circumstances.tool ??= tools.find((tool) => tool === tools.at(-1) || this.decide(tool, true)));
  }

  /** `grep stop_hook_active` on the payload's text reads that field too, and `"name":` in a pattern names a field. */
  noteSearchOfPayload(subject: Value, pattern: string | undefined, at = this.at): void {
    if (!pattern || !partsOf(subject).some((part) => part.kind === 'json' && isFromPayload(part))) return;
    const { fields = [] } = this.setting;
    for (const [name] of pattern.matchAll(/\w+/g)) if (fields.includes(name)) this.read([], name, at);
    const name = /"(\w+)\\?"[^"\w]*(?:s\W*|space\W*)?:/.exec(pattern.slice(0, 200))?.[1];
    const cause = name && !fields.includes(name) ? causeOf(this.read([], name, at)) : undefined;
    if (cause?.kind === 'read') cause.isSearch = true;
  }

  private comparison(subject: Value, label: string, equalTo?: Scalar): Value {
    const test = (): boolean => {
      const assumption = this.assumptionOn(subject);
      if (equalTo !== undefined && assumption.is !== undefined) return `${assumption.is}` === `${equalTo}`;
      if (assumption.isTruthy === false) return equalTo !== undefined && !equalTo;
      const outcome =
        assumption.outcomes.get(label) ?? this.branchOn(subject, equalTo === undefined ? '~' : label, false);
      assumption.outcomes.set(label, outcome);
      if (!outcome) return false;
      assumption.is ??= equalTo;
      const isTool = subject.kind === 'field' && subject.path.join() === 'tool_name';
      if (isTool && typeof equalTo === 'string') this.circumstances.tool = equalTo;
      if (isFromPayload(subject)) this.circumstances.hasMatched = true;
      return true;
    };
    return { kind: 'unknown', test, isFromPayload: isFromPayload(subject) };
  }

  private branchOn(value: Value, label: string, usual: boolean): boolean {
    const isInherited = causeOf(value)?.kind === 'variable';
    const outcome = this.decide(label, usual, isInherited);
    this.circumstances.followsPayload = isFromPayload(value);
    if (isInherited && outcome) this.circumstances.isOptIn = true;
    return outcome;
  }

  private assumptionOn(value: Value): Assumption {
    const isNamed = value.kind === 'library' && !value.held?.length;
    const key = value.kind === 'field' ? value.path.join('.') : isNamed ? `@${value.name}` : value;
    const assumption = this.assumptions.get(key) ?? { outcomes: new Map<string, boolean>() };
    this.assumptions.set(key, assumption);
    return assumption;
  }
}

const regexes = new Memo<RegExp | undefined>(200_000);

/** A user's regular expression, where JavaScript reads it alike. */
export function regexOf(source: string | undefined, flags = ''): RegExp | undefined {
  if (source === undefined || source.includes('[:')) return undefined;
  return regexes.get(`${flags}/${source}`, () => {
    try {
      return new RegExp(source, flags.replace(/[^ims]/g, ''));
    } catch {
      return undefined;
    }
  });
}

export const escapedForRegex = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
