import { conditionFault } from '../../../hosts/matchers/condition-faults';
import { asWildcard, isPlainPattern, looksLikeRegex } from '../../../hosts/matchers/condition-patterns';
import { hasHandlerField } from '../../../hosts/hosts';
import { formatOf } from '../../manifests/manifest';
import { memberOf } from '../../../base/syntax/tree';
import { matcherRule, type GroupFixes } from './present';

const moveToCondition: GroupFixes = ({ manifest, hooks, literal }) => {
  const [, tool, written = ''] = /^(\w+)\(([^()]*)\)$/.exec(literal.value) ?? [];
  const format = formatOf(manifest.source);
  if (
    !tool ||
    !hasHandlerField(manifest.source.host, 'if', manifest.hostVersion) ||
    hooks.some(({ node }) => memberOf(node, 'if'))
  )
    return [];
  // A matcher is a regex, so its author may have written one between the brackets too.
  const pattern = looksLikeRegex(tool, written) ? asWildcard(written) : written;
  const condition = `${tool}(${pattern})`;
  if (pattern === undefined || conditionFault(manifest.source.host, hooks[0].event, tool, condition)) return [];
  const safe = isPlainPattern(tool, pattern) && pattern === written.replace(/(?<= )\.\*$/, '*');
  const insertions = hooks.flatMap(({ node }) => {
    const start = memberOf(node, 'type')?.keyRange.start;
    if (start === undefined) return [];
    const { column } = manifest.lines.positionAt(start);
    const margin = manifest.text.slice(start - column + 1, start);
    const eol = manifest.text.charAt(start - column - 1) === '\r' ? '\r\n' : '\n';
    const gap = /^[\s-]*$/.test(margin) ? eol + margin.replace('-', ' ') : undefined;
    const rule = JSON.stringify(condition);
    const text = format === 'yaml' && gap ? `if: ${rule}${gap}` : `"if": ${rule},${gap ?? ' '}`;
    return [{ range: { start, end: start }, text }];
  });
  const edits = [literal.replace({ start: 0, end: literal.value.length }, tool), ...insertions];
  return insertions.length === hooks.length
    ? [{ title: `Match "${tool}", with "if": "${condition}"`, safe, edits }]
    : [];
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
