import { memberOf } from '../../../base/syntax/tree';
import { StringLiteral } from '../engine/string-literal';
import type { Rule } from '../rule';

export const deadUrl: Rule = {
  id: 'dead-url',
  category: 'Intent',
  severity: 'error',
  summary: "An http hook's URL is not an HTTP address, or holds a variable",
  description:
    '`localhost:3000/hook` is a well-formed URL whose scheme is `localhost`, so the hook loads, and every request fails. Write `http://localhost:3000/hook`. Variables are filled in only in `headers`, never in the URL.',
  *checkHook({ type, node }, { manifest }) {
    const url = memberOf(node, 'url')?.value;
    if (type !== 'http' || url?.type !== 'string' || !URL.canParse(url.value)) return;
    const { protocol } = new URL(url.value);
    const variable = /\$(?:\{\w+\}|[A-Z_][A-Z\d_]+\b)/.exec(url.value);
    if (variable) {
      yield {
        range: new StringLiteral(manifest, url).rangeOf({
          start: variable.index,
          end: variable.index + variable[0].length,
        }),
        severity: 'warning',
        message: `Claude Code fills in no variable in a URL, so it sends ${variable[0]} as it stands. Write the value out, or send it in a header.`,
      };
      return;
    }
    if (protocol === 'http:' || protocol === 'https:') return;
    yield {
      range: url.range,
      message: `"${protocol}" is read as this URL's scheme, so no request is ever sent. Start it with http:// or https://.`,
    };
  },
};
