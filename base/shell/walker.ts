import { forEachChild, parse } from 'unbash';
import type * as Syntax from 'unbash';
import { type Scope, UNKNOWN } from './scope';
import type {
  ShellAssignment,
  ShellCommand,
  ShellError,
  ShellOptions,
  ShellRedirect,
  ShellWord,
  Span,
  StatusLink,
} from './types';
import { printedBy, readWord, splitWord, withValue, type WordContext } from './words';
import { findActions, inlineScript, unwrap } from './wrappers';

export const MAX_SHELL_LENGTH = 1024 * 1024;
const MAX_COMMANDS = 10_000;
const MAX_DEPTH = 200;
/** Loops, functions and `eval` visit text again, so the work is limited as well as the input. */
const MAX_CHARACTERS_READ = 8 * MAX_SHELL_LENGTH;
const MAX_LOOP_ROUNDS = 32;

export class LimitReached extends Error {}

/** Where in the text a node stands: all that its commands inherit. */
interface Position extends Pick<
  ShellCommand,
  | 'pipeline'
  | 'pipedFrom'
  | 'status'
  | 'prerequisites'
  | 'conditional'
  | 'unordered'
  | 'background'
  | 'substituted'
  | 'parent'
> {
  scope: Scope;
  span: WordContext['span'];
  redirects: ShellRedirect[];
  /** Collects the commands whose success the enclosing condition proves. */
  proven: ShellCommand[] | undefined;
  depth: number;
  /** How many times the enclosing loops visit it. */
  rounds: number;
}

const masked = (at: Position): Position => ({ ...at, status: 'masked', proven: undefined });
const forked = (at: Position): Position => ({ ...at, scope: at.scope.fork() });
const notLast = (status: StatusLink, failureCounts: boolean): StatusLink =>
  failureCounts && status !== 'masked' ? 'success' : 'masked';

function inNewShell(
  outer: Position,
  { assignments }: ShellCommand,
  cwd: string | undefined,
  args: ShellWord[],
): Position {
  const at = forked(outer);
  Object.assign(at.scope, { cwd, errexit: false, ignoresErrexit: false, pipefail: false });
  at.scope.setArguments(args);
  for (const { name, value } of assignments) at.scope.set(name, value);
  return at;
}

/** Follows a syntax tree as the shell would, and lists the commands that it meets. */
export class Walker {
  readonly commands: ShellCommand[] = [];
  readonly errors: ShellError[] = [];
  private readonly functions = new Map<string, { body: Syntax.SyntaxNode; span: Position['span'] }>();
  private charactersRead = 0;

  constructor(private readonly options: ShellOptions) {}

  visit(node: Syntax.SyntaxNode, outer: Position): void {
    const at = { ...outer, depth: outer.depth + 1 };
    if (at.depth > MAX_DEPTH) throw new LimitReached('it is nested too deeply');
    this.spend(1);
    switch (node.type) {
      case 'Script':
        return this.visitScript(node, at);
      case 'CompoundList':
        return this.visitList(node.commands, at);
      case 'Statement':
        return this.visit(node.command, node.background ? { ...forked(masked(at)), background: true } : at);
      case 'AndOr':
        return this.visitChain(node, at);
      case 'Pipeline':
        return this.visitPipeline(node, at);
      case 'Command':
        return this.visitCommand(node, at);
      case 'BraceGroup':
        return this.visit(node.body, at);
      case 'Subshell':
        return this.visit(node.body, forked(at));
      case 'Redirected':
        return this.visit(node.command, { ...at, redirects: this.redirects(node.redirects, at) });
      case 'Function':
        this.functions.set(node.name.value, { body: node.body, span: at.span });
        return;
      case 'For':
        return this.visitLoop(node, masked(at));
      case 'If':
        return this.visitBranches(node, masked(at));
      case 'CommandExpansion':
      case 'ProcessSubstitution':
      case 'ArithmeticCommandExpansion': {
        const inner = { ...forked(masked(at)), substituted: true, redirects: [], pipeline: { index: 0, length: 1 } };
        const span = node.script?.source === undefined ? at.span : (): Span => at.span(node);
        return node.script && this.visit(node.script, { ...inner, span });
      }
      default: {
        const unordered = at.unordered || /^(While|ArithmeticFor|Select|Coproc)$/.test(node.type);
        return forEachChild(node, (child) => this.visit(child, { ...masked(at), conditional: true, unordered }));
      }
    }
  }

  private spend(characters: number): void {
    this.charactersRead += characters;
    if (this.charactersRead > MAX_CHARACTERS_READ) throw new LimitReached('it expands to too much text');
  }

  private collect(visit: () => void): ShellCommand[] {
    const before = this.commands.length;
    visit();
    return this.commands.slice(before);
  }

  private visitScript(script: Syntax.ParsedScript, at: Position): void {
    for (const { message, pos } of script.errors ?? []) {
      if (message.includes('nesting depth')) throw new LimitReached('it is nested too deeply');
      this.errors.push({ message, offset: at.span({ pos, end: pos }).start });
    }
    this.visitList(script.commands, at);
  }

  private visitList(statements: readonly Syntax.Statement[], at: Position): void {
    statements.forEach((statement, index) => {
      // `set -e` ignores a failure inside an && chain.
      const stopsOnFailure = at.scope.errexit && !at.scope.ignoresErrexit && statement.command.type !== 'AndOr';
      const last = index === statements.length - 1;
      this.visit(statement, last ? at : { ...masked(at), status: notLast(at.status, stopsOnFailure) });
    });
  }

  private visitChain({ commands, operators }: Syntax.AndOr, at: Position): void {
    const lastOr = operators.lastIndexOf('||');
    let { prerequisites } = at;
    commands.forEach((command, index) => {
      const isFallback = operators[index - 1] === '||';
      const isMasked = lastOr >= 0 && index <= lastOr + 1;
      const link = index === commands.length - 1 ? at.status : notLast(at.status, true);
      const proven: ShellCommand[] = [];
      if (isFallback) prerequisites = at.prerequisites;
      const conditional = at.conditional || index > 0;
      const position: Position = { ...at, status: isMasked ? 'masked' : link, prerequisites, conditional, proven };
      this.visit(command, isFallback ? forked(position) : position);
      if (!isFallback) prerequisites = { commands: proven, earlier: prerequisites };
      if (!isMasked) at.proven?.push(...proven);
    });
  }

  private visitBranches(node: Syntax.If, at: Position): void {
    const proven: ShellCommand[] = [];
    const otherwise = { ...forked(at), conditional: true };
    const then = { ...at, conditional: true, prerequisites: { commands: proven, earlier: at.prerequisites } };
    forEachChild(node, (child) =>
      this.visit(child, child === node.clause ? { ...at, proven } : child === node.then ? then : otherwise),
    );
  }

  private visitPipeline({ commands, prefixes }: Syntax.Pipeline, outer: Position): void {
    const at = prefixes.some((prefix) => prefix.type === 'Negation') ? masked(outer) : outer;
    if (commands.length === 1 && commands[0]) return this.visit(commands[0], at);
    let pipedFrom = at.pipedFrom;
    commands.forEach((command, index) => {
      const status = index === commands.length - 1 ? at.status : notLast(at.status, at.scope.pipefail);
      const proven = index === commands.length - 1 || at.scope.pipefail ? at.proven : undefined;
      const stage = { ...forked(at), status, proven, pipedFrom, pipeline: { index, length: commands.length } };
      pipedFrom = this.collect(() => this.visit(command, stage));
    });
  }

  private visitLoop(loop: Syntax.For, at: Position): void {
    const items = (loop.wordlist ?? []).flatMap((word) => splitWord(this.word(word, at), at.scope));
    const rounds = at.rounds * items.length;
    const unrolled = rounds > 0 && rounds <= MAX_LOOP_ROUNDS;
    for (const item of unrolled ? items : [UNKNOWN]) {
      at.scope.set(loop.name.value, item);
      this.visit(loop.body, unrolled ? { ...at, rounds } : { ...at, conditional: true, unordered: true });
    }
  }

  private word(node: Syntax.Word | Syntax.HereDocBody, at: Position): ShellWord {
    const commandsIn = (part: Syntax.SyntaxNode): ShellCommand[] => this.collect(() => this.visit(part, at));
    const word = readWord(node, { scope: at.scope, span: at.span, commandsIn, outputOf: this.options.outputOf });
    this.spend(word.approximate.length + word.substitutions.length);
    return word;
  }

  private assignment({ name, value, text, append }: Syntax.Assignment, at: Position): ShellAssignment {
    if (value.type === 'Word') {
      const word = this.word(value, at);
      return { name, value: append ? withValue(word, undefined) : word };
    }
    const substitutions = this.collect(() => this.visit(value, at));
    return { name, value: { ...at.span(value), ...UNKNOWN, text, approximate: text, parts: [], substitutions } };
  }

  private redirects(nodes: readonly Syntax.Redirection[], at: Position): ShellRedirect[] {
    this.spend(at.redirects.length);
    const own = nodes.flatMap((node): ShellRedirect[] => {
      const source = node.type === 'HereDoc' ? node.body : node.target;
      if (!source) return [];
      const { operator } = node;
      const target = this.word(source, at);
      let kind: ShellRedirect['kind'] = operator.includes('>') ? 'write' : 'read';
      if (node.type !== 'Redirect') kind = 'text';
      else if (operator.endsWith('&') && /^\d*-?$/.test(target.approximate)) kind = 'descriptor';
      const descriptor = node.descriptor?.type === 'FileDescriptor' ? node.descriptor.value : undefined;
      return [{ ...at.span(node), operator, descriptor, kind, target }];
    });
    return at.redirects.concat(own);
  }

  private visitCommand(node: Syntax.Command, at: Position): void {
    const assignments: ShellAssignment[] = [];
    for (const prefix of node.prefix) {
      if (prefix.type !== 'Assignment') continue;
      const assignment = this.assignment(prefix, at);
      assignments.push(assignment);
      if (!node.name) at.scope.set(assignment.name, assignment.value);
    }
    const words = (node.name ? [node.name, ...node.args] : []).flatMap((arg) => {
      if (arg.type === 'Word') return splitWord(this.word(arg, at), at.scope);
      // An argument of export, local or declare.
      const { name, value } = this.assignment(arg, at);
      at.scope.set(name, value);
      const approximate = `${name}=${value.approximate}`;
      const known = value.value === undefined ? undefined : approximate;
      return [{ ...value, ...at.span(arg), text: arg.text, approximate, value: known }];
    });
    this.run(words, assignments, at.span(node), { ...at, redirects: this.redirects(node.redirects, at) });
  }

  private run(words: ShellWord[], assignments: ShellAssignment[], span: Span, at: Position): void {
    if (this.commands.length >= MAX_COMMANDS) throw new LimitReached(`it holds more than ${MAX_COMMANDS} commands`);
    const { exhausted, ...program } = unwrap(words, at.scope.cwd);
    if (exhausted || at.depth > MAX_DEPTH) throw new LimitReached('it is nested too deeply');
    const {
      redirects,
      pipeline,
      pipedFrom,
      status,
      prerequisites,
      conditional,
      unordered,
      background,
      substituted,
      parent,
    } = at;
    const feeder = pipedFrom.at(-1);
    const command: ShellCommand = {
      ...span,
      ...program,
      words,
      assignments: assignments.concat(program.assignments),
      redirects,
      input: redirects.findLast(({ kind }) => kind === 'text')?.target ?? (feeder && printedBy(feeder)),
      pipeline,
      pipedFrom,
      status,
      prerequisites,
      conditional,
      unordered,
      background,
      substituted,
      parent,
      expanded: false,
    };
    this.commands.push(command);
    at.proven?.push(command);
    at.scope.apply(command);

    const inner: Position = { ...at, parent: command, redirects: [], depth: at.depth + 1 };
    this.runFunction(command, inner);
    this.runInlineScript(command, inner);
    this.runExpansion(command, inner);
    for (const action of findActions(command)) this.run(action, [], span, forked(masked(inner)));
  }

  private runFunction(command: ShellCommand, at: Position): void {
    const name = command.words[0]?.value ?? '';
    const definition = this.functions.get(name);
    if (!definition) return;
    command.expanded = true;
    at.scope.setArguments(command.args);
    // Hidden while it runs, so that recursion ends.
    this.functions.delete(name);
    this.visit(definition.body, { ...at, span: definition.span });
    this.functions.set(name, definition);
  }

  private runInlineScript(command: ShellCommand, outer: Position): void {
    const script = inlineScript(command);
    if (!script) return;
    const { code, shellOptions } = script;
    // All of the code is some other command's output, or an unknown variable.
    if (code.parts.every((part) => part.value === undefined)) return;
    command.expanded = true;
    this.spend(code.approximate.length);
    const at = shellOptions ? inNewShell(outer, command, command.cwd, script.args) : outer;
    if (shellOptions) at.scope.setOptions(shellOptions);
    const verbatimAt = code.end - code.start === code.text.length ? code.text.indexOf(code.approximate) : -1;
    const shift = code.start + verbatimAt;
    const span: Position['span'] = ({ pos, end }) =>
      verbatimAt < 0 ? { start: code.start, end: code.end } : { start: shift + pos, end: shift + end };
    const when = command.name === 'trap' ? { ...masked(at), unordered: true } : at;
    this.visit(parse(code.approximate), { ...when, span, pipedFrom: code === command.input ? [] : at.pipedFrom });
  }

  private runExpansion(command: ShellCommand, outer: Position): void {
    const expansion = this.options.expand?.(command);
    if (!expansion) return;
    command.expanded = true;
    this.spend(expansion.code.length);
    const at = inNewShell(outer, command, expansion.cwd, expansion.args);
    this.visit(parse(expansion.code), { ...at, span: () => ({ start: command.start, end: command.end }) });
  }
}
