import { readArguments, type ShellCommand } from '../../../hooks-runtime/shell/shell.bundle';
import { jqFilterOf } from '../reading/jq';
import { nodesIn } from '../reading/expectations';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

function drainsPayload(command: ShellCommand): boolean {
  const { name, args, pipedFrom, redirects, parent } = command;
  const isFed = pipedFrom.length > 0 || redirects.some(({ kind }) => kind === 'read' || kind === 'text');
  if (isFed || parent?.redirects.length) return false;
  return name === 'cat' ? readArguments(args).operands.length === 0 : jqFilterOf(command) !== undefined;
}

export const inputReadTwice: Rule = {
  id: 'input-read-twice',
  category: 'Commands',
  severity: 'warning',
  summary: 'The payload is read twice, and the second read gets nothing',
  description: `Standard input can be read once. Keep it in a variable:

\`\`\`sh
input=$(cat); file=$(printf %s "$input" | jq -r .tool_input.file_path); tool=$(printf %s "$input" | jq -r .tool_name)
\`\`\``,
  checkHook: onCommands(function* (subject) {
    const [first, second] = subject.command.commands.filter(drainsPayload);
    if (!first || !second) return;
    // Of two branches only one runs.
    const areAlternatives = nodesIn(subject.command.tree).some(
      (node) =>
        (node.type === 'If' &&
          node.then.pos <= first.start &&
          first.end <= node.then.end &&
          second.start >= node.then.end) ||
        (node.type === 'Case' && node.word.end <= first.start && first.end <= node.end),
    );
    if (
      areAlternatives ||
      first.parent !== second.parent ||
      subject.textOf({ start: first.end, end: second.start }).includes('||')
    )
      return;
    yield {
      range: subject.rangeOf(second),
      message: `The earlier ${first.name} has already read all of standard input, so this gets nothing. Read it once with input=$(cat), and pipe that to each.`,
    };
  }),
};
