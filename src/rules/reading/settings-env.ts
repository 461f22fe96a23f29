import { memberOf, nodeAt } from '../../manifests/syntax/tree';
import type { FileContext } from '../rule';

/** Whether the `env` block of any Claude Code settings file in sight gives hooks a variable. */
export function isSetInSettings(name: string, { manifest, manifests, inventory }: FileContext): boolean {
  if (manifest.source.host !== 'claude') return false;
  return [manifests, inventory?.manifests ?? []].some((list) =>
    list.some(({ source, root }) => source.kind === 'settings' && memberOf(nodeAt(root, ['env']), name)),
  );
}
