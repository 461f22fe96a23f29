import type { Rule } from '../rule';

export const hostParity: Rule = {
  id: 'host-parity',
  category: 'Intent',
  severity: 'warning',
  summary: "A project's or plugin's hooks for two hosts have drifted apart. Only on request.",
  description: `\`hookwright check\` applies this rule only with \`--parity\`, or where the config sets it to \`"on"\`. The editor shows the same in its Parity view, and nowhere else. Each hook should have a twin with the same command, matcher, timeout, \`async\` and \`onFailure\`. A missing or different twin is a warning. A hook that needs a tool, a field or a handler type that the other host lacks is a hint. \`hookwright port\` adds missing hooks: see [Parity](parity.md).`,
  checkAll: (surroundings) => surroundings.parity?.(surroundings) ?? [],
};
