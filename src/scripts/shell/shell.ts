// Runs shell code along one path.
import type { AndOr, Assignment, Case, Command, Pipeline } from 'unbash';
import { PathAbandoned } from '../path';
import { Exit, runUnknownCode, SUCCESS, textOf, untilExit, type Process, type Status } from '../process';
import { Scope } from '../scope';
import { textAt, type Code, type Place } from '../source';
import type { Print } from '../summary';
import { causeOf, concat, known, list, stringOf, type Value } from '../values';
import { calculate } from './arithmetic';
import { BUILTINS, include, statusOf } from './builtins';
import { testExpression } from './conditions';
import { redirect, redirected } from './redirects';
import { assign, placeIn, setOptions, subshellOf, type Shell } from './state';
import type { Node } from './syntax';
import { expand, expandFields, fitsPattern } from './words';

const MAX_ROUNDS = 12;
/** A loop that counts is followed further, as long as its rounds hold no branch. */
const MAX_COUNTED_ROUNDS = 100;
const MAX_CALL_DEPTH = 40;
const COMPARES = /-[lg][te] |\(\(/;
const DECLARERS = ['local', 'declare', 'typeset', 'export', 'readonly'];

function assigned({ name, value, append, index }: Assignment, shell: Shell): Value {
  const old = shell.variables.get(name);
  if (index) return list([], true);
  if (value.type === 'Word') return append ? concat([old ?? known(''), expand(value, shell)]) : expand(value, shell);
  const items = value.elements.flatMap((element) => expandFields(element, shell));
  const isOpen = value.elements.some(({ text }) => /^[$[]|\*/.test(text));
  return append && old?.kind === 'list' ? list([...old.items, ...items], old.isOpen) : list(items, isOpen);
}

function declare(keyword: string, { args }: Command, shell: Shell, at: Place): Status {
  const isLocal = keyword !== 'export' && keyword !== 'readonly' && !args.some(({ text }) => /^-\w*g/.test(text));
  for (const arg of args.filter(({ text }) => !text.startsWith('-'))) {
    const name = arg.type === 'Assignment' ? arg.name : arg.value;
    const value =
      arg.type === 'Assignment' ? assigned(arg, shell) : isLocal ? known(undefined) : shell.variables.get(name);
    if (value) assign(shell, name, value, at, isLocal);
    if (value && keyword === 'export') shell.process.env.set(name, value);
  }
  return SUCCESS;
}

function callFunction({ body, code }: { body: Node; code: Code }, args: Value[], shell: Shell, at: Place): Status {
  const { process, variables, code: outerCode } = shell;
  const { path, args: outerArgs } = process;
  const { caller } = path;
  if (++process.depth > MAX_CALL_DEPTH) throw new PathAbandoned();
  // An extra name keeps a missing $1 of the function's apart from the script's.
  process.args = [...outerArgs.slice(0, 1), ...(args.length > 0 ? args : [known(undefined)])];
  Object.assign(shell, { variables: new Scope(variables), code });
  path.caller = at.start;
  try {
    return run(body, shell);
  } finally {
    Object.assign(shell, { variables, code: outerCode, jump: undefined });
    Object.assign(process, { args: outerArgs, depth: process.depth - 1 });
    path.caller = caller;
  }
}

function runCommand(command: Command, shell: Shell): Status {
  const { process } = shell;
  const at = placeIn(shell, command);
  process.path.step(at);
  const assignments = command.prefix.filter((each) => each.type === 'Assignment');
  if (!command.name) {
    const isSubstituted = assignments.some(({ text }) => /\$\((?!\()|`/.test(text));
    for (const each of assignments) assign(shell, each.name, assigned(each, shell), at);
    return isSubstituted ? shell.status : SUCCESS;
  }
  if (DECLARERS.includes(command.name.value)) return declare(command.name.value, command, shell, at);
  const words = [command.name, ...command.args].flatMap((word) =>
    word.type === 'Word' ? expandFields(word, shell) : [concat([known(`${word.name}=`), assigned(word, shell)])],
  );
  const [name = '', args] = [stringOf(words[0]), words.slice(1)];
  if (name === 'exec' && args.length === 0) redirect(command.redirects, shell);
  const [own, builtin] = [shell.functions.get(name), BUILTINS.get(name)];
  return redirected(name === 'exec' && args.length === 0 ? [] : command.redirects, shell, () => {
    process.path.step(at);
    if (own) return callFunction(own, args, shell, at);
    if (builtin && name !== 'exec') return builtin(args, shell, at);
    const env = new Scope(process.env, true);
    for (const each of assignments) env.set(each.name, assigned(each, shell));
    const child = { ...process, env };
    return builtin ? builtin(args, { ...shell, process: child }, at) : process.system.start(words, child, at);
  });
}

function inSubshell(node: Node, shell: Shell, changes?: Partial<Process>): Status {
  try {
    return run(node, subshellOf(shell, changes));
  } catch (error) {
    if (!(error instanceof Exit)) throw error;
    const { code, at } = error.status;
    if (at && code.kind === 'known')
      shell.process.path.record({ kind: 'exit', code: Number(code.value), ends: 'subshell', at });
    return error.status;
  }
}

function runPipeline({ commands, prefixes }: Pipeline, shell: Shell): Status {
  const { path } = shell.process;
  const isNegated = prefixes.filter(({ type }) => type === 'Negation').length % 2 === 1;
  const stages = { ...shell, isTested: true };
  let { stdin } = shell.process;
  const statuses = commands.map((command, index) => {
    if (commands.length === 1) return tested(command, shell);
    const stdout: Print[] = index === commands.length - 1 ? shell.process.stdout : [];
    const status = inSubshell(command, stages, { stdin, stdout });
    if (index < commands.length - 1) stdin = { value: textOf(stdout) };
    return status;
  });
  const last = statuses.at(-1) ?? SUCCESS;
  const mayFail = ({ code }: Status): boolean => code.kind !== 'known' || code.value !== 0;
  const search = statuses.findLast(({ code }) => causeOf(code)?.kind === 'search');
  const status = shell.hasPipefail
    ? ((shell.isTested ? undefined : search) ?? statuses.findLast(mayFail) ?? last)
    : last;
  return isNegated ? statusOf(path.truth(status.code)) : checked(status, shell);
}

/** Applies `set -e`. A program is taken to succeed, but a search may well find nothing. */
function checked(status: Status, shell: Shell): Status {
  if (!shell.exitsOnFailure || shell.isTested || shell.jump) return status;
  const cause = causeOf(status.code);
  if (cause?.kind === 'search' && !shell.process.isBackground) cause.isFatal = true;
  if (status.code.kind === 'known' && status.code.value) throw new Exit(status);
  return status;
}

function tested(node: Node, shell: Shell): Status {
  const { isTested } = shell;
  shell.isTested = true;
  shell.status = run(node, shell);
  shell.isTested = isTested;
  return shell.status;
}

function succeeds(node: Node, shell: Shell): boolean {
  const { code } = tested(node, shell);
  shell.process.path.at = placeIn(shell, node);
  return !shell.process.path.truth(code);
}

function runAndOr({ commands, operators }: AndOr, shell: Shell): Status {
  let hasSucceeded = true;
  for (const [index, command] of commands.entries()) {
    if (shell.jump || (index > 0 && hasSucceeded !== (operators[index - 1] === '&&'))) continue;
    if (index === commands.length - 1) return run(command, shell);
    // `|| true` changes nothing but the status, and needs no second path.
    const next = commands[index + 1];
    const isIgnored =
      index === commands.length - 2 &&
      operators[index] === '||' &&
      next?.type === 'Command' &&
      /^(true|:)$/.test(next.name?.text ?? '');
    if (isIgnored) return tested(command, shell) && SUCCESS;
    hasSucceeded = succeeds(command, shell);
  }
  return hasSucceeded && !shell.jump ? SUCCESS : shell.status;
}

function runCase({ word, items }: Case, shell: Shell): Status {
  const { path } = shell.process;
  const subject = expand(word, shell);
  const chosen = items.find(({ pattern }) =>
    pattern.some((each) => {
      path.step(placeIn(shell, each));
      return path.truth(fitsPattern(subject, each, shell));
    }),
  );
  return chosen ? run(chosen.body, shell) : SUCCESS;
}

function runLoop(body: Node, shell: Shell, goesOn: (round: number) => boolean): Status {
  const { path } = shell.process;
  const { decisions } = path;
  for (let round = 0; round < (path.decisions === decisions ? MAX_COUNTED_ROUNDS : MAX_ROUNDS); round++) {
    if (!goesOn(round)) break;
    run(body, shell);
    const { jump } = shell;
    if (jump !== 'return') shell.jump = undefined;
    if (jump === 'return' || jump === 'break') break;
  }
  return shell.jump ? shell.status : SUCCESS;
}

/** A loop with a condition has one round, or more while the condition compares numbers that are known. */
function counting({ process: { path } }: Shell, test: () => boolean, compares: boolean): (round: number) => boolean {
  let isKnown = compares;
  return (round) => {
    const { decisions } = path;
    const holds = (round === 0 || isKnown) && test();
    isKnown &&= path.decisions === decisions;
    return holds;
  };
}

function run(node: Node, shell: Shell): Status {
  const { process } = shell;
  const at = placeIn(shell, node);
  process.path.cost++;
  switch (node.type) {
    case 'Script':
    case 'CompoundList':
      if (node.commands.length === 0) return SUCCESS;
      for (const statement of node.commands) {
        if (shell.jump) break;
        process.path.step(placeIn(shell, statement));
        if (statement.background)
          inSubshell(statement.command, shell, { isBackground: true, stdin: { value: known('') } });
        shell.status = statement.background ? SUCCESS : run(statement.command, shell);
      }
      return shell.status;
    case 'Command':
      return checked(runCommand(node, shell), shell);
    case 'Pipeline':
      return runPipeline(node, shell);
    case 'AndOr':
      return runAndOr(node, shell);
    case 'Redirected':
      return redirected(node.redirects, shell, () => run(node.command, shell));
    case 'BraceGroup':
      return run(node.body, shell);
    case 'Subshell':
      return checked(inSubshell(node.body, shell), shell);
    case 'Function':
      shell.functions.set(node.name.value, { body: node.body, code: shell.code });
      return SUCCESS;
    case 'If': {
      const body = [node, ...node.elif].find(({ clause }) => succeeds(clause, shell))?.then ?? node.else;
      return body ? run(body, shell) : SUCCESS;
    }
    case 'Case':
      return runCase(node, shell);
    case 'TestCommand':
      return checked(statusOf(testExpression(node.expression, shell)), shell);
    case 'ArithmeticCommand': {
      const value = calculate(node.expression, shell);
      return { code: process.path.lazily(() => !process.path.truth(value)) };
    }
    case 'For': {
      const items = node.wordlist?.flatMap((word) => expandFields(word, shell)) ?? process.args.slice(1);
      if (items.length === 1) process.path.markTested(...items);
      return runLoop(node.body, shell, (round) => {
        const item = items[round];
        if (item) assign(shell, node.name.value, item, at);
        return item !== undefined;
      });
    }
    case 'While':
      return runLoop(
        node.body,
        shell,
        counting(
          shell,
          () => succeeds(node.clause, shell) === (node.kind === 'while'),
          COMPARES.test(textAt(placeIn(shell, node.clause))),
        ),
      );
    case 'ArithmeticFor': {
      calculate(node.initialize, shell);
      const test = counting(shell, () => process.path.truth(calculate(node.test, shell)), true);
      return runLoop(node.body, shell, (round) => (round > 0 && calculate(node.update, shell), test(round)));
    }
    default:
      return runUnknownCode(process, undefined, at);
  }
}

export function runShell(code: Code, process: Process, options: readonly string[] = [], program = 'sh'): Status {
  // zsh has syntax of its own, which a bash parser would call wrong.
  if (program === 'zsh') return runUnknownCode(process, undefined, code.placeOf(0, 0));
  const shell: Shell = {
    process,
    code,
    variables: new Scope(),
    functions: new Map(),
    exitsOnFailure: false,
    hasPipefail: false,
    isTested: false,
    status: SUCCESS,
    run,
  };
  setOptions(shell, options);
  const status = untilExit(() => include(code, shell));
  if (shell.onExit) include(shell.onExit, { ...shell, status, jump: undefined, exitsOnFailure: false });
  return status;
}
