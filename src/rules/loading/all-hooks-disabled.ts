import { booleanAt, memberOf } from '../../manifests/syntax/tree';
import type { Rule } from '../rule';

export const allHooksDisabled: Rule = {
  id: 'all-hooks-disabled',
  category: 'Loading',
  severity: 'hint',
  summary: '`disableAllHooks` switches every hook off',
  description:
    "The setting stops the hooks of every settings file and plugin, not only its own file's. Managed hooks still run, unless policy sets it.",
  *checkFile({ manifest: { root, source, dropped } }) {
    const setting = memberOf(root, 'disableAllHooks');
    if (source.kind !== 'settings' || dropped || !setting || !booleanAt(setting.value)) return;
    yield {
      range: setting.keyRange,
      message:
        "Claude Code runs none of your hooks while this is true, other files' included. Remove it to let them run.",
    };
  },
};
