import { memberOf } from '../../manifests/syntax/tree';
import type { Rule } from '../rule';

export const deadUrl: Rule = {
  id: 'dead-url',
  category: 'Intent',
  severity: 'error',
  summary: "An http hook's URL is not an HTTP address",
  description:
    '`localhost:3000/hook` is a well-formed URL whose scheme is `localhost`, so the hook loads, and every request fails. Write `http://localhost:3000/hook`.',
  *checkHook({ type, node }) {
    const url = memberOf(node, 'url')?.value;
    if (type !== 'http' || url?.type !== 'string' || !URL.canParse(url.value)) return;
    const { protocol } = new URL(url.value);
    if (protocol === 'http:' || protocol === 'https:') return;
    yield {
      range: url.range,
      message: `"${protocol}" is read as this URL's scheme, so no request is ever sent. Start it with http:// or https://.`,
    };
  },
};
