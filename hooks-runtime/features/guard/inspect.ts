import type { Inspector } from '../../feature';
import { historyRows } from '../history';
import type { GuardOptions } from './feature';
import { BUILT_IN_RULES } from './verdict';

export const inspect: Inspector<GuardOptions> = {
  session: ({ session }) => historyRows(session, 'guard', { label: 'Guard decisions', icon: 'shield' }),
  project: ({ options }) => {
    const builtIn = BUILT_IN_RULES.filter((id) => !options.allow.some(({ rule }) => rule === id));
    const own = (['deny', 'ask', 'allow'] as const).flatMap((list) =>
      options[list].map(({ command, path, rule, reason }) => ({
        label: command ?? path ?? rule ?? '',
        description: list,
        tooltip: reason,
      })),
    );
    return [
      {
        label: 'Guard rules',
        icon: 'shield',
        description: `${builtIn.length} built in, ${own.length} of your own`,
        children: [...own, ...builtIn.map((label) => ({ label, description: 'built in' }))],
      },
    ];
  },
};
