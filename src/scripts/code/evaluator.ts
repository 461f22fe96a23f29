// Runs Python and JavaScript along one path. What differs between them is in each one's `Runtime`.
import { calculated, contains, memberAt, ordered, sum } from '../operations';
import { PathAbandoned } from '../path';
import { Exit, handOver, print, runUnknownCode, SUCCESS, type Process, type Status } from '../process';
import { Scope } from '../scope';
import type { Code, Place } from '../source';
import { concat, derived, formatted, HOLE, isFromPayload, isNothing, known, library, list, memberOf } from '../values';
import { causeOf, merged, NOTHING, object, placeOf, scalarOf, stringOf, unknown } from '../values';
import type { Call, LibraryValue, Value } from '../values';
import { boundTo, dictionaryOf, instantiate, OTHERS } from './classes';
import { callMethod, itemsOf, MAX_ROUNDS, NO_NAMES, propertyOf, shown } from './methods';
import type { Node, Program } from './tree';

const MAX_CALL_DEPTH = 30;
const MAX_SPREAD = 200;
const MAX_COUNTED_ROUNDS = 40;
/** Starts the name of what comes from a package that was not read. */
export const FOREIGN = '?';

export interface Runtime {
  language: 'Python' | 'JavaScript';
  /** The value of a dotted name, such as `sys.argv`. Undefined leaves it a name. */
  get(name: LibraryValue, at: Place): Value | undefined;
  /** Undefined for a function that it does not know. */
  call(callee: LibraryValue, call: Call): Value | undefined;
  set(holder: LibraryValue, key: string, value: Value, at: Place): void;
  load(name: string, at: Place): Value;
  awaited(value: Value): Value;
  /** Has a listener called once the present code has run. */
  later?(listener: Value, at: Place): void;
}

class Thrown {
  constructor(
    readonly value: Value,
    readonly at: Place,
  ) {}
}

interface Frame {
  scope: Scope<Value>;
  jump?: 'return' | 'break' | 'continue';
  result?: Value;
}

function leavesLoop(frame: Frame): boolean {
  const { jump } = frame;
  if (jump !== 'return') frame.jump = undefined;
  return jump === 'return' || jump === 'break';
}

const nameOf = (param: Node): string | undefined =>
  param.type === 'default' ? nameOf(param.target) : param.type === 'name' ? param.name : undefined;

const onlyAssigns = (node: Node): boolean =>
  node.type === 'block' ? node.items.length > 0 && node.items.every(onlyAssigns) : node.type === 'assign';

export class Evaluator {
  /** How many `try` blocks are open. */
  tries = 0;
  /** The innermost of them only sets names when its body fails, so the script goes on without it. */
  hasStandIn = false;
  /** What the script has put in the place of a library's member, such as `console.log`. */
  readonly replacements = new Map<string, Value>();
  private depth = 0;

  constructor(
    readonly process: Process,
    private readonly runtime: Runtime,
  ) {}

  get language(): Runtime['language'] {
    return this.runtime.language;
  }

  later(listener: Value, at: Place): void {
    this.runtime.later?.(listener, at);
  }

  /** Runs a whole script. An error that nothing catches is printed, and ends it with 1. */
  main(run: () => void): Status {
    try {
      run();
      return SUCCESS;
    } catch (error) {
      if (!(error instanceof Thrown)) throw error;
      print(this.process.stderr, shown(error.value), this.process, error.at);
      return { code: known(1), at: error.at };
    }
  }

  runModule(code: Code, program: Program, scope: Scope<Value>): void {
    if ('body' in program) return void this.evaluate(program.body, { scope });
    const { language } = this.runtime;
    const { at } = program.fault;
    // A hole may stand for any code.
    if (!code.text.includes(HOLE)) this.process.path.record({ kind: 'syntax-error', language, ...program.fault });
    throw new Exit(runUnknownCode(this.process, undefined, at));
  }

  call(callee: Value, call: Call): Value {
    if (callee.kind === 'function') return callee.call(call);
    if (callee.kind === 'object' && callee.isClass) return instantiate(this, callee, call);
    const result = callee.kind === 'library' ? this.runtime.call(callee, call) : undefined;
    if (result) return result;
    const inputs = [...call.args, ...call.named.values()];
    if (callee.kind !== 'library' || callee.name.startsWith(FOREIGN)) this.process.path.circumstances.isOpaque = true;
    handOver(this.process, inputs, call.at);
    return derived(...inputs);
  }

  callWith(callee: Value | undefined, args: Value[], at: Place): Value {
    return callee ? this.call(callee, { args, named: NO_NAMES, at }) : NOTHING;
  }

  member(holder: Value, key: Value, isNamed: boolean, at: Place): Value {
    const name = stringOf(key);
    if (holder.kind !== 'library' || name === undefined) {
      const found = (isNamed && name && propertyOf(holder, name)) || memberAt(this.process.path, holder, key, at);
      return holder.kind === 'object' ? boundTo(holder, found, { args: [], named: NO_NAMES, at }) : found;
    }
    const member = { ...holder, name: `${holder.name}.${name}` };
    return this.replacements.get(member.name) ?? this.runtime.get(member, at) ?? member;
  }

  private evaluateAll(nodes: readonly Node[], frame: Frame): { values: Value[]; isOpen: boolean } {
    let isOpen = false;
    const values: Value[] = [];
    for (const node of nodes) {
      const value = this.evaluate(node.type === 'spread' ? node.of : node, frame);
      if (node.type !== 'spread') values.push(value);
      else {
        isOpen ||= value.kind !== 'list' || value.isOpen === true;
        values.push(...(value.kind === 'list' ? value.items.slice(0, MAX_SPREAD) : [derived(value)]));
      }
    }
    return { values, isOpen };
  }

  private evaluate(node: Node, frame: Frame): Value {
    const { path } = this.process;
    const { at } = node;
    path.cost++;
    switch (node.type) {
      case 'literal':
        return typeof node.value === 'string' && node.value.includes(HOLE) ? unknown() : known(node.value, at);
      case 'name':
        return frame.scope.get(node.name) ?? this.runtime.get(library(node.name), at) ?? library(node.name);
      case 'template':
        return concat(node.items.map((item) => shown(this.evaluate(item, frame))));
      case 'list': {
        const { values, isOpen } = this.evaluateAll(node.items, frame);
        return list(values, isOpen);
      }
      case 'block':
        return this.runBlock(node.items, node.isScope ? new Scope(frame.scope) : frame.scope, frame);
      case 'unknown':
        if (node.isOpaque) runUnknownCode(this.process, undefined, at);
        return derived(...this.evaluateAll(node.items, frame).values);
      case 'object':
        return this.makeObject(node, frame);
      case 'member':
        return this.member(this.evaluate(node.of, frame), this.evaluate(node.key, frame), node.isNamed, at);
      case 'call':
        return this.evaluateCall(node, frame);
      case 'operator':
        return this.operate(node.operator, this.evaluate(node.left, frame), this.evaluate(node.right, frame));
      case 'not':
        return known(!this.holds(node.of, frame));
      case 'await':
        return this.runtime.awaited(this.evaluate(node.of, frame));
      case 'and':
      case 'or': {
        const left = this.evaluate(node.left, frame);
        // A default for a field that is there changes nothing that matters, and needs no second path.
        const isDefault = node.type === 'or' && left.kind === 'field' && /literal|object|list/.test(node.right.type);
        if (isDefault || this.holds(node.left, frame, left) === (node.type === 'or')) return left;
        const right = this.evaluate(node.right, frame);
        if (node.type === 'or') path.noteFallback(left, right);
        return right;
      }
      case 'if': {
        const chosen = this.holds(node.test, frame) ? node.yes : node.no;
        return chosen ? this.evaluate(chosen, frame) : NOTHING;
      }
      case 'assign':
        return this.bind(node.target, this.evaluate(node.value, frame), frame, node.isDeclaration);
      case 'function':
        return { kind: 'function', call: this.closure(node, frame.scope), role: node.role };
      case 'loop':
        return this.runLoop(node, frame);
      case 'while':
        return this.runWhile(node, frame);
      case 'try':
        return this.runTry(node, frame);
      case 'throw':
        throw new Thrown(node.of ? this.evaluate(node.of, frame) : unknown(), at);
      case 'return':
        frame.result = node.of && this.evaluate(node.of, frame);
        frame.jump = 'return';
        return NOTHING;
      case 'break':
      case 'continue':
        frame.jump = node.type;
        return NOTHING;
      case 'import':
        return this.runtime.load(node.name, at);
      case 'import-all': {
        const module = this.evaluate(node.of, frame);
        if (module.kind === 'object')
          for (const [name, { value }] of module.members) if (!name.startsWith('_')) frame.scope.own.set(name, value);
        return module.kind === 'object' ? NOTHING : runUnknownCode(this.process, undefined, at).code;
      }
      default:
        return unknown();
    }
  }

  private holds(test: Node, frame: Frame, value = this.evaluate(test, frame)): boolean {
    this.process.path.at = test.at;
    return this.isTrue(value);
  }

  /** An empty list or dictionary is false in Python and true in JavaScript. */
  isTrue(value: Value): boolean {
    const isPython = this.runtime.language === 'Python';
    if (value.kind === 'object' && isPython) return value.members.size > 0 || value.rest !== undefined;
    return (value.kind === 'list' && !isPython) || this.process.path.truth(value);
  }

  private runBlock(items: readonly Node[], scope: Scope<Value>, frame: Frame): Value {
    const outer = frame.scope;
    let last = NOTHING;
    frame.scope = scope;
    try {
      for (const item of items) {
        if (frame.jump) break;
        this.process.path.step(item.at);
        last = this.evaluate(item, frame);
      }
      return last;
    } finally {
      frame.scope = outer;
    }
  }

  private makeObject({ entries, isClass, fields }: Node & { type: 'object' }, frame: Frame): Value {
    const made = { ...object(), isClass, fields };
    for (const { key, value: given } of entries) {
      const [name, value] = [key && stringOf(this.evaluate(key, frame)), this.evaluate(given, frame)];
      if (isClass && !key && value.kind === 'object') made.fields = [...(value.fields ?? []), ...(made.fields ?? [])];
      if (name === undefined) merged([key ? unknown() : value], made);
      else made.members.set(name, { value, at: key?.at });
    }
    return made;
  }

  private evaluateCall({ callee, args, named, self: instance, at }: Node & { type: 'call' }, frame: Frame): Value {
    const self = callee.type === 'member' && callee.isNamed ? this.evaluate(callee.of, frame) : undefined;
    const key = self && callee.type === 'member' ? this.evaluate(callee.key, frame) : undefined;
    const own = memberOf(self, stringOf(key) ?? '');
    const isOwn = self?.kind === 'library' || own !== undefined;
    const target = instance
      ? (own ?? NOTHING)
      : self && key
        ? isOwn
          ? this.member(self, key, true, callee.at)
          : undefined
        : this.evaluate(callee, frame);
    const call: Call = {
      args: this.evaluateAll(args, frame).values,
      named: named.length > 0 ? this.evaluateNamed(named, frame) : NO_NAMES,
      self: instance ? this.evaluate(instance, frame) : self,
      at,
    };
    this.process.path.step(at);
    if (target) return isNothing(target) ? NOTHING : this.call(target, call);
    return callMethod(this, self ?? NOTHING, stringOf(key) ?? '', call);
  }

  private evaluateNamed(named: readonly [string, Node][], frame: Frame): Map<string, Value> {
    const values = new Map<string, Value>();
    for (const [name, node] of named) {
      const value = this.evaluate(node, frame);
      const spread = name === OTHERS && value.kind === 'object' ? value : undefined;
      for (const [each, member] of spread?.members ?? []) values.set(each, member.value);
      if (!spread || spread.rest) values.set(name, spread?.rest ?? value);
    }
    return values;
  }

  private operate(operator: string, left: Value, right: Value): Value {
    const { path } = this.process;
    const [first, second] = [scalarOf(left), scalarOf(right)];
    if (operator === '==') return left === right ? known(true) : path.equals(left, right);
    if (operator === 'in') return contains(path, right, left);
    if (operator === '+' || (operator === '|' && right.kind === 'object')) return sum(left, right);
    if (/^[<>]=?$/.test(operator)) return ordered(path, operator, left, right);
    if (typeof first === 'number' && typeof second === 'number') return calculated(operator, left, right);
    if (typeof first === 'string' && typeof second === 'number' && operator === '*')
      return callMethod(this, left, 'repeat', { args: [right], named: NO_NAMES, at: path.at });
    if (operator === '/' && (typeof second === 'string' || typeof first === 'string' || left.kind === 'text'))
      return concat([left, known('/'), right]);
    if (typeof first !== 'string' || operator !== '%') return derived(left, right);
    return formatted(first, right.kind === 'list' ? right.items : [right], placeOf(left));
  }

  private bind(target: Node, value: Value, frame: Frame, isDeclaration: boolean): Value {
    const { scope } = frame;
    const inner = (part: Node, given: Value): Value => this.bind(part, given, frame, isDeclaration);
    if (target.type === 'name') {
      if (causeOf(value)) this.process.path.noteAssignment(scope.get(target.name), value);
      (isDeclaration ? scope.own : scope).set(target.name, value);
    } else if (target.type === 'spread') inner(target.of, derived(value));
    else if (target.type === 'default') {
      this.process.path.markTested(value);
      inner(
        target.target,
        value.kind === 'known' && value.value === undefined ? this.evaluate(target.value, frame) : value,
      );
    } else if (target.type === 'list') {
      target.items.forEach((item, index) => inner(item, this.member(value, known(index), false, item.at)));
    } else if (target.type === 'object') {
      for (const { key, value: part } of target.entries) {
        inner(part, key ? this.member(value, this.evaluate(key, frame), false, key.at) : derived(value));
      }
    } else if (target.type === 'member') {
      const [holder, key] = [this.evaluate(target.of, frame), stringOf(this.evaluate(target.key, frame))];
      if (holder.kind === 'library') this.runtime.set(holder, key ?? '', value, target.at);
      else if (holder.kind === 'field') this.process.path.written.set([...holder.path, key].join('.'), value);
      else if (holder.kind === 'list') holder.isOpen = true;
      else if (holder.kind === 'object' && key === undefined) holder.rest = unknown();
      else if (holder.kind === 'object') holder.members.set(key ?? '', { value, at: target.key.at });
    }
    return value;
  }

  private closure(
    { params, body, self, others }: Node & { type: 'function' },
    outer: Scope<Value>,
  ): (call: Call) => Value {
    return (call) => {
      const { path } = this.process;
      const { caller } = path;
      if (this.depth >= MAX_CALL_DEPTH) throw new PathAbandoned();
      const frame: Frame = { scope: new Scope(outer) };
      if (self) frame.scope.own.set(self, call.self ?? unknown());
      for (const [index, param] of params.entries()) {
        const given =
          call.args[index] ?? call.named.get(nameOf(param) ?? '') ?? (call.named.has(OTHERS) ? unknown() : undefined);
        if (param.type === 'spread') this.bind(param.of, list(call.args.slice(index)), frame, true);
        else this.bind(param, given ?? NOTHING, frame, true);
      }
      if (others) {
        const taken = params.flatMap((param) => nameOf(param) ?? []);
        frame.scope.own.set(others, dictionaryOf(call.named, taken));
      }
      this.depth++;
      path.caller = call.at.start;
      try {
        this.evaluate(body, frame);
        return frame.result ?? NOTHING;
      } finally {
        this.depth--;
        path.caller = caller;
      }
    };
  }

  private runLoop({ target, over, body, collects, at }: Node & { type: 'loop' }, frame: Frame): Value {
    const { path } = this.process;
    const given = over ? this.evaluate(over, frame) : list([NOTHING]);
    const source =
      given.kind === 'library'
        ? (this.runtime.call({ ...given, name: `${given.name}.lines` }, { args: [], named: NO_NAMES, at }) ?? given)
        : given;
    const { items, isOpen } = itemsOf(source);
    const results: Value[] = [];
    path.at = at;
    if (isOpen && !collects && items.length === 1 && !path.decide('loop', true)) {
      // Nothing was tested, so nothing can be said to have slipped through.
      path.circumstances.hasMatched ||= isFromPayload(source);
      return NOTHING;
    }
    for (const item of items) {
      if (target) this.bind(target, item, frame, true);
      const result = this.evaluate(body, frame);
      if (result !== NOTHING) results.push(result);
      if (leavesLoop(frame)) break;
    }
    return list(results, isOpen && results.length > 0);
  }

  private runWhile({ test, body, update }: Node & { type: 'while' }, frame: Frame): Value {
    const { path } = this.process;
    const { decisions } = path;
    for (let round = 0; round < (path.decisions === decisions ? MAX_COUNTED_ROUNDS : MAX_ROUNDS); round++) {
      const value = this.evaluate(test, frame);
      const isCounted = value.kind === 'known' && test.type === 'operator' && /^[<>]/.test(test.operator);
      if ((round > 0 && !isCounted) || !this.holds(test, frame, value)) break;
      this.evaluate(body, frame);
      if (leavesLoop(frame) || !isCounted) break;
      if (update) this.evaluate(update, frame);
    }
    return NOTHING;
  }

  /** Besides what the body throws itself, anything in it may fail: that path leaves the body out. */
  private runTry({ body, handlers, otherwise, cleanup, at }: Node & { type: 'try' }, frame: Frame): Value {
    const { path } = this.process;
    const handle = (index: number, error: Value): Value => {
      const handler = handlers[index];
      if (handler?.target) this.bind(handler.target, error, frame, true);
      return handler ? this.evaluate(handler.body, frame) : NOTHING;
    };
    const { tries, hasStandIn } = this;
    try {
      path.at = at;
      if (handlers.length > 0 && path.fails()) {
        return handle(
          handlers.findIndex((_, index) => index === handlers.length - 1 || path.decide(`${index}`, true)),
          unknown(),
        );
      }
      this.tries += handlers.length;
      if (handlers.length > 0) this.hasStandIn = handlers.every((handler) => onlyAssigns(handler.body));
      const result = this.evaluate(body, frame);
      this.tries = tries;
      return otherwise && !frame.jump ? this.evaluate(otherwise, frame) : result;
    } catch (error) {
      if (!(error instanceof Thrown) || this.tries === tries) throw error;
      this.tries = tries;
      // Which of several handlers takes an error depends on classes that are not followed.
      if (handlers.length > 1) path.circumstances.isOpaque = true;
      return handle(0, error.value);
    } finally {
      this.tries = tries;
      this.hasStandIn = hasStandIn;
      if (cleanup) this.evaluate(cleanup, { scope: frame.scope });
    }
  }
}
