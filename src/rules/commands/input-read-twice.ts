import { effectsOf } from '../../scripts/summary';
import { ordinaryEffects } from '../reading/intentions';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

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
    for (const { cause, at } of effectsOf(ordinaryEffects(subject.behaviour), 'empty-input')) {
      yield {
        ...subject.mark(at),
        message:
          cause === 'taken'
            ? 'This reads standard input again, and gets nothing: it has all been read. Read it once into a variable, as with input=$(cat), and use that each time.'
            : 'This code came on standard input, so it cannot read the payload there. Pass the code with -c or -e, or move it to a file.',
      };
    }
  }),
};
