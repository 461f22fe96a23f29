import { valueOf } from '../../../base/syntax/tree';
import { hosts, layoutOf } from '../../../hosts/hosts';
import type { Rule } from '../rule';

export const allHooksDisabled: Rule = {
  id: 'all-hooks-disabled',
  category: 'Loading',
  severity: 'hint',
  summary: 'A setting switches every hook off',
  description:
    "`disableAllHooks` stops the hooks of every settings file and plugin, not only its own file's. Managed hooks still run, unless policy sets it. In Codex, `hooks = false` under `[features]` switches hooks off.",
  *checkFile({ manifest: { root, source, dropped } }) {
    const setting = root && !dropped && layoutOf(source).offSwitch?.(root);
    if (!setting) return;
    const state = `while this is ${String(valueOf(setting.value))}`;
    const effect = setting.stops ? `${setting.stops} ${state}` : `your hooks ${state}, other files' included`;
    yield {
      range: setting.keyRange,
      message: `${hosts[source.host].name} runs none of ${effect}. Remove it to let them run.`,
    };
  },
};
