import { unescapedIn } from '../../scripts/answers';
import { ordinaryAnswers } from '../reading/intentions';
import { onCommands } from '../reading/subject';
import type { Rule } from '../rule';

export const unescapedJson: Rule = {
  id: 'unescaped-json',
  category: 'Intent',
  severity: 'warning',
  summary: 'An answer is put together from text that is not escaped',
  description:
    "A file, a command or a program's output that is pasted between the quotes of a JSON string breaks the answer as soon as it holds a quote or a line break. Build the answer with `jq -n --arg`, `json.dumps` or `JSON.stringify`.",
  checkHook: onCommands(function* (subject) {
    for (const { ending } of ordinaryAnswers(subject.behaviour)) {
      const at = ending.code === 2 ? undefined : unescapedIn(ending);
      if (!at) continue;
      yield {
        ...subject.mark(at),
        message: `The text that goes into this JSON string is not escaped, so a quote or a line break in it makes the answer invalid, and ${subject.hostName} drops it. Build the answer with jq, json.dumps or JSON.stringify.`,
      };
    }
  }),
};
