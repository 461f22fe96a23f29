import type { HookEntry } from '../../manifests/manifest';
import { behaviourOf } from '../reading/behaviour';
import { ordinaryAnswers } from '../reading/intentions';
import type { Rule } from '../rule';
import { actionRange, overlap, placeOfEarlier, type Placed } from './twins';

const MAX_EARLIER = 16;

export const competingRewrites: Rule = {
  id: 'competing-rewrites',
  category: 'Intent',
  severity: 'warning',
  summary: 'Two hooks rewrite the same tool call',
  description:
    'Hooks run side by side on the original input, and of two `updatedInput` answers only the last to finish counts. Make both changes in one hook. It is a hint when each rewrites only the calls that it recognises.',
  *checkAll({ manifests, places, disk }) {
    const rewriters: (Placed & { isAlways: boolean })[] = [];
    const canMeet = (a: HookEntry, b: HookEntry): boolean =>
      a.source.host === b.source.host &&
      a.event === b.event &&
      a.source.plugin?.root === b.source.plugin?.root &&
      [a.command, a.args].join() !== [b.command, b.args].join() &&
      overlap(a, b) !== 'none';
    for (const manifest of manifests.filter(({ dropped, source }) => !dropped && !source.belongsIn)) {
      for (const hook of manifest.hooks.filter(({ async }) => !async)) {
        const behaviour = behaviourOf(hook, places, disk);
        const rewrites = behaviour
          ? ordinaryAnswers(behaviour).filter(({ effects }) => effects.includes('rewrite'))
          : [];
        if (rewrites.length === 0) continue;
        const later = {
          hook,
          manifest,
          isAlways: !hook.condition && rewrites.some(({ ending }) => !ending.hasMatched),
        };
        const earlier = rewriters.slice(-MAX_EARLIER).find((other) => canMeet(other.hook, hook));
        rewriters.push(later);
        if (!earlier) continue;
        yield {
          manifest,
          range: actionRange(later),
          severity: earlier.isAlways || later.isAlways ? 'warning' : 'hint',
          message: `This hook and the one on ${placeOfEarlier({ earlier, later })} both rewrite the call. Each sees the original input, and only the last to finish counts. Make both changes in one hook.`,
        };
      }
    }
  },
};
