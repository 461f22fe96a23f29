// The small language that Python and JavaScript are both translated into.
import type { Place } from '../source';
import type { Scalar } from '../values';

type Shape =
  | { type: 'literal'; value: Scalar }
  | { type: 'name'; name: string }
  | { type: 'template' | 'list'; items: Node[] }
  /** A block has names of its own with `isScope`. */
  | { type: 'block'; items: Node[]; isScope?: boolean }
  /** Its parts are run, and its result is unknown. */
  | { type: 'unknown'; items: Node[]; /** It could not be read, and may do anything. */ isOpaque?: boolean }
  | { type: 'spread'; of: Node }
  | { type: 'object'; entries: Entry[]; isClass?: boolean; fields?: string[] }
  | { type: 'member'; of: Node; key: Node; /** Written with a dot. */ isNamed: boolean }
  /** The name `**` spreads its value. With `self`, a base class's method is called on that object. */
  | { type: 'call'; callee: Node; args: Node[]; named: [string, Node][]; self?: Node }
  | { type: 'operator'; operator: string; left: Node; right: Node }
  | { type: 'not' | 'await'; of: Node }
  | { type: 'and' | 'or'; left: Node; right: Node }
  | { type: 'if'; test: Node; yes: Node; no?: Node }
  | { type: 'assign'; target: Node; value: Node; isDeclaration: boolean }
  /** As a target: the value to take when there is none. */
  | { type: 'default'; target: Node; value: Node }
  | {
      type: 'function';
      params: Node[];
      body: Node;
      /** The name under which a method gets its object. */ self?: string;
      /** The parameter that takes the other named arguments. */ others?: string;
      role?: 'method' | 'getter';
    }
  /** Without `over`, the body runs once or not at all. With `collects`, it gives the list of the body's values. */
  | { type: 'loop'; target?: Node; over?: Node; body: Node; collects?: boolean }
  /** It has one round, or more while `test` compares numbers that are known. */
  | { type: 'while'; test: Node; body: Node; update?: Node }
  | { type: 'try'; body: Node; handlers: Handler[]; otherwise?: Node; cleanup?: Node }
  | { type: 'return' | 'throw'; of?: Node }
  | { type: 'break' | 'continue' }
  /** Every member of a module becomes a name here. */
  | { type: 'import-all'; of: Node }
  | { type: 'import'; name: string };

export type Node = Shape & { at: Place };

/** Without a key, the value's own members are taken. */
export interface Entry {
  key?: Node;
  value: Node;
}

export interface Handler {
  target?: Node;
  body: Node;
}

export interface SyntaxFault {
  problem: string;
  at: Place;
  /** What is missing at the end of `at`. */
  insert?: string;
}

export type Program = { body: Node; /** What makes it an ES module. */ moduleSyntax?: Place } | { fault: SyntaxFault };

export const literal = (value: Scalar, at: Place): Node => ({ type: 'literal', value, at });
export const block = (items: Node[], at: Place, isScope = false): Node => ({ type: 'block', items, isScope, at });
export const named = (name: string, at: Place): Node => ({ type: 'name', name, at });
export const declaration = (target: Node, value: Node, at: Place): Node => ({
  type: 'assign',
  target,
  value,
  isDeclaration: true,
  at,
});
export const dotted = (of: Node, name: string, at: Place): Node => ({
  type: 'member',
  of,
  key: literal(name, at),
  isNamed: true,
  at,
});
export const calling = (callee: Node, args: Node[], at: Place): Node => ({ type: 'call', callee, args, named: [], at });
export const operation = (operator: string, left: Node, right: Node, at: Place): Node => ({
  type: 'operator',
  operator,
  left,
  right,
  at,
});
