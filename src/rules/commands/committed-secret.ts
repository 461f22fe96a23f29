import { TOKEN_SHAPES } from '../../../base/secrets';
import type { Manifest } from '../../manifests/manifest';
import { itemsOf, membersOf, nodeAt, type Range, type TreeNode } from '../../../base/syntax/tree';
import { StringLiteral } from '../engine/string-literal';
import { isShared } from '../reading/anchors';
import type { Report, Rule } from '../rule';

/** Each captures the secret. They are tried on `key: value`, so that a header's or variable's name counts. */
const LABELLED: Record<string, RegExp> = {
  'a token': /\b(?:bearer|basic) ([\w.~+/=-]{16,})/di,
  'a secret':
    /(?:(?:api|access|secret|private)[-_]?key|token|secret|password)["']?(?:=|: )["']?([\w+/=-]{16,})(?![\w./])/di,
  'a password': /(?::\/\/(?=[^\s/]{0,300}@)|\bcurl .{0,200}?-u ["']?)[^\s:/@]{1,100}:([^\s/@$"']{6,200})/d,
  'a webhook secret': /(?:discord(?:app)?\.com\/api\/webhooks\/\d+\/|api\.telegram\.org\/bot)([\w:-]{30,})/d,
};
const PLACEHOLDER = /example|your|xxxx|placeholder|changeme|dummy|redacted|^pass(word)?$/i;

function secretIn(value: string, key: string): { kind: string; part: Range } | undefined {
  for (const [kind, shape] of Object.entries(TOKEN_SHAPES)) {
    const found = shape.exec(value);
    // A run of words such as sk-learn-model-selection is no key.
    if (found && !PLACEHOLDER.test(found[0]) && /[\dA-Z]/.test(found[0])) {
      return { kind, part: { start: found.index, end: found.index + found[0].length } };
    }
  }
  const label = `${key}: `;
  for (const [kind, pattern] of Object.entries(LABELLED)) {
    const found = pattern.exec(label + value);
    const [secret = '', [start, end] = [0, 0]] = [found?.[1], found?.indices?.[1]];
    const looksRandom =
      kind === 'a password' || (/\d/.test(secret) && /[a-z]/i.test(secret) && !secret.startsWith('/'));
    if (start >= label.length && looksRandom && !PLACEHOLDER.test(secret)) {
      return { kind, part: { start: start - label.length, end: end - label.length } };
    }
  }
  return undefined;
}

function* secretsUnder(node: TreeNode | undefined, key: string, manifest: Manifest): Iterable<Report> {
  for (const member of membersOf(node)) yield* secretsUnder(member.value, member.key, manifest);
  for (const item of itemsOf(node)) yield* secretsUnder(item, key, manifest);
  const secret = node?.type === 'string' && node.value.length >= 16 ? secretIn(node.value, key) : undefined;
  const range = secret && StringLiteral.of(manifest, node)?.rangeOf(secret.part);
  if (!secret || !range) return;
  yield {
    range,
    message: `This looks like ${secret.kind}, in a file that is meant to be committed, so everyone who gets the file can use it. Revoke it, and read the new one from an environment variable.`,
  };
}

export const committedSecret: Rule = {
  id: 'committed-secret',
  category: 'Commands',
  severity: 'warning',
  summary: 'A secret stands in a file that is shared',
  description:
    "Tokens, keys and passwords are looked for in the handlers and the `env` block of project settings and plugins. Read the value from the environment, or set it in `.claude/settings.local.json`, which stays out of git. An HTTP hook's header also needs the variable in `allowedEnvVars`.",
  *checkFile({ manifest, places }) {
    if (!isShared(manifest.source, places)) return;
    yield* secretsUnder(nodeAt(manifest.root, ['env']), 'env', manifest);
    for (const { node } of manifest.hooks) yield* secretsUnder(node, '', manifest);
  },
};
