import type { ShellWord } from '../../../base/shell/shell.bundle';
import { contains, memberAt, ordered, sum } from '../operations';
import { escapedForRegex, regexOf } from '../path';
import { handOver, print, readFile, readInput, SUCCESS, unknownStatus, variableOf } from '../process';
import type { Process, Status } from '../process';
import { Scope } from '../scope';
import { embeddedCode, type Code, type Place } from '../source';
import { valueOf } from '../utilities';
import {
  concat,
  derived,
  HOLE,
  isNothing,
  jsonOf,
  known,
  library,
  list,
  memberOf,
  merged,
  object,
  partsOf,
} from '../values';
import { parsedJson, placeOf, sketchOf, stringOf, unknown, type Value } from '../values';
import { parseFilter, type Filter } from './parse';

const MAX_OUTPUTS = 50;
const MAX_DEPTH = 8;
const ITERATORS = /^(map|map_values|with_entries|any|all|walk|recurse|reduce|foreach|\w+_by|del|paths?)$/;
const ENVIRONMENT = library('env');

const asText = (value: Value): Value =>
  isNothing(value) ? known('null') : value.kind === 'object' || value.kind === 'list' ? jsonOf(value) : value;

class Evaluator {
  private readonly definitions = new Map<string, Filter & { type: 'define' }>();
  private depth = 0;

  constructor(
    private readonly code: Code,
    private readonly process: Process,
    private variables: Scope<Value>,
  ) {}

  /** jq takes only null and false for false. An unknown text is taken for null when it is empty. */
  isTrue(value: Value): boolean {
    const truth = this.process.path.truth(value);
    return value.kind === 'known' ? !isNothing(value) && value.value !== false : truth;
  }

  outputs(filter: Filter, input: Value): Value[] {
    const { path } = this.process;
    const at = this.placeOf(filter);
    const one = (inner: Filter): Value => this.first(inner, input);
    path.step(at);
    switch (filter.type) {
      case 'identity':
        return [input];
      case 'literal':
        return [typeof filter.value === 'string' && filter.value.includes(HOLE) ? unknown() : known(filter.value, at)];
      case 'string':
        return [concat(filter.parts.map((part) => asText(one(part))))];
      case 'variable':
        return [this.variables.get(filter.name) ?? unknown()];
      case 'index':
        return this.outputs(filter.of, input).flatMap((of) => {
          if (!filter.key) return of.kind === 'list' && !of.isOpen ? of.items : [derived(of)];
          const key = one(filter.key);
          return [of === ENVIRONMENT ? variableOf(this.process, stringOf(key) ?? '', at) : memberAt(path, of, key, at)];
        });
      case 'array':
        return [list(filter.items ? this.outputs(filter.items, input) : [], true)];
      case 'object': {
        const made = object();
        for (const { key, value } of filter.entries) {
          const name = stringOf(one(key));
          if (name === undefined) made.rest = unknown();
          else made.members.set(name, { value: one(value), at: this.placeOf(key) });
        }
        return [made];
      }
      case 'bind': {
        const value = one(filter.value);
        this.variables = new Scope(this.variables, true);
        this.variables.set(filter.name, value);
        return this.outputs(filter.body, input);
      }
      case 'if':
        return this.outputs(this.isTrue(one(filter.test)) ? filter.yes : filter.no, input);
      case 'define':
        this.definitions.set(filter.name, filter);
        return this.outputs(filter.body, input);
      case 'call': {
        const own = this.definitions.get(filter.name);
        // These run their argument on each item, and not on the input.
        const isForItems = !own && ITERATORS.test(filter.name);
        const args = filter.args.map((arg) => this.first(arg, isForItems ? derived(input) : input));
        return own ? this.callOwn(own, args, input) : this.call(filter.name, args, input);
      }
      case 'binary':
        return this.binary(filter, input).slice(0, MAX_OUTPUTS);
    }
  }

  private placeOf({ start, end }: Filter): Place {
    return this.code.placeOf(start, end);
  }

  private first(filter: Filter, input: Value): Value {
    return this.outputs(filter, input)[0] ?? known(null);
  }

  private binary({ operator, left, right }: Filter & { type: 'binary' }, input: Value): Value[] {
    const { path } = this.process;
    if (operator === '|') return this.outputs(left, input).flatMap((value) => this.outputs(right, value));
    if (operator === ',') return [...this.outputs(left, input), ...this.outputs(right, input)];
    if (/^(|[|+\-*/]|\/\/)=$/.test(operator)) {
      const change = (old: Value): Value => {
        if (operator === '|=') return this.first(right, old);
        const given = this.first(right, input);
        return operator === '=' ? given : operator === '+=' ? sum(old, given) : derived(old, given);
      };
      return [this.updated(left, input, change)];
    }
    const first = this.first(left, input);
    if (operator === 'and' || operator === 'or') {
      const isSettled = this.isTrue(first) === (operator === 'or');
      return [known(isSettled ? operator === 'or' : this.isTrue(this.first(right, input)))];
    }
    const others = this.outputs(right, input);
    const [second = known(null)] = others;
    if (operator === '//') {
      path.noteFallback(first, second);
      return first.kind !== 'known' || this.isTrue(first) ? [first] : others;
    }
    if (operator === '+' || (operator === '*' && second.kind === 'object')) return [sum(first, second)];
    if (/^[<>]=?$/.test(operator)) return [ordered(path, operator, first, second)];
    if (operator !== '==' && operator !== '!=') return [derived(first, second)];
    const isEqual = path.equals(first, second);
    return [operator === '==' ? isEqual : path.lazily(() => !path.truth(isEqual))];
  }

  /** A copy of the input in which the member that `target` names is changed. */
  private updated(target: Filter, input: Value, change: (old: Value) => Value): Value {
    if (target.type === 'identity') return change(input);
    const key = target.type === 'index' && target.key?.type === 'literal' ? target.key : undefined;
    if (target.type !== 'index' || !key) return derived(input);
    return this.updated(target.of, input, (holder) => {
      const [copy, name] = [merged([holder]), `${key.value}`];
      const isField = holder.kind === 'field';
      const old =
        memberOf(holder, name) ?? (isField ? { ...holder, path: [...holder.path, name] } : (copy.rest ?? known(null)));
      copy.members.set(name, { value: change(old), at: this.placeOf(key) });
      return copy;
    });
  }

  private callOwn({ params, value }: Filter & { type: 'define' }, args: Value[], input: Value): Value[] {
    if (this.depth >= MAX_DEPTH) return [derived(input)];
    const { variables } = this;
    this.variables = new Scope(variables, true);
    for (const [index, name] of params.entries()) {
      for (const each of [name, name.replace('$', '')]) this.variables.set(each, args[index] ?? unknown());
    }
    this.depth++;
    const outputs = this.outputs(value, input);
    this.depth--;
    this.variables = variables;
    return outputs;
  }

  private call(name: string, args: Value[], input: Value): Value[] {
    const { path } = this.process;
    const [first = unknown()] = args;
    const parameter = this.variables.get(name);
    if (parameter) return [parameter];
    switch (name) {
      case 'format':
        return [concat(partsOf(first).map((part) => (part.kind === 'known' ? part : derived(part))))];
      case 'empty':
        return [];
      case 'env':
        return [ENVIRONMENT];
      case 'select':
        return this.isTrue(first) ? [input] : [];
      case 'not':
        return [known(!this.isTrue(input))];
      case 'test':
        return [path.matches(input, regexOf(stringOf(first), stringOf(args[1])))];
      case 'startswith':
      case 'endswith': {
        const text = stringOf(first) && escapedForRegex(stringOf(first) ?? '');
        return [path.matches(input, regexOf(text && (name === 'endswith' ? `${text}$` : `^${text}`)))];
      }
      case 'contains':
      case 'has':
        return [contains(path, input, first)];
      case 'getpath':
        if (first.kind !== 'list') return [derived(input, first)];
        return [first.items.reduce((holder, key) => memberAt(path, holder, key, path.at), input)];
      case 'tojson':
      case '@json':
        return [jsonOf(input)];
      case 'fromjson':
        return [parsedJson(input)];
      case 'tostring':
      case '@text':
        return [asText(input)];
      default:
        handOver(this.process, [input], path.at);
        return [derived(input, ...args)];
    }
  }
}

export function runJq(args: ShellWord[], process: Process, at: Place): Status {
  const { path, system } = process;
  const variables = new Scope<Value>();
  const operands: Value[] = [];
  let flags = '';
  variables.set('$ENV', ENVIRONMENT);
  for (let index = 0; index < args.length; index++) {
    const { approximate: option } = args[index] as ShellWord;
    if (/^--(arg|argjson|rawfile|slurpfile)$/.test(option)) {
      const [name, given = unknown()] = args.slice(index + 1, (index += 2) + 1).map(valueOf);
      const value = option.endsWith('file') ? readFile(process, given, at) : given;
      variables.set(`$${stringOf(name)}`, /json|slurp/.test(option) ? parsedJson(value) : value);
    } else if (/^--[a-z]/.test(option)) flags += option === '--raw-input' ? 'R' : option.charAt(2);
    else if (/^-[a-zA-Z]+$/.test(option)) flags += option;
    else operands.push(valueOf(args[index] as ShellWord));
  }
  const [text = known('.'), file] = operands;
  const raw = /[nv]/.test(flags) ? known('null') : file ? readFile(process, file, at) : readInput(process, at);
  const code = embeddedCode(sketchOf(text), placeOf(text) ?? at);
  const filter = /[fv]/.test(flags) || code.text.includes(`.${HOLE}`) ? undefined : system.parsed(code, parseFilter);
  if (typeof filter === 'string' && text.kind === 'known' && operands.length <= 2) {
    path.record({ kind: 'syntax-error', language: 'jq', problem: filter, at: code.placeOf(0, code.text.length) });
  }
  if (typeof filter !== 'object') {
    handOver(process, [raw], at);
    print(process.stdout, { ...derived(raw), isOutput: true }, process, at);
    return unknownStatus(path, at, raw);
  }
  const input = flags.includes('R') ? raw : flags.includes('s') ? list([parsedJson(raw)]) : parsedJson(raw);
  const evaluator = new Evaluator(code, process, variables);
  const outputs = evaluator.outputs(filter, input);
  for (const output of outputs) {
    const isWhole = output.kind === 'field' && /^(tool_input)?$/.test(output.path.join());
    print(
      process.stdout,
      concat([/[rj]/.test(flags) && !isWhole ? asText(output) : jsonOf(output), known('\n')]),
      process,
      at,
    );
  }
  const last = outputs.at(-1);
  if (flags.includes('e')) return { code: path.lazily(() => !last || !evaluator.isTrue(last)) };
  return input.kind === 'unknown' && !flags.includes('R') ? unknownStatus(path, at) : SUCCESS;
}
