import { ParseError, parseTOML, type AST } from 'toml-eslint-parser';
import { MAX_DEPTH, tooDeep, type Member, type ObjectNode, type Parsed, type Range, type TreeNode } from './tree';

const MAX_REPAIRS = 3;
const BRACKET_OR_TEXT = /[[\]{}]|#.*|("""|''')[^]*?(?:\1|$)|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\n]*'?/g;

type KeyPart = AST.TOMLKey['keys'][number];

const rangeOf = ({ range: [start, end] }: { range: [number, number] }): Range => ({ start, end });
const nameOf = (part: KeyPart): string => (part.type === 'TOMLBare' ? part.name : part.value);

/** Folds TOML's flat list of tables and dotted keys into nested values. */
class TreeBuilder {
  readonly repeatedKeys = new Map<number, Range[]>();
  private readonly indexes = new Map<ObjectNode, Map<string, Member>>();

  build(program: AST.TOMLProgram): ObjectNode {
    const root: ObjectNode = { type: 'object', range: rangeOf(program), members: [] };
    for (const entry of program.body[0].body) {
      if (entry.type === 'TOMLKeyValue') this.assign(root, entry, 0);
      else this.addTable(root, entry);
    }
    return root;
  }

  private addTable(root: ObjectNode, { key: { keys }, kind, body, range }: AST.TOMLTable): void {
    const newTable = (): ObjectNode => ({ type: 'object', range: rangeOf({ range }), members: [] });
    const last = keys.at(-1);
    let table = this.descend(root, kind === 'array' ? keys.slice(0, -1) : keys, newTable);
    if (kind === 'array' && last) {
      const list = this.child(table, last, () => ({ type: 'array', range: rangeOf({ range }), items: [] }));
      table = newTable();
      if (list.type === 'array') list.items.push(table);
    }
    for (const pair of body) this.assign(table, pair, keys.length);
  }

  private assign(table: ObjectNode, pair: AST.TOMLKeyValue, depth: number): void {
    const { keys } = pair.key;
    const parent = this.descend(table, keys.slice(0, -1), () => ({
      type: 'object',
      range: rangeOf(pair),
      members: [],
    }));
    for (const last of keys.slice(-1)) this.child(parent, last, () => this.convert(pair.value, depth + keys.length));
  }

  private descend(table: ObjectNode, keys: KeyPart[], create: () => ObjectNode): ObjectNode {
    if (keys.length > MAX_DEPTH) throw new RangeError('Too deep');
    return keys.reduce((parent, key) => {
      const child = this.child(parent, key, create);
      const inner = child.type === 'array' ? child.items.at(-1) : child;
      return inner?.type === 'object' ? inner : create();
    }, table);
  }

  private child(table: ObjectNode, part: KeyPart, create: () => TreeNode): TreeNode {
    const index = this.indexes.get(table) ?? new Map<string, Member>();
    const key = nameOf(part);
    let member = index.get(key);
    if (member) {
      this.repeatedKeys.get(member.keyRange.start)?.push(rangeOf(part));
    } else {
      member = { key, keyRange: rangeOf(part), value: create() };
      table.members.push(member);
      this.repeatedKeys.set(member.keyRange.start, []);
      this.indexes.set(table, index.set(key, member));
    }
    return member.value;
  }

  private convert(node: AST.TOMLContentNode, depth: number): TreeNode {
    if (depth > MAX_DEPTH) throw new RangeError('Too deep');
    const range = rangeOf(node);
    if (node.type === 'TOMLArray')
      return { type: 'array', range, items: node.elements.map((item) => this.convert(item, depth + 1)) };
    if (node.type === 'TOMLInlineTable') {
      const table: ObjectNode = { type: 'object', range, members: [] };
      for (const pair of node.body) this.assign(table, pair, depth);
      return table;
    }
    if (node.kind === 'boolean') return { type: 'boolean', range, value: node.value };
    if (node.kind === 'integer' || node.kind === 'float')
      return { type: 'number', range, value: node.value, isInteger: node.kind === 'integer' };
    return { type: 'string', range, value: String(node.value) };
  }
}

/** The parser would build a whole tree first, at some hundred bytes a level. */
function firstTooDeep(text: string): number | undefined {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(BRACKET_OR_TEXT)) {
    if (token === ']' || token === '}') depth = Math.max(0, depth - 1);
    else if ((token === '[' || token === '{') && ++depth > MAX_DEPTH) return index;
  }
  return undefined;
}

/** The parser stops at the first error, so a broken line is blanked and the rest is read again. */
export function parseToml(text: string, repairsLeft = MAX_REPAIRS): Parsed {
  const deepAt = firstTooDeep(text);
  if (deepAt !== undefined) return tooDeep(deepAt);
  try {
    const builder = new TreeBuilder();
    const root = builder.build(parseTOML(text, { tomlVersion: '1.1' }));
    return { root, faults: [], repeatedKeys: builder.repeatedKeys };
  } catch (error) {
    if (error instanceof RangeError) return tooDeep(0);
    if (!(error instanceof ParseError)) throw error;
    const at = Math.max(0, text.slice(0, error.index + 1).trimEnd().length - 1);
    const start = text.lastIndexOf('\n', at) + 1;
    const end = at + text.slice(at).search(/\r?\n|$/);
    const blanked = text.slice(0, start) + ' '.repeat(Math.max(0, end - start)) + text.slice(end);
    const root = repairsLeft > 0 ? parseToml(blanked, repairsLeft - 1).root : undefined;
    return { root, faults: [{ kind: 'malformed', range: { start: at, end }, message: error.message }] };
  }
}
