import { basename } from 'node:path';
import type { Shape } from '../model';
import { isRespelling, nearMiss } from '../../base/near-miss';
import type { Correction, Problem } from './manifest';
import { valueOf, type TreeNode } from '../../base/syntax/tree';
import { describeShape, mismatchesOf, type Mismatch } from './shape';
import { markOf, type Judge } from './judge';

/** The value that was surely meant: `30` for `"30"`, `true` for `"true"`, a listed word for its misspelling. */
function correctionOf(judge: Judge, node: TreeNode, shape: Shape): Correction | undefined {
  const options = shape.type === 'union' ? shape.options : [shape];
  const written = String(valueOf(node));
  const replace = (text: string): Correction => ({
    title: `Change to ${text}`,
    safe: true,
    edits: [{ range: node.range, text }],
  });
  if (node.type === 'string' && /^(?:true|false)$/.test(written) && options.some(({ type }) => type === 'boolean'))
    return replace(written);
  if ((node.type === 'string' || node.type === 'number') && /^\d+(?:\.\d+)?s?$/.test(written)) {
    const value = parseFloat(written);
    const number: TreeNode = { type: 'number', range: node.range, value, isInteger: Number.isInteger(value) };
    if (mismatchesOf(number, shape, []).length === 0) return replace(String(value));
  }
  if (node.type !== 'string') return undefined;
  const meant = nearMiss(
    node.value,
    options.flatMap((option) => (option.type === 'string' && option.values) || []),
  );
  return meant === undefined ? undefined : judge.rename(node.range, meant, isRespelling(node.value, meant));
}

/** Words a value of the wrong type, or a required field that is missing. */
export function explainMismatch(
  judge: Judge,
  { node, path, shape, missing }: Mismatch,
): Pick<Problem, 'range' | 'cause' | 'remedy' | 'correction'> {
  const name = path
    .map((step, index) => (typeof step === 'number' ? `[${step}]` : index > 0 ? `.${step}` : step))
    .join('');
  if (missing)
    return {
      range: markOf(node),
      cause: `"${name}" lacks "${missing.join('" and "')}".`,
      remedy: 'Complete or remove it.',
    };
  const correction = correctionOf(judge, node, shape);
  return {
    range: markOf(node),
    cause: `"${name}" must be ${describeShape(shape)}.`,
    remedy: correction ? `${correction.title}.` : 'Correct or remove it.',
    correction,
  };
}

/** A setting of the wrong type costs the whole file, unless `cost` says otherwise. */
export function judgeTypes(judge: Judge, root: TreeNode, shape: Shape, cost?: Partial<Problem>): void {
  for (const mismatch of mismatchesOf(root, shape, [])) {
    const { path } = mismatch;
    const explained = explainMismatch(
      judge,
      path.length === 0 ? { ...mismatch, path: [basename(judge.source.file)] } : mismatch,
    );
    judge.report({ kind: 'invalid-setting', effect: 'file-dropped', path, ...explained, ...cost });
  }
}
