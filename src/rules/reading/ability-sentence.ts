import type { Places } from '../../../contract/places';
import type { HookEntry } from '../../manifests/manifest';
import { isOurs } from '../../manifests/hook-name';
import type { Ability } from '../../scripts/answers';
import type { Files } from '../../scripts/summary';
import { hookAbilities } from './behaviour';

const VERBS: Partial<Record<Ability, string>> = {
  block: 'block',
  ask: 'ask',
  approve: 'approve',
  rewrite: 'rewrite',
  context: 'add context',
};

/** What a hook's answers can do, as a sentence. Undefined where nothing is known. */
export function abilitySentence(hook: HookEntry, places: Places, files: Files): string | undefined {
  const abilities = isOurs(hook) ? [] : hookAbilities(hook, places, files);
  if (abilities.includes('observe')) return 'Only observes: its answer changes nothing.';
  const verbs = abilities.flatMap((ability) => VERBS[ability] ?? []);
  if (verbs.length === 0) return undefined;
  return `Can ${new Intl.ListFormat('en-GB').format(verbs)}${abilities.includes('unknown') ? ', and maybe more' : ''}.`;
}
