// Translates Lezer's tree of a Python file.
import { block, calling, declaration, dotted, literal, named, operation } from '../code/tree';
import type { Entry, Handler, Node, Program } from '../code/tree';
import type { Code, Place } from '../source';
import { childNamed, groups, inside, syntaxOf, type Syntax } from './syntax';
import { syntaxFaultIn } from './syntax-faults';

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\n': '', '\\': '\\', '"': '"', "'": "'" };

class Translator {
  /** The names that the current function declares `global` or `nonlocal`. */
  private outerNames = new Set<string>();
  /** The first base of the current class. */
  private base: Node | undefined;

  constructor(private readonly code: Code) {}

  node(syntax: Syntax | undefined): Node {
    if (!syntax) return literal(undefined, this.code.placeOf(0, 0));
    const at = this.code.placeOf(syntax.from, syntax.to);
    if (syntax.name === 'Script' || syntax.name === 'Body' || syntax.name === 'StatementGroup') {
      const statements = syntax.children.filter(({ name }) => name !== ':' && name !== ';');
      return block(
        statements.map((child) => this.node(child)),
        at,
      );
    }
    if (syntax.isBroken) return { type: 'unknown', items: [], isOpaque: true, at };
    return /Statement$|Definition$/.test(syntax.name) ? this.statement(syntax, at) : this.expression(syntax, at);
  }

  private text(syntax: Syntax | undefined): string {
    return syntax ? this.code.text.slice(syntax.from, syntax.to) : '';
  }

  private item([first, second]: Syntax[], at: Place): Node {
    return second && /^\*\*?$/.test(this.text(first))
      ? { type: 'spread', of: this.node(second), at }
      : this.node(first);
  }

  /** One expression, or several with commas as a tuple. */
  private sequence(nodes: Syntax[], at: Place): Node {
    return nodes.length <= 1
      ? this.node(nodes[0])
      : { type: 'list', items: groups(nodes).map((run) => this.item(run, at)), at };
  }

  private assignment(target: Node, value: Node, at: Place): Node {
    return {
      type: 'assign',
      target,
      value,
      isDeclaration: target.type !== 'name' || !this.outerNames.has(target.name),
      at,
    };
  }

  /** The clauses of a compound statement: each keyword with what follows it, up to and with its block. */
  private clauses({ children }: Syntax): { keyword: string; head: Syntax[]; body: Node }[] {
    const bodies = children.filter(({ name }) => name === 'Body');
    return groups(
      children.filter(({ name }) => name !== 'async'),
      'Body',
    ).map(([keyword, ...head], index) => ({
      keyword: keyword?.name ?? '',
      head,
      body: this.node(bodies[index]),
    }));
  }

  private statement(syntax: Syntax, at: Place): Node {
    const { children } = syntax;
    const [first, second] = children;
    switch (syntax.name) {
      case 'ExpressionStatement':
        return this.sequence(children, at);
      case 'AssignStatement': {
        const sides = groups(
          children.filter(({ name }) => name !== 'TypeDef'),
          'AssignOp',
        ).map((side) => this.sequence(side, at));
        return sides.length > 1
          ? sides.reduceRight((value, target) => this.assignment(target, value, at))
          : block([], at);
      }
      case 'UpdateStatement': {
        const value = operation(
          this.text(second).slice(0, -1),
          this.node(first),
          this.sequence(children.slice(2), at),
          at,
        );
        return this.assignment(this.node(first), value, at);
      }
      case 'ReturnStatement':
        return { type: 'return', of: this.sequence(children.slice(1), at), at };
      case 'RaiseStatement':
        return { type: 'throw', of: second && this.node(second), at };
      case 'BreakStatement':
      case 'ContinueStatement':
        return { type: syntax.name === 'BreakStatement' ? 'break' : 'continue', at };
      case 'ScopeStatement':
        for (const child of children) this.outerNames.add(this.text(child));
        return block([], at);
      case 'ImportStatement':
        return this.imports(syntax, at);
      case 'IfStatement':
        return this.clauses(syntax).reduceRight<Node>(
          (no, { head: [test], body }) => (test ? { type: 'if', test: this.node(test), yes: body, no, at } : body),
          block([], at),
        );
      case 'WhileStatement':
        return { type: 'while', test: this.node(second), body: this.node(children[2]), at };
      case 'ForStatement': {
        const [{ head, body } = { head: [], body: block([], at) }] = this.clauses(syntax);
        const [target = [], over = []] = groups(head, 'in');
        return { type: 'loop', target: this.sequence(target, at), over: this.sequence(over, at), body, at };
      }
      case 'TryStatement': {
        const clauses = this.clauses(syntax);
        const bodyOf = (word: string): Node | undefined => clauses.find(({ keyword }) => keyword === word)?.body;
        const handlers = clauses.flatMap(({ keyword, head, body }): Handler[] =>
          keyword === 'except' && !/KeyboardInterrupt|SystemExit/.test(this.text(head[0]))
            ? [{ target: head[2] && this.node(head[2]), body }]
            : [],
        );
        return {
          type: 'try',
          body: bodyOf('try') ?? block([], at),
          handlers,
          otherwise: bodyOf('else'),
          cleanup: bodyOf('finally'),
          at,
        };
      }
      case 'WithStatement':
        return block(
          this.clauses(syntax).map(({ head, body }) =>
            groups(head.filter(({ name }) => !/^[()]$/.test(name))).reduceRight(
              (inner, item) => this.within(item, inner, at),
              body,
            ),
          ),
          at,
        );
      case 'MatchStatement':
        return this.match(syntax, at);
      case 'DecoratedStatement':
        return this.decorated(children, at);
      case 'DeleteStatement':
        return block(
          children
            .map((child) => this.node(child.name === 'MemberExpression' ? child : undefined))
            .flatMap((target) =>
              target.type === 'member' ? calling(dotted(target.of, 'delete', at), [target.key], at) : [],
            ),
          at,
        );
      case 'FunctionDefinition':
        return declaration(this.node(childNamed(syntax, 'VariableName')), this.function(syntax, at), at);
      case 'ClassDefinition':
        return declaration(this.node(second), this.class(syntax, at), at);
      default:
        return { type: 'unknown', items: [], isOpaque: !/^(Pass|Assert|Type)/.test(syntax.name), at };
    }
  }

  /** One item of a `with`. Only a redirection of standard output is undone at its end. */
  private within([given, , name]: Syntax[], body: Node, at: Place): Node {
    const value = this.node(given);
    if (value.type !== 'call' || !this.text(given?.children[0]).endsWith('redirect_stdout'))
      return block([name ? this.assignment(this.node(name), value, at) : value, body], at);
    const earlier = named(` stdout ${at.start}`, at);
    const cleanup = calling(value.callee, [earlier], at);
    return block([declaration(earlier, value, at), { type: 'try', body, handlers: [], cleanup, at }], at);
  }

  private decorated(children: Syntax[], at: Place): Node {
    const definition = this.node(children.at(-1));
    if (definition.type !== 'assign' || definition.value.type !== 'function') return definition;
    const value = children.slice(0, -1).reduceRight<Node>((inner, decorator) => {
      const [first, ...names] = decorator.children.filter(({ name }) => name === 'VariableName');
      const callee = names.reduce((of, name) => dotted(of, this.text(name), at), this.node(first));
      const args = childNamed(decorator, 'ArgList');
      return calling(named('@', at), [args ? this.call(callee, args, at) : callee, inner], at);
    }, definition.value);
    return { ...definition, value };
  }

  private imports(syntax: Syntax, at: Place): Node {
    const words = (nodes: Syntax[]): string => nodes.map((node) => this.text(node)).join('');
    const index = syntax.children.findIndex(({ name }) => name === 'import');
    const from = words(syntax.children.slice(1, Math.max(index, 1)));
    const runs = groups(syntax.children.slice(index + 1).filter(({ name }) => !/^[()]$/.test(name)));
    return block(
      runs.map((run): Node => {
        const [name = '', alias] = groups(run, 'as').map(words);
        if (name === '*') return { type: 'import-all', of: { type: 'import', name: from, at }, at };
        const [top = name] = name.split('.');
        const value: Node = { type: 'import', name: from ? `${from} ${name}` : name, at };
        if (alias || top === name) return declaration(named(alias ?? name, at), value, at);
        return block([value, declaration(named(top, at), { type: 'import', name: top, at }, at)], at);
      }),
      at,
    );
  }

  private match(syntax: Syntax, at: Place): Node {
    const subject = named(' subject', at);
    const test = (pattern: Syntax | undefined): Node => {
      const place = pattern ? this.code.placeOf(pattern.from, pattern.to) : at;
      if (pattern?.name === 'LiteralPattern') return operation('==', subject, this.node(pattern.children[0]), place);
      if (pattern?.name === 'CapturePattern') return literal(true, place);
      if (pattern?.name !== 'OrPattern') return { type: 'unknown', items: [subject], at: place };
      return groups(pattern.children, 'LogicOp')
        .map(([each]) => test(each))
        .reduce((left, right) => ({ type: 'or', left, right, at: place }));
    };
    const cases = (childNamed(syntax, 'MatchBody')?.children.slice(1) ?? []).reduceRight<Node>(
      (no, clause) => {
        const guard = childNamed(clause, 'Guard')?.children[1];
        const left = test(clause.children[1]);
        return {
          type: 'if',
          test: guard ? { type: 'and', left, right: this.node(guard), at } : left,
          yes: this.node(clause.children.at(-1)),
          no,
          at,
        };
      },
      block([], at),
    );
    return block([declaration(subject, this.node(syntax.children[1]), at), cases], at);
  }

  private class(syntax: Syntax, at: Place): Node {
    const bases = groups(inside(childNamed(syntax, 'ArgList'))).flatMap((run) =>
      run.length === 1 ? this.node(run[0]) : [],
    );
    const { base } = this;
    const fields: string[] = [];
    this.base = bases[0];
    const own = (childNamed(syntax, 'Body')?.children ?? []).flatMap((member): Entry[] => {
      const definition = member.name === 'DecoratedStatement' ? (member.children.at(-1) ?? member) : member;
      const place = this.code.placeOf(member.from, member.to);
      const name = this.text(childNamed(definition, 'VariableName'));
      const key = literal(name, place);
      const decorators = this.code.text.slice(member.from, definition.from);
      const role = decorators.includes('@static') ? undefined : decorators.includes('property') ? 'getter' : 'method';
      if (definition.name === 'FunctionDefinition') return [{ key, value: this.function(definition, place, role) }];
      if (definition.name !== 'AssignStatement') return [];
      if (childNamed(definition, 'TypeDef')) fields.push(name);
      return childNamed(definition, 'AssignOp') ? [{ key, value: this.node(definition.children.at(-1)) }] : [];
    });
    this.base = base;
    // These add nothing that a script reads.
    const adding = bases.filter((each) => each.type !== 'name' || !/^(object|ABC)$/.test(each.name));
    return { type: 'object', entries: [...adding.map((value) => ({ value })), ...own], isClass: true, fields, at };
  }

  private function(syntax: Syntax, at: Place, role?: 'method' | 'getter'): Node {
    const listed = childNamed(syntax, 'ParamList')?.children.filter(({ name }) => !/^([()]|TypeDef)$/.test(name)) ?? [];
    const others = groups(listed).find(([first]) => first?.name === '**')?.[1];
    const params = groups(listed).flatMap((run): Node[] => {
      if (run[0]?.name === '**') return [];
      if (run[1]?.name === 'AssignOp')
        return [{ type: 'default', target: this.node(run[0]), value: this.node(run[2]), at }];
      return run.at(-1)?.name === 'VariableName' ? [this.item(run, at)] : [];
    });
    const { outerNames } = this;
    this.outerNames = new Set();
    const body = this.node(syntax.children.at(-1));
    this.outerNames = outerNames;
    const self = role ? params.shift() : undefined;
    const isLambda = syntax.name === 'LambdaExpression';
    return {
      type: 'function',
      params,
      body: isLambda ? { type: 'return', of: body, at } : body,
      self: self?.type === 'name' ? self.name : undefined,
      others: others && this.text(others),
      role,
      at,
    };
  }

  private string(syntax: Syntax, at: Place): Node {
    const [opening = '', prefix = '', quote = ''] = /^(\w*)("""|'''|.)/.exec(this.text(syntax)) ?? [];
    const piece = (from: number, to: number): Node => {
      let text = this.code.text.slice(from, to).replaceAll('\r\n', '\n');
      if (!/r/i.test(prefix)) text = text.replace(/\\([^])/g, (all, name: string) => ESCAPES[name] ?? all);
      return literal(/f/i.test(prefix) ? text.replace(/([{}])\1/g, '$1') : text, at);
    };
    const items: Node[] = [];
    let from = syntax.from + opening.length;
    for (const hole of syntax.children.filter(({ name }) => name === 'FormatReplacement')) {
      const value = this.node(hole.children[1]);
      items.push(piece(from, hole.from), hole.children.length > 3 ? { type: 'unknown', items: [value], at } : value);
      from = hole.to;
    }
    const last = piece(from, syntax.to - quote.length);
    return items.length > 0 ? { type: 'template', items: [...items, last], at } : last;
  }

  private comprehension(nodes: Syntax[], at: Place): Node {
    const [[element] = [], clause = [], ...nested] = groups(nodes, 'for');
    const [head = [], ...tests] = groups(clause, 'if');
    const [target = [], over = []] = groups(head, 'in');
    if (nested.length > 0) return { type: 'unknown', items: [this.sequence(over, at)], at };
    const body = tests.reduceRight<Node>(
      (yes, [test]) => ({ type: 'if', test: this.node(test), yes, at }),
      this.node(element),
    );
    return block(
      [{ type: 'loop', target: this.sequence(target, at), over: this.sequence(over, at), body, collects: true, at }],
      at,
      true,
    );
  }

  private call(callee: Node, list: Syntax | undefined, at: Place): Node {
    if (list && childNamed(list, 'for')) return calling(callee, [this.comprehension(inside(list), at)], at);
    const runs = groups(inside(list));
    const isNamed = ([first, second]: Syntax[]): boolean => second?.name === 'AssignOp' || first?.name === '**';
    const args = runs.filter((run) => !isNamed(run)).map((run) => this.item(run, at));
    const names = runs.filter(isNamed).map((run): [string, Node] => [this.text(run[0]), this.node(run.at(-1))]);
    const call = { type: 'call', callee, args, named: names, at } as const;
    if (callee.type !== 'member') return call;
    const { of, key } = callee;
    if (of.type === 'call' && of.callee.type === 'name' && of.callee.name === 'super')
      return { ...call, callee: { ...callee, of: this.base ?? literal(null, at) }, self: named('self', at) };
    return key.type === 'literal' && key.value === '__init__' ? { ...call, args: args.slice(1), self: args[0] } : call;
  }

  private binary({ children }: Syntax, at: Place): Node {
    const [left, right] = [this.node(children[0]), this.node(children.at(-1))];
    const operator = children
      .slice(1, -1)
      .map((child) => this.text(child))
      .join(' ');
    if (operator === 'and' || operator === 'or') return { type: operator, left, right, at };
    const plain = operation(/^(is|!=)/.test(operator) ? '==' : operator.replace('not ', ''), left, right, at);
    return /not|!=/.test(operator) ? { type: 'not', of: plain, at } : plain;
  }

  private expression(syntax: Syntax, at: Place): Node {
    const { children } = syntax;
    const [first, second, third] = children;
    switch (syntax.name) {
      case 'VariableName':
        return named(this.text(syntax), at);
      case 'Number':
        return literal(Number(this.text(syntax).replaceAll('_', '')), at);
      case 'Boolean':
      case 'None':
        return literal(syntax.name === 'None' ? null : this.text(syntax) === 'True', at);
      case 'String':
      case 'FormatString':
        return this.string(syntax, at);
      case 'ContinuedString':
        return { type: 'template', items: children.map((child) => this.node(child)), at };
      case 'ParenthesizedExpression':
      case 'AwaitExpression':
        return this.node(second);
      case 'TupleExpression':
      case 'ArrayExpression':
      case 'SetExpression':
        return { type: 'list', items: groups(inside(syntax)).map((run) => this.item(run, at)), at };
      case 'ComprehensionExpression':
      case 'ArrayComprehensionExpression':
      case 'SetComprehensionExpression':
        return this.comprehension(inside(syntax), at);
      case 'DictionaryExpression': {
        const entries = groups(inside(syntax)).map((run) => ({
          key: run[2] && this.node(run[0]),
          value: this.node(run.at(-1)),
        }));
        return { type: 'object', entries, at };
      }
      case 'MemberExpression':
        if (third) return dotted(this.node(first), this.text(third), at);
        if (second && childNamed(second, 'Slice')) {
          const parts = childNamed(second, 'Slice')?.children ?? [];
          const colon = parts.findIndex(({ name }) => name === ':');
          const from = colon > 0 ? this.node(parts[0]) : literal(0, at);
          return calling(
            dotted(this.node(first), 'slice', at),
            [from, ...parts.slice(colon + 1, colon + 2).map((end) => this.node(end))],
            at,
          );
        }
        return { type: 'member', of: this.node(first), key: this.sequence(inside(second), at), isNamed: false, at };
      case 'CallExpression':
        return this.call(this.node(first), second, at);
      case 'BinaryExpression':
        return this.binary(syntax, at);
      case 'UnaryExpression':
        if (/^[+ ]$/.test(this.text(first))) return this.node(second);
        return first?.name === 'not'
          ? { type: 'not', of: this.node(second), at }
          : operation(this.text(first), literal(0, at), this.node(second), at);
      case 'ConditionalExpression':
        return { type: 'if', test: this.node(third), yes: this.node(first), no: this.node(children[4]), at };
      case 'NamedExpression':
        return this.assignment(this.node(first), this.node(third), at);
      case 'LambdaExpression':
        return this.function(syntax, at);
      default:
        return { type: 'unknown', items: [], at };
    }
  }
}

export function parsePython(code: Code): Program {
  const { syntax, errors } = syntaxOf(code.text);
  const fault = syntaxFaultIn(code, errors);
  return fault ? { fault } : { body: new Translator(code).node(syntax) };
}
