// `$(( … ))` and `(( … ))`, as far as counters need them.
import type { ArithmeticExpression } from 'unbash';
import { calculated, ordered } from '../operations';
import { derived, known, scalarOf, unknown, type Value } from '../values';
import { assign, placeIn, type Shell } from './state';
import { expandParts, lookUp } from './words';

/** To the shell, an empty variable is 0. */
function asNumber(value: Value): Value {
  if (value.kind !== 'known') return value;
  const number = Math.trunc(Number(value.value ?? 0));
  return Number.isNaN(number) ? unknown() : known(number);
}

export function calculate(node: ArithmeticExpression | undefined, shell: Shell): Value {
  if (!node) return unknown();
  const { path } = shell.process;
  const at = placeIn(shell, node);
  const holds = (test: ArithmeticExpression): boolean => path.truth(calculate(test, shell));
  const store = (target: ArithmeticExpression, value: Value): Value => {
    if (target.type === 'ArithmeticWord') assign(shell, target.value, value, at);
    return value;
  };
  switch (node.type) {
    case 'ArithmeticWord': {
      const name = /^\$?([A-Za-z_]\w*|[#?])$/.exec(node.value)?.[1];
      return asNumber(name ? lookUp(name, shell, at) : node.parts ? expandParts(node.parts, shell) : known(node.value));
    }
    case 'ArithmeticGroup':
      return calculate(node.expression, shell);
    case 'ArithmeticUnary': {
      const { operator, operand, prefix } = node;
      if (operator === '!') return known(Number(!holds(operand)));
      const value = calculate(operand, shell);
      if (operator.length === 1) return calculated(operator, known(0), value);
      const changed = store(operand, calculated(operator.charAt(0), value, known(1)));
      return prefix ? changed : value;
    }
    case 'ArithmeticBinary': {
      const { operator } = node;
      if (operator === '&&') return known(Number(holds(node.left) && holds(node.right)));
      if (operator === '||') return known(Number(holds(node.left) || holds(node.right)));
      if (operator === '=') return store(node.left, calculate(node.right, shell));
      const [left, right] = [calculate(node.left, shell), calculate(node.right, shell)];
      const isEqual = /^[=!]=$/.test(operator) ? path.equals(left, right) : undefined;
      if (isEqual) return known(Number(path.truth(isEqual) === (operator === '==')));
      if (/^[<>]=?$/.test(operator)) {
        const result = ordered(path, operator, left, right);
        return result.kind === 'known' ? known(Number(scalarOf(result))) : result;
      }
      const result = asNumber(calculated(operator.replace(/=$/, ''), left, right));
      return operator.endsWith('=') ? store(node.left, result) : result;
    }
    default:
      return derived();
  }
}
