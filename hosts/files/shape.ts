import type { Shape } from '../model';
import { memberOf, membersOf, type JsonPath, type TreeNode } from '../../base/syntax/tree';

export interface Mismatch {
  node: TreeNode;
  path: JsonPath;
  shape: Shape;
  /** The required fields that the object lacks. */
  missing?: string[];
}

const NOUNS = { any: 'any value', boolean: 'true or false', null: 'null', array: 'a list', object: 'an object' };

export function describeShape(shape: Shape): string {
  switch (shape.type) {
    case 'union':
      return [...new Set(shape.options.filter(({ type }) => type !== 'null').map(describeShape))].join(' or ');
    case 'string':
      return shape.values?.map((value) => `"${value}"`).join(' or ') ?? (shape.format ? 'a full URL' : 'a string');
    case 'number': {
      const bounds = Object.entries({ above: shape.above, from: shape.min, 'up to': shape.max });
      const limits = bounds.flatMap(([word, bound]) => (bound === undefined ? [] : [`${word} ${bound}`]));
      return [shape.integer ? 'a whole number' : 'a number', ...limits].join(' ');
    }
    default:
      return shape.type === 'array' && shape.items.type === 'string' ? 'a list of strings' : NOUNS[shape.type];
  }
}

function fitsItself(node: TreeNode, shape: Shape): boolean {
  if (shape.type === 'string' && node.type === 'string') {
    return (shape.values?.includes(node.value) ?? true) && (!shape.format || URL.canParse(node.value));
  }
  if (shape.type === 'number' && node.type === 'number') {
    const { above = -Infinity, min = -Infinity, max = Number.MAX_VALUE, integer } = shape;
    return node.value > above && node.value >= min && node.value <= max && (!integer || node.isInteger);
  }
  return node.type === shape.type;
}

/** The innermost values that are not what the shape demands. */
export function mismatchesOf(node: TreeNode, shape: Shape, path: JsonPath): Mismatch[] {
  if (shape.type === 'any' || node.type === 'missing') return [];
  if (shape.type === 'union') {
    const attempts = shape.options.map((option) => mismatchesOf(node, option, path));
    if (attempts.some((attempt) => attempt.length === 0)) return [];
    const deeper = attempts.filter((attempt) => attempt.every((each) => each.node !== node || each.missing));
    return deeper.length === 1 ? deeper.flat() : [{ node, path, shape }];
  }
  if (!fitsItself(node, shape)) return [{ node, path, shape }];
  if (shape.type === 'array' && node.type === 'array') {
    return node.items.flatMap((item, index) => mismatchesOf(item, shape.items, [...path, index]));
  }
  if (shape.type !== 'object') return [];
  const { fields = {}, required = [], others } = shape;
  const missing = required.filter((key) => !memberOf(node, key));
  return [
    ...(missing.length > 0 ? [{ node, path, shape, missing }] : []),
    ...membersOf(node).flatMap(({ key, value }) => {
      const inner = Object.hasOwn(fields, key) ? fields[key] : others;
      return inner ? mismatchesOf(value, inner, [...path, key]) : [];
    }),
  ];
}
