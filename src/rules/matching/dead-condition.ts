import { conditionFault } from '../../../hosts/matchers/condition-faults';
import type { HookEntry, Manifest } from '../../manifests/manifest';
import { editsOf } from '../engine/edits';
import type { Fix } from '../rule';
import { conditionRule } from './present';
import { wishesIn } from './wishes';

/** What people put between rules, outside their brackets. */
const BETWEEN_RULES = /\s*(?:\|\|?|,|\sor\s)\s*(?![^()]*\))/;

function splitHandler(hook: HookEntry, manifest: Manifest): Fix[] {
  const { source, event, matcher, condition = '', node, fields } = hook;
  const wishes = condition.split(BETWEEN_RULES).flatMap((branch) => wishesIn(branch, hook));
  const rules = wishes.flatMap((wish) => wish?.condition ?? wish?.tool ?? []);
  const isSound = (rule: string): boolean => !conditionFault(source.host, event, matcher, rule);
  if (rules.length < 2 || rules.length < wishes.length || !rules.every(isSound)) return [];
  const edits = editsOf(manifest, { writes: [{ node, values: rules.map((rule) => ({ ...fields, if: rule })) }] });
  return edits ? [{ title: 'Give each rule its own handler', safe: wishes.every((wish) => wish?.safe), edits }] : [];
}

export const deadCondition = conditionRule(
  {
    id: 'dead-condition',
    severity: 'error',
    summary: 'An `if` can never be true',
    description: [
      "`if` is exactly one permission rule, such as `Bash(git *)` or `Edit(*.ts)`, about a tool that the group's",
      'matcher lets through. It takes no list, no regex and no `{a,b}`.',
    ].join(' '),
    explains: ['condition-misses-tool'],
  },
  splitHandler,
);
