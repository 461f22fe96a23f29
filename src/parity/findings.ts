import { nodeAt } from '../../base/syntax/tree';
import type { Advice } from '../rules/rule';
import { compareHosts } from './compare';

/** The reports of the rule `host-parity`. */
export const parityReports: Advice = function* ({ manifests, places }) {
  for (const comparison of compareHosts(manifests, places)) {
    // None of a dropped file's hooks run, which its own finding says.
    if (comparison.manifests.some(({ dropped }) => dropped)) continue;
    for (const { kind, hook, message } of comparison.differences) {
      const manifest = comparison.manifests.find(({ source }) => source === hook.source);
      const { range } = nodeAt(hook.node, [hook.commandField]) ?? hook.node;
      if (manifest && kind !== 'known')
        yield { manifest, range, message, severity: kind === 'gap' ? 'hint' : 'warning' };
    }
  }
};
