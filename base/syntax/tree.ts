/** Offsets into a file's text, which has no byte order mark. */
export interface Range {
  start: number;
  end: number;
}

export interface Replacement {
  range: Range;
  text: string;
}

/** The replacements must not overlap. */
export function withReplacements(text: string, replacements: readonly Replacement[]): string {
  let [result, position] = ['', 0];
  for (const { range, text: written } of replacements.toSorted((a, b) => a.range.start - b.range.start)) {
    result += text.slice(position, range.start) + written;
    position = range.end;
  }
  return result + text.slice(position);
}

export type JsonPath = readonly (string | number)[];

export interface Member {
  key: string;
  keyRange: Range;
  value: TreeNode;
}

/** A value with its position, whether it was written as JSON, TOML or YAML. `missing`: a key typed without one. */
export type TreeNode = { range: Range } & (
  | { type: 'object'; members: Member[] }
  | { type: 'array'; items: TreeNode[] }
  | { type: 'string'; value: string }
  | { type: 'number'; value: number; isInteger: boolean }
  | { type: 'boolean'; value: boolean }
  | { type: 'null' | 'missing' }
);

export type ObjectNode = Extract<TreeNode, { type: 'object' }>;

export interface Located {
  node: TreeNode;
  path: JsonPath;
}

export interface SyntaxFault {
  /**
   * Only after a `malformed` one is the tree a guess. An `unquoted` value is in it as it was meant.
   * A host that tolerates a `comment` in JSON still refuses a `hash-comment`.
   */
  kind:
    | 'comment'
    | 'hash-comment'
    | 'trailing-comma'
    | 'missing-comma'
    | 'leading-blank'
    | 'unquoted'
    | 'malformed'
    | 'too-deep';
  range: Range;
  message: string;
  /** How to make the repair by hand, where its kind does not say. */
  remedy?: string;
  repair?: Replacement;
  /** The text could be read in another way too. */
  isGuess?: boolean;
}

export interface Parsed {
  /** Absent when there is no value at all. */
  root?: TreeNode;
  faults: SyntaxFault[];
  /** TOML writes a key again in each table header below it. These are the later places, by the first one's offset. */
  repeatedKeys?: ReadonlyMap<number, readonly Range[]>;
}

export const MAX_DEPTH = 100;
const FEW_MEMBERS = 8;

export function tooDeep(offset: number): Parsed {
  const message = `Values are nested more than ${MAX_DEPTH} levels deep`;
  return { faults: [{ kind: 'too-deep', range: { start: offset, end: offset + 1 }, message }] };
}

/** Of duplicate keys the last one counts. */
export function memberOf(node: TreeNode | undefined, key: string): Member | undefined {
  return node?.type === 'object' ? node.members.findLast((member) => member.key === key) : undefined;
}

/** Nearly always false, so it answers for small objects without building a set. */
export function hasRepeatedKey({ members }: ObjectNode): boolean {
  if (members.length > FEW_MEMBERS) return new Set(members.map(({ key }) => key)).size < members.length;
  return members.some(({ key }, index) => members.findIndex((other) => other.key === key) < index);
}

/** An object's members, without those that a later duplicate replaces. */
export function membersOf(node: TreeNode | undefined): readonly Member[] {
  if (node?.type !== 'object') return [];
  return hasRepeatedKey(node)
    ? [...new Map(node.members.map((member) => [member.key, member])).values()]
    : node.members;
}

export const itemsOf = (node: TreeNode | undefined): TreeNode[] => (node?.type === 'array' ? node.items : []);

/** A list's items with their paths. A lone value counts as a list of one. */
export function listed(node: TreeNode, path: JsonPath): Located[] {
  return node.type === 'array'
    ? node.items.map((item, index) => ({ node: item, path: [...path, index] }))
    : [{ node, path }];
}

/** The range of a list's item, or of an object's member with its key. */
export function childRange(node: TreeNode, index: number): Range | undefined {
  if (node.type !== 'object') return itemsOf(node)[index]?.range;
  const member = node.members[index];
  return member && { start: member.keyRange.start, end: Math.max(member.keyRange.end, member.value.range.end) };
}

export function childIndex(node: TreeNode, step: string | number | undefined): number {
  return node.type === 'object' ? node.members.findLastIndex(({ key }) => key === step) : Number(step);
}

export function nodeAt(root: TreeNode | undefined, path: JsonPath): TreeNode | undefined {
  return path.reduce(
    (node, step) => (typeof step === 'number' ? itemsOf(node)[step] : memberOf(node, step)?.value),
    root,
  );
}

export function stringAt(root: TreeNode | undefined, ...path: JsonPath): string | undefined {
  const node = nodeAt(root, path);
  return node?.type === 'string' ? node.value : undefined;
}

export function booleanAt(root: TreeNode | undefined, ...path: JsonPath): boolean | undefined {
  const node = nodeAt(root, path);
  return node?.type === 'boolean' ? node.value : undefined;
}

export function valueOf(node: TreeNode | undefined): unknown {
  if (node?.type === 'object') return Object.fromEntries(node.members.map(({ key, value }) => [key, valueOf(value)]));
  if (node?.type === 'array') return node.items.map(valueOf);
  if (node?.type === 'null') return null;
  return node && 'value' in node ? node.value : undefined;
}
