import { handlerFieldOf } from '../../../hosts/hosts';
import { formatOf, type HookEntry, type Manifest } from '../../manifests/manifest';
import { itemsOf, memberOf, membersOf, nodeAt, stringAt, type Replacement } from '../../../base/syntax/tree';
import { spaceBefore } from '../../manifests/edit/json-spacing';
import { StringLiteral } from '../engine/string-literal';
import type { Rule } from '../rule';

function allowing(name: string, { node }: HookEntry, { source, text }: Manifest): Replacement | undefined {
  const [list, headers] = [nodeAt(node, ['allowedEnvVars']), memberOf(node, 'headers')];
  const insert = (at: number, inserted: string): Replacement => ({ range: { start: at, end: at }, text: inserted });
  if (formatOf(source) !== 'json' || !headers) return undefined;
  if (!list)
    return insert(
      headers.value.range.end,
      `,${spaceBefore(text, headers.keyRange.start)}"allowedEnvVars": ["${name}"]`,
    );
  if (list.type !== 'array') return undefined;
  const last = list.items.at(-1);
  return last ? insert(last.range.end, `, "${name}"`) : insert(list.range.start + 1, `"${name}"`);
}

export const headerVariable: Rule = {
  id: 'header-variable',
  category: 'Intent',
  severity: 'warning',
  summary: "An HTTP hook's header uses a variable that is not allowed",
  description: `Claude Code fills in only the variables listed in \`allowedEnvVars\`. Any other becomes empty, the server refuses the request, and the hook fails open.

\`\`\`json
{ "type": "http", "url": "https://…", "headers": { "Authorization": "Bearer $TOKEN" }, "allowedEnvVars": ["TOKEN"] }
\`\`\``,
  *checkHook(hook, { manifest }) {
    if (hook.type !== 'http' || !handlerFieldOf(hook.source.host, 'allowedEnvVars')) return;
    const settled = new Set(itemsOf(nodeAt(hook.node, ['allowedEnvVars'])).map((item) => stringAt(item)));
    for (const { key, value } of membersOf(nodeAt(hook.node, ['headers']))) {
      const literal = StringLiteral.of(manifest, value);
      for (const { 0: written, 1: braced, 2: bare, index } of literal?.value.matchAll(
        /\$(?:\{([A-Z_][A-Z\d_]*)\}|([A-Z_][A-Z\d_]*))/g,
      ) ?? []) {
        const name = braced ?? bare ?? '';
        if (!literal || settled.has(name)) continue;
        settled.add(name);
        const edit = allowing(name, hook, manifest);
        yield {
          range: literal.rangeOf({ start: index, end: index + written.length }),
          message: `${name} is not in "allowedEnvVars", so Claude Code sends the ${key} header without it. Add it to that list.`,
          // Not safe: it lets a value from the environment go to the URL.
          fixes: edit ? [{ title: `Add ${name} to allowedEnvVars`, edits: [edit], safe: false }] : [],
        };
      }
    }
  },
};
