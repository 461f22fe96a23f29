import { parseCondition } from '../../../hosts/matchers/condition';
import { parseMatcher } from '../../../hosts/matchers/matcher';
import { itemsOf, nodeAt, stringAt } from '../../../base/syntax/tree';
import type { Rule } from '../rule';

export const conditionMissesTool: Rule = {
  id: 'condition-misses-tool',
  category: 'Matchers',
  severity: 'warning',
  summary: 'An `if` about Edit leaves out Write, or the other way round',
  description: [
    'In permissions, an `Edit(...)` rule covers every tool that changes files. In a hook it names that one tool, so',
    'under the matcher `Edit|Write`, `Edit(*.ts)` misses new files. Add a second handler with `Write(*.ts)`.',
  ].join(' '),
  *checkHook({ source, event, matcher, condition, node, group }) {
    const written = nodeAt(node, ['if']);
    if (!condition || !written) return;
    const { tool, pattern } = parseCondition(source.host, condition);
    const other = tool === 'Edit' ? 'Write' : tool === 'Write' && 'Edit';
    const parsed = parseMatcher(source.host, event, matcher);
    if (!other || !pattern || parsed.kind !== 'names' || !parsed.names.includes(other) || !parsed.names.includes(tool))
      return;
    if (itemsOf(nodeAt(group, ['hooks'])).some((handler) => stringAt(handler, 'if')?.startsWith(other))) return;
    yield {
      range: written.range,
      message: `This condition is about ${tool} alone, so the hook misses ${other}, which the matcher lists. Add a second handler with "${other}(${pattern})".`,
    };
  },
};
