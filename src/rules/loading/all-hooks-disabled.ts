import { booleanAt, memberOf, nodeAt } from '../../manifests/syntax/tree';
import type { Rule } from '../rule';

export const allHooksDisabled: Rule = {
  id: 'all-hooks-disabled',
  category: 'Loading',
  severity: 'hint',
  summary: 'A setting switches every hook off',
  description:
    "`disableAllHooks` stops the hooks of every settings file and plugin, not only its own file's. Managed hooks still run, unless policy sets it. In Codex, `hooks = false` under `[features]` switches hooks off.",
  *checkFile({ manifest: { root, source, dropped } }) {
    if (dropped) return;
    const setting = memberOf(root, 'disableAllHooks');
    if (source.kind === 'settings' && setting && booleanAt(setting.value)) {
      yield {
        range: setting.keyRange,
        message:
          "Claude Code runs none of your hooks while this is true, other files' included. Remove it to let them run.",
      };
    }
    const features = nodeAt(root, ['features']);
    const feature = memberOf(features, 'hooks') ?? memberOf(features, 'codex_hooks');
    if (source.kind === 'codex-config' && feature && booleanAt(feature.value) === false) {
      yield {
        range: feature.keyRange,
        message: "Codex runs none of your hooks while this is false, other files' included. Remove it to let them run.",
      };
    }
  },
};
