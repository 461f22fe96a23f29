import { nodeAt } from '../../base/syntax/tree';
import type { Rule } from '../rules/rule';
import { compareHosts } from './compare';

export const hostParity: Rule = {
  id: 'host-parity',
  category: 'Intent',
  severity: 'warning',
  summary: "A project's or plugin's hooks for Claude Code and Codex have drifted apart.",
  description: `When a project or plugin has hooks for both hosts, each should have a twin with the same command, matcher, timeout, \`async\` and \`onFailure\`. A missing or different twin is a warning. A hook that needs a tool, a handler type or an \`if\` that the other host lacks is a hint. Events that one host lacks, and \`async\` in place of \`asyncRewake\`, are not reported. \`hookwright port\` adds missing hooks: see [Parity](parity.md).`,
  *checkAll({ manifests, places }) {
    for (const comparison of compareHosts(manifests, places)) {
      // None of a dropped file's hooks run, which its own finding says.
      if (comparison.manifests.some(({ dropped }) => dropped)) continue;
      for (const { kind, hook, message } of comparison.differences) {
        const manifest = comparison.manifests.find(({ source }) => source === hook.source);
        const range = (nodeAt(hook.node, ['command']) ?? hook.node).range;
        if (manifest && kind !== 'known')
          yield { manifest, range, message, severity: kind === 'gap' ? 'hint' : 'warning' };
      }
    }
  },
};
