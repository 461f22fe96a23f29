// Translates Babel's tree of a JavaScript or TypeScript file.
import { parse } from '@babel/parser';
import type * as Babel from '@babel/types';
import { block, calling, declaration, dotted, literal, named, operation } from '../code/tree';
import type { Entry, Node, Program } from '../code/tree';
import type { Code, Place } from '../source';

type Syntax = Babel.Node | null | undefined;

const isHoisted = (node: Babel.Node): boolean =>
  /^(Function|Import)Declaration$/.test(('declaration' in node && node.declaration ? node.declaration : node).type);

class Translator {
  /** The first `import`, `export` or top-level `await`. */
  moduleSyntax: Place | undefined;
  private depth = 0;
  private base: Node | undefined;

  constructor(private readonly code: Code) {}

  node(node: Syntax): Node {
    const at = this.code.placeOf(node?.start ?? 0, node?.end ?? 0);
    if (!node) return literal(undefined, at);
    if (/^(Import|Export)\w*Declaration$|^MetaProperty$/.test(node.type))
      this.noteModuleSyntax(node, node.type.startsWith('Export') ? 'export' : 'import');
    if (this.depth === 0 && (node.type === 'AwaitExpression' || (node.type === 'ForOfStatement' && node.await)))
      this.noteModuleSyntax(node, node.type === 'AwaitExpression' ? 'await' : 'for await');
    return /Statement$|Declaration$|^Program$/.test(node.type) ? this.statement(node, at) : this.expression(node, at);
  }

  private noteModuleSyntax({ start }: Babel.Node, word: string): void {
    this.moduleSyntax ??= this.code.placeOf(start ?? 0, (start ?? 0) + word.length);
  }

  private all(nodes: readonly Syntax[]): Node[] {
    return nodes.map((node) => this.node(node));
  }

  private statement(node: Babel.Node, at: Place): Node {
    switch (node.type) {
      case 'Program':
      case 'BlockStatement':
        return block(
          this.all([...node.body.filter(isHoisted), ...node.body.filter((each) => !isHoisted(each))]),
          at,
          node.type !== 'Program',
        );
      case 'ExpressionStatement':
        return this.node(node.expression);
      case 'VariableDeclaration':
        return block(
          node.declarations.map(({ id, init }): Node => ({
            type: 'assign',
            target: this.node(id),
            value: this.node(init),
            isDeclaration: node.kind !== 'var',
            at,
          })),
          at,
        );
      case 'FunctionDeclaration':
      case 'ClassDeclaration':
        return declaration(named(node.id?.name ?? 'default', at), this.expression(node, at), at);
      case 'IfStatement':
        return {
          type: 'if',
          test: this.node(node.test),
          yes: this.node(node.consequent),
          no: this.node(node.alternate),
          at,
        };
      case 'SwitchStatement':
        return this.switch(node, at);
      case 'ForOfStatement':
      case 'ForInStatement': {
        const target = this.node(node.left.type === 'VariableDeclaration' ? node.left.declarations[0]?.id : node.left);
        const over = this.node(node.right);
        return {
          type: 'loop',
          target,
          over: node.type === 'ForOfStatement' ? over : { type: 'unknown', items: [over], at },
          body: this.node(node.body),
          at,
        };
      }
      case 'ForStatement':
      case 'WhileStatement':
      case 'DoWhileStatement': {
        const test = node.test && node.type !== 'DoWhileStatement' ? this.node(node.test) : literal(true, at);
        const [start, update] = node.type === 'ForStatement' ? [node.init, node.update] : [];
        return block(
          [this.node(start), { type: 'while', test, body: this.node(node.body), update: this.node(update), at }],
          at,
          true,
        );
      }
      case 'TryStatement': {
        const handlers = node.handler
          ? [{ target: this.node(node.handler.param), body: this.node(node.handler.body) }]
          : [];
        return { type: 'try', body: this.node(node.block), handlers, cleanup: this.node(node.finalizer), at };
      }
      case 'ReturnStatement':
      case 'ThrowStatement':
        return { type: node.type === 'ReturnStatement' ? 'return' : 'throw', of: this.node(node.argument), at };
      case 'BreakStatement':
      case 'ContinueStatement':
        return { type: node.type === 'BreakStatement' ? 'break' : 'continue', at };
      case 'LabeledStatement':
        return this.node(node.body);
      case 'ImportDeclaration':
        return node.importKind === 'type' ? block([], at) : this.imports(node, at);
      case 'ExportAllDeclaration':
        return { type: 'import-all', of: { type: 'import', name: node.source.value, at }, at };
      case 'TSEnumDeclaration': {
        const entries = node.members.map(({ id, initializer }, index) => ({
          key: this.key(id, false),
          value: initializer ? this.node(initializer) : literal(index, at),
        }));
        return declaration(this.node(node.id), { type: 'object', entries, at }, at);
      }
      case 'ExportNamedDeclaration':
      case 'ExportDefaultDeclaration':
        return this.exports(node, at);
      default:
        return block([], at);
    }
  }

  private imports({ source, specifiers }: Babel.ImportDeclaration, at: Place): Node {
    const module: Node = { type: 'import', name: source.value, at };
    const bindings = specifiers.map((each) => {
      const name =
        each.type === 'ImportSpecifier' && each.imported.type === 'Identifier' ? each.imported.name : undefined;
      const whole =
        each.type === 'ImportDefaultSpecifier' ? calling(named('import.default', at), [module], at) : module;
      return declaration(this.node(each.local), name ? dotted(module, name, at) : whole, at);
    });
    return block([module, ...bindings], at);
  }

  /** A module's top-level names are its exports, so only another name or a default needs a binding. */
  private exports(node: Babel.ExportNamedDeclaration | Babel.ExportDefaultDeclaration, at: Place): Node {
    if (node.type === 'ExportDefaultDeclaration')
      return declaration(named('default', at), this.node(node.declaration), at);
    if (node.exportKind === 'type' && node.source) return block([], at);
    if (node.declaration) return this.node(node.declaration);
    const from: Node | undefined = node.source ? { type: 'import', name: node.source.value, at } : undefined;
    return block(
      node.specifiers.flatMap((each) =>
        each.type === 'ExportSpecifier'
          ? declaration(this.node(each.exported), from ? dotted(from, each.local.name, at) : this.node(each.local), at)
          : [],
      ),
      at,
    );
  }

  /** A loop of one round, so that `break` leaves it. Once a case is chosen, the later ones run too. */
  private switch({ discriminant, cases }: Babel.SwitchStatement, at: Place): Node {
    const [subject, isChosen] = [named(' subject', at), named(' chosen', at)];
    const steps = cases.map(({ test, consequent }): Node => {
      const value = this.node(test);
      const right = test ? operation('==', subject, value, value.at) : literal(true, at);
      const yes = block([declaration(isChosen, literal(true, at), at), ...this.all(consequent)], at);
      return { type: 'if', test: { type: 'or', left: isChosen, right, at: value.at }, yes, at };
    });
    const start = [declaration(subject, this.node(discriminant), at), declaration(isChosen, literal(false, at), at)];
    return { type: 'loop', body: block([...start, ...steps], at, true), at };
  }

  private entry(member: Babel.Node): Entry[] {
    if (member.type === 'SpreadElement' || member.type === 'RestElement')
      return [{ value: this.node(member.argument) }];
    if (!('key' in member) || member.type.startsWith('TS')) return [];
    const key = this.key(member.key, 'computed' in member && member.computed === true);
    const value = this.node('value' in member ? member.value : member);
    // An arrow function among a class's properties has the instance for its `this`.
    const isBound = value.type === 'function' && /^Class\w*Property$/.test(member.type);
    return [{ key, value: isBound ? { ...value, self: 'this', role: 'method' } : value }];
  }

  private key(key: Babel.Node, isComputed: boolean): Node {
    const name = this.node(key.type === 'PrivateName' ? key.id : key);
    return !isComputed && name.type === 'name' ? literal(name.name, name.at) : name;
  }

  private call(node: Babel.CallExpression | Babel.OptionalCallExpression | Babel.NewExpression, at: Place): Node {
    const callee = this.node(node.callee);
    const args = this.all(node.arguments);
    const method = callee.type === 'member' && callee.key.type === 'literal' ? callee.key.value : undefined;
    const isSuper = ('object' in node.callee ? node.callee.object : node.callee).type === 'Super';
    if (isSuper) {
      const inherited = dotted(this.base ?? literal(null, at), `${method ?? 'constructor'}`, at);
      return { type: 'call', callee: inherited, args, named: [], self: named('this', at), at };
    }
    if (callee.type !== 'member' || !/^(then|catch|finally)$/.test(`${method}`) || !args[0]) {
      return {
        type: 'call',
        callee: node.callee.type === 'Import' ? named('import', at) : callee,
        args,
        named: [],
        at,
      };
    }
    // Asynchronous functions are run at once, so a promise's handlers are a call and a `try`.
    const settled: Node = { type: 'await', of: callee.of, at };
    const error = named(' error', at);
    const handling: Node = {
      type: 'call',
      callee: args[0],
      args: [method === 'then' ? settled : error],
      named: [],
      at,
    };
    if (method === 'finally')
      return { type: 'try', body: settled, handlers: [], cleanup: calling(args[0], [], at), at };
    return method === 'then'
      ? handling
      : { type: 'try', body: settled, handlers: [{ target: error, body: handling }], at };
  }

  private function(node: Babel.Function, at: Place): Node {
    this.depth++;
    const body: Node =
      node.body.type === 'BlockStatement' ? this.node(node.body) : { type: 'return', of: this.node(node.body), at };
    this.depth--;
    const params = this.all(
      node.params.map((param) => (param.type === 'TSParameterProperty' ? param.parameter : param)),
    );
    const stores = params.flatMap((param, index) => {
      const value = param.type === 'default' ? param.target : param;
      const isProperty = node.params[index]?.type === 'TSParameterProperty' && value.type === 'name';
      return isProperty ? declaration(dotted(named('this', at), value.name, at), value, at) : [];
    });
    return {
      type: 'function',
      params,
      body: stores.length > 0 ? block([...stores, body], at) : body,
      self: node.type === 'ArrowFunctionExpression' ? undefined : 'this',
      role: 'kind' in node ? (node.kind === 'get' ? 'getter' : 'method') : undefined,
      at,
    };
  }

  private unary({ operator, argument }: Babel.UnaryExpression, at: Place): Node {
    // Asking for these is how a script finds out which kind of module it is.
    const isModuleTest =
      operator === 'typeof' && argument.type === 'Identifier' && /^(require|module|__\w+)$/.test(argument.name);
    if (isModuleTest) return named(`typeof ${argument.name}`, at);
    const of = this.node(argument);
    if (operator === '!') return { type: 'not', of, at };
    if (operator === '-') return operation('-', literal(0, at), of, at);
    if (operator === 'delete' && of.type === 'member') return calling(dotted(of.of, 'delete', at), [of.key], at);
    return operator === 'typeof' ? calling(named('typeof', at), [of], at) : { type: 'unknown', items: [of], at };
  }

  private expression(node: Babel.Node, at: Place): Node {
    switch (node.type) {
      case 'StringLiteral':
      case 'NumericLiteral':
      case 'BooleanLiteral':
        return literal(node.value, at);
      case 'NullLiteral':
        return literal(null, at);
      case 'RegExpLiteral':
        return calling(named('RegExp', at), [literal(node.pattern, at), literal(node.flags, at)], at);
      case 'TemplateLiteral': {
        const items = node.quasis.flatMap(({ value }, index) => [
          literal(value.cooked ?? '', at),
          ...this.all(node.expressions.slice(index, index + 1)),
        ]);
        return { type: 'template', items, at };
      }
      case 'Identifier':
        return node.name === 'undefined' ? literal(undefined, at) : named(node.name, at);
      case 'ThisExpression':
        return named('this', at);
      case 'MetaProperty':
        return named('import.meta', at);
      case 'ArrayExpression':
      case 'ArrayPattern':
        return { type: 'list', items: this.all(node.elements), at };
      case 'ObjectExpression':
      case 'ObjectPattern':
        return { type: 'object', entries: node.properties.flatMap((member) => this.entry(member)), at };
      case 'ClassDeclaration':
      case 'ClassExpression': {
        const { base: outer } = this;
        const base = (this.base = node.superClass ? this.node(node.superClass) : undefined);
        const own = node.body.body.flatMap((member) => this.entry(member));
        this.base = outer;
        return { type: 'object', entries: [...(base ? [{ value: base }] : []), ...own], isClass: true, at };
      }
      case 'SpreadElement':
      case 'RestElement':
        return { type: 'spread', of: this.node(node.argument), at };
      case 'AssignmentPattern':
        return { type: 'default', target: this.node(node.left), value: this.node(node.right), at };
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
      case 'ObjectMethod':
      case 'ClassMethod':
      case 'ClassPrivateMethod':
        return this.function(node, at);
      case 'MemberExpression':
      case 'OptionalMemberExpression':
        return {
          type: 'member',
          of: this.node(node.object),
          key: this.key(node.property, node.computed),
          isNamed: !node.computed,
          at,
        };
      case 'CallExpression':
      case 'OptionalCallExpression':
      case 'NewExpression':
        return this.call(node, at);
      case 'AwaitExpression':
        return { type: 'await', of: this.node(node.argument), at };
      case 'UnaryExpression':
        return this.unary(node, at);
      case 'UpdateExpression':
        return {
          type: 'assign',
          target: this.node(node.argument),
          value: operation(node.operator.charAt(0), this.node(node.argument), literal(1, at), at),
          isDeclaration: false,
          at,
        };
      case 'BinaryExpression': {
        const plain = operation(
          /^[!=]=/.test(node.operator) ? '==' : node.operator,
          this.node(node.left),
          this.node(node.right),
          at,
        );
        return node.operator.startsWith('!') ? { type: 'not', of: plain, at } : plain;
      }
      case 'LogicalExpression':
        return {
          type: node.operator === '&&' ? 'and' : 'or',
          left: this.node(node.left),
          right: this.node(node.right),
          at,
        };
      case 'ConditionalExpression':
        return {
          type: 'if',
          test: this.node(node.test),
          yes: this.node(node.consequent),
          no: this.node(node.alternate),
          at,
        };
      case 'AssignmentExpression': {
        const [target, right, operator] = [this.node(node.left), this.node(node.right), node.operator.slice(0, -1)];
        const value: Node = /^(\?\?|\|\|)$/.test(operator)
          ? { type: 'or', left: target, right, at }
          : operator
            ? operation(operator, target, right, at)
            : right;
        return { type: 'assign', target, value, isDeclaration: false, at };
      }
      case 'SequenceExpression':
        return block(this.all(node.expressions), at);
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
      case 'TSNonNullExpression':
      case 'TSTypeAssertion':
        return this.node(node.expression);
      default:
        return { type: 'unknown', items: [], isOpaque: node.type === 'TaggedTemplateExpression', at };
    }
  }
}

export function parseJavaScript(code: Code): Program {
  try {
    const { program } = parse(code.text, {
      sourceType: 'unambiguous',
      allowReturnOutsideFunction: true,
      attachComment: false,
      plugins: /\.[cm]?js$/.test(code.file ?? '') ? [] : ['typescript'],
    });
    const translator = new Translator(code);
    return { body: translator.node(program), moduleSyntax: translator.moduleSyntax };
  } catch (error) {
    const { pos, missingPlugin, message } = error as SyntaxError & { pos?: number; missingPlugin?: unknown };
    if (pos === undefined) throw error;
    const start = Math.max(0, Math.min(pos, code.text.trimEnd().length - 1));
    const at = code.placeOf(start, start + (/^\w+/.exec(code.text.slice(start, start + 40))?.[0].length ?? 1));
    // Newer syntax is the parser's gap, and no fault of the script.
    if (missingPlugin) return { body: { type: 'unknown', items: [], isOpaque: true, at } };
    return {
      fault: { problem: message.replace(/\.? \(\d+:\d+\)$/, '').replace(/^./, (first) => first.toLowerCase()), at },
    };
  }
}
