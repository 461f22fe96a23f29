import { conditionRule } from './present';

export const deadCondition = conditionRule({
  id: 'dead-condition',
  severity: 'error',
  summary: 'An `if` can never be true',
  description: [
    "`if` is exactly one permission rule, such as `Bash(git *)` or `Edit(*.ts)`, about a tool that the group's",
    'matcher lets through. It takes no list, no regex and no `{a,b}`.',
  ].join(' '),
  explains: ['condition-misses-tool'],
});
