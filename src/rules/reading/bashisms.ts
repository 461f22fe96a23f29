import { Memo } from '../../../base/memo';
import { forEachChild, readShell, type Span } from '../../../base/shell/shell.bundle';

type SyntaxNode = Parameters<typeof forEachChild>[0];

export interface Bashism extends Span {
  what: string;
  /** What dash does with it, where that is not a plain failure. */
  effect?: string;
}

const BASH_BUILTINS = ['source', 'declare', 'let', 'shopt', 'mapfile', 'readarray', 'pushd', 'popd', 'disown'];

function bashismAt(node: SyntaxNode, text: string): Bashism | undefined {
  const whole = (what: string): Bashism => ({ what, start: node.pos, end: node.end });
  const token = (what: string, effect?: string): Bashism => {
    const start = Math.max(node.pos, text.indexOf(what, node.pos));
    return { what, effect, start, end: start + what.length };
  };
  switch (node.type) {
    case 'TestCommand':
      return token('[[', 'the test is never true');
    case 'HereString':
      return token('<<<');
    case 'ArithmeticCommand':
    case 'ArithmeticFor':
      return token('((');
    case 'ProcessSubstitution':
      return token(`${node.operator}(`);
    case 'AnsiCQuoted':
      return { ...whole("$'…'"), effect: 'the text comes out wrong' };
    case 'ArrayValue':
      return whole('An array');
    case 'Function':
      return text.startsWith('function', node.pos) ? token('function') : undefined;
    case 'Pipeline':
      return node.operators.includes('|&') ? token('|&') : undefined;
    case 'Redirect':
      return node.operator.startsWith('&>')
        ? token(node.operator, 'the command goes to the background and counts as a success')
        : undefined;
    case 'ParameterExpansion':
      return (node.index ?? (node.prefix === '!' || /Replace|Slice|Case|Transform/.test(node.operation?.type ?? '')))
        ? whole(node.text)
        : undefined;
    case 'Command': {
      const name = node.name?.value ?? '';
      const has = (word: string): boolean => node.args.some((arg) => arg.text === word);
      if (BASH_BUILTINS.includes(name)) return token(name);
      if ((name === '[' || name === 'test') && has('==')) return token('==', 'the test is never true');
      return name === 'set' && has('pipefail') ? token('pipefail') : undefined;
    }
    default:
      return undefined;
  }
}

/** Every node of a tree, outermost first and without recursion: a hook may nest deeply. */
function nodesIn(root: SyntaxNode | undefined): SyntaxNode[] {
  const nodes = root ? [root] : [];
  for (const node of nodes) forEachChild(node, (child) => nodes.push(child));
  return nodes;
}

/** Most texts have none of these, and need no parsing. */
const SUSPECTS = new RegExp(
  String.raw`\[\[|<<<|\(\(|[<>=]\(|\$'|\|&|&>|==|\$\{[^}]{0,80}[[/:^,@!]|pipefail|function|${BASH_BUILTINS.join(' |')}`,
);

/** The first piece of a shell text that bash has and a plain POSIX shell lacks. */
export function firstBashism(text: string): Bashism | undefined {
  if (!SUSPECTS.test(text)) return undefined;
  const [first] = nodesIn(readShell(text).tree)
    .flatMap((node) => bashismAt(node, text) ?? [])
    .sort((a, b) => a.start - b.start);
  return first;
}

const inScripts = new Memo<Bashism | undefined>(8_000_000);

/** A script that looks for bash starts itself again under it. */
export const bashismInScript = (text: string): Bashism | undefined =>
  inScripts.get(text, () => (/BASH_VERSION|exec bash/.test(text) ? undefined : firstBashism(text)));
