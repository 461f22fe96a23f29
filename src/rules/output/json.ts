import { displayPath } from '../../../base/paths';
import type { RuleFinding } from '../rule';

export function findingAsJson({ file, start, end, severity, rule, message, fixes }: RuleFinding, cwd: string): object {
  return {
    file: displayPath(file, cwd),
    line: start.line,
    column: start.column,
    endLine: end.line,
    endColumn: end.column,
    severity,
    rule,
    message,
    fixes: fixes.map(({ title, safe }) => ({ title, safe })),
  };
}
