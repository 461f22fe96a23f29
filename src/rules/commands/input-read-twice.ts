import type { ShellCommand, Span } from '../../../base/shell/shell.bundle';
import { placeIn } from '../reading/code';
import { drainsPayload } from '../reading/payload-readers';
import { inShellCode, shellRangeIn, spanOf, type ShellCode } from '../reading/shell-code';
import { onCommands } from '../reading/subject';
import { holds, nodesIn, type SyntaxNode } from '../reading/syntax-nodes';
import type { Rule } from '../rule';

/** Whether the second may be reached on a path that leaves out the first. */
function areAlternatives(first: ShellCommand, second: ShellCommand, shell: ShellCode): boolean {
  const between = shell.textOf({ start: first.end, end: second.start });
  // The tree has no nodes for code that is handed to another shell.
  if (first.parent !== second.parent || (first.parent && /\b(else|elif|fi)\b|;;|\|\|/.test(between))) return true;
  const holdsOnlyFirst = (branch: SyntaxNode | undefined): boolean => holds(branch, first) && !holds(branch, second);
  return nodesIn(shell.tree).some((node) => {
    if (node.type === 'If') return [node.then, node.else].some(holdsOnlyFirst);
    if (node.type === 'Case') return node.word.end <= first.start && first.end <= node.end;
    if (node.type !== 'AndOr' || !holds(node, first)) return false;
    return holds(node, second) ? between.includes('||') : node.commands.slice(1).some(holdsOnlyFirst);
  });
}

/** An interpreter that takes its code from a here-document finds that, and no payload, on standard input. */
const displacedReads = inShellCode(/<</, ({ commands }): Span[] =>
  commands.flatMap((command) => {
    const { name = '', args, redirects } = command;
    const code = redirects.find(({ kind, descriptor }) => kind === 'text' && !descriptor)?.target.approximate ?? '';
    const takesCode =
      /^(python[\d.]*|node)$/.test(name) && (args[0]?.value ?? '-') === '-' && !args[0]?.text.includes('$');
    return takesCode && /json\.loads?\(sys\.stdin|sys\.stdin\.read\(|readFileSync\(0/.test(code)
      ? [spanOf(command)]
      : [];
  }),
);

const secondReads = inShellCode(/\b(cat|jq)\b/, (shell): (Span & { earlier: string | undefined })[] => {
  const [first, second] = shell.commands.filter(drainsPayload);
  if (!first || !second || shell.commands.some(({ name, words }) => name === 'exec' || words[0]?.value === 'exec'))
    return [];
  return areAlternatives(first, second, shell) ? [] : [{ ...spanOf(second), earlier: first.name }];
});

export const inputReadTwice: Rule = {
  id: 'input-read-twice',
  category: 'Commands',
  severity: 'warning',
  summary: 'The payload is read twice, and the second read gets nothing',
  description: `Standard input can be read once. Keep it in a variable:

\`\`\`sh
input=$(cat); file=$(printf %s "$input" | jq -r .tool_input.file_path); tool=$(printf %s "$input" | jq -r .tool_name)
\`\`\`

A here-document takes its place too: code in \`python3 - <<EOF\` cannot read the payload.`,
  checkHook: onCommands(function* (subject) {
    for (const [code, read] of displacedReads(subject)) {
      yield {
        range: shellRangeIn(subject, code, read),
        message: `${placeIn(code, read)} puts a here-document on standard input, so the code in it cannot read the payload there. Pass the code with -c or -e, or move it to a file.`,
      };
    }
    for (const [code, read] of secondReads(subject)) {
      yield {
        range: shellRangeIn(subject, code, read),
        message: `${placeIn(code, read)} reads standard input again, and gets nothing: an earlier ${read.earlier} has read it all. Read it once with input=$(cat), and pipe that to each.`,
      };
    }
  }),
};
