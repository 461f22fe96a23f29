import { groupBy } from '../../../base/group-by';
import { memberOf, valueOf } from '../../../base/syntax/tree';
import { hasHandlerField } from '../../../hosts/hosts';
import { alternativesOf } from '../../../hosts/matchers/matcher-parts';
import type { Change } from '../../manifests/manifest';
import { editsOf } from '../engine/edits';
import { matcherRule, type GroupFixes } from './present';
import { wishesIn } from './wishes';

const moveToCondition: GroupFixes = ({ manifest, hooks, literal }) => {
  const [{ group }] = hooks;
  const takesIf = hasHandlerField(manifest.source.host, 'if', manifest.hostVersion);
  if (!group || !takesIf || hooks.some(({ node }) => memberOf(node, 'if'))) return [];
  const all = alternativesOf(literal.value).flatMap(({ text }) => wishesIn(text, hooks[0]));
  const wishes = all.filter((wish) => wish !== undefined);
  const [first, second] = wishes;
  if (!first || wishes.length < all.length) return [];
  const groups = groupBy(wishes, ({ tool }) => tool).map(([matcher, own]) => ({
    ...(valueOf(group) as object),
    matcher,
    hooks: own.flatMap(({ condition }) =>
      hooks.map(({ fields }) => (condition ? { if: condition, ...fields } : fields)),
    ),
  }));
  const change: Change = second
    ? { writes: [{ node: group, values: groups }] }
    : {
        edits: [literal.replace({ start: 0, end: literal.value.length }, first.tool)],
        writes: hooks.map(({ node }) => ({ node, key: 'if', value: first.condition })),
      };
  const edits = editsOf(manifest, change);
  const title = second
    ? 'Match each tool, with an "if" for each rule'
    : `Match "${first.tool}", with "if": "${first.condition}"`;
  return edits ? [{ title, safe: wishes.every(({ safe }) => safe), edits }] : [];
};

export const ruleAsMatcher = matcherRule(
  {
    id: 'rule-as-matcher',
    severity: 'error',
    summary: 'A permission rule is used as a matcher',
    description: [
      "A matcher is compared with the tool's name only, so `Bash(git *)` never matches. Use the matcher `Bash`, and",
      "in Claude Code put the rule in the handler's `if`. There `*` stands for any text: write `Bash(rm *)`, not `Bash(rm .*)`.",
    ].join(' '),
  },
  moveToCondition,
);
