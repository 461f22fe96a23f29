// `[ … ]` and `[[ … ]]`.
import type { TestExpression } from 'unbash';
import { ordered } from '../operations';
import { regexOf } from '../path';
import { fileExists } from '../process';
import { derived, known, stringOf, type Value } from '../values';
import { placeIn, type Shell } from './state';
import { expand, fitsPattern } from './words';

const ORDERS: Record<string, string> = { '-lt': '<', '-le': '<=', '-gt': '>', '-ge': '>=' };

function unary(operator: string, operand: Value, { process }: Shell): boolean {
  if (operator === '-t') return false;
  if (operator === '-n' || operator === '-z') return process.path.truth(operand) === (operator === '-n');
  return process.path.truth(/^-[defrsx]$/.test(operator) ? fileExists(process, operand) : derived());
}

function binary(operator: string, left: Value, right: Value, { process: { path } }: Shell): boolean {
  const order = ORDERS[operator];
  if (order) return path.truth(ordered(path, order, left, right));
  if (operator === '=~') return path.truth(path.matches(left, regexOf(stringOf(right))));
  if (!/^(==?|!=|-eq|-ne)$/.test(operator)) return path.truth(derived(left, right));
  const isZero = operator.startsWith('-') && stringOf(right) === '0';
  return path.truth(path.equals(left, isZero ? known(0) : right)) !== /!=|-ne/.test(operator);
}

export function testArguments(args: Value[], shell: Shell): boolean {
  const words = args.map(stringOf);
  for (const joiner of args.length > 3 ? ['-o', '-a'] : []) {
    const index = words.indexOf(joiner, 1);
    if (index < 0) continue;
    const first = testArguments(args.slice(0, index), shell);
    return first === (joiner === '-o') ? first : testArguments(args.slice(index + 1), shell);
  }
  const [first, second, third] = args;
  if (words[0] === '!' && second) return !testArguments(args.slice(1), shell);
  if (first && third) return binary(words[1] ?? '', first, third, shell);
  if (second) return unary(words[0] ?? '', second, shell);
  return first !== undefined && words[0] !== '-n' && shell.process.path.truth(first);
}

export function testExpression(test: TestExpression, shell: Shell): boolean {
  const { path } = shell.process;
  path.step(placeIn(shell, test));
  switch (test.type) {
    case 'TestGroup':
      return testExpression(test.expression, shell);
    case 'TestNot':
      return testExpression(test.operand, shell) === (test.negations.length % 2 === 0);
    case 'TestLogical':
      return test.operands[test.operator === '&&' ? 'every' : 'some']((operand) => testExpression(operand, shell));
    case 'TestUnary':
      return unary(test.operator, expand(test.operand, shell), shell);
    case 'TestBinary': {
      const left = expand(test.left, shell);
      if (!/^(==?|!=)$/.test(test.operator)) return binary(test.operator, left, expand(test.right, shell), shell);
      return path.truth(fitsPattern(left, test.right, shell)) !== (test.operator === '!=');
    }
  }
}
