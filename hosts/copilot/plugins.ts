import { join, resolve } from 'node:path';
import { booleanAt, itemsOf, membersOf, nodeAt, stringAt, type TreeNode } from '../../base/syntax/tree';
import type { Survey } from '../files/files';
import type { Manifest, Plugin } from '../files/manifest';
import { namedHookFiles, standardHooksOf } from '../files/plugins';
import { copilotHome } from './registration';

const DESCRIPTOR_FOLDERS = ['.', '.github/plugin', '.claude-plugin'];

/** What a plugin or a marketplace says of itself. */
const describing = (survey: Survey, root: string, name: string): TreeNode | undefined =>
  DESCRIPTOR_FOLDERS.map((folder) => survey.index(join(root, folder, name))).find(Boolean);

/** Those that an install has copied, and has not switched off. */
function copiedPlugins(survey: Survey): Plugin[] {
  const config = survey.index(join(copilotHome(survey.places), 'config.json'));
  return itemsOf(nodeAt(config, ['installedPlugins'])).flatMap((entry) => {
    const root = stringAt(entry, 'cache_path');
    const id = [stringAt(entry, 'name'), stringAt(entry, 'marketplace')].filter(Boolean).join('@');
    return root && booleanAt(entry, 'enabled') !== false ? { id, root } : [];
  });
}

/** Those of a marketplace on this machine, which Copilot reads where they are. */
function livePlugins(survey: Survey, settings: TreeNode | undefined): Plugin[] {
  return membersOf(nodeAt(settings, ['enabledPlugins'])).flatMap(({ key: id }) => {
    const [name, marketplace = ''] = id.split('@');
    const folder = stringAt(settings, 'extraKnownMarketplaces', marketplace, 'source', 'path');
    if (!folder) return [];
    const offered = itemsOf(nodeAt(describing(survey, folder, 'marketplace.json'), ['plugins']));
    const path = stringAt(
      offered.find((entry) => stringAt(entry, 'name') === name),
      'source',
    );
    return path ? { id, root: resolve(folder, path) } : [];
  });
}

/** The hook files of the plugins that the user has enabled. */
export function addPlugins(survey: Survey, settings: TreeNode | undefined): Manifest[] {
  return [...copiedPlugins(survey), ...livePlugins(survey, settings)]
    .filter(({ id }) => booleanAt(settings, 'enabledPlugins', id) !== false)
    .flatMap((plugin) => {
      const { root } = plugin;
      const named = namedHookFiles(root, describing(survey, root, 'plugin.json'));
      const usual = [join(root, 'hooks.json'), standardHooksOf(root)].filter((file) => survey.exists(file));
      return (named.length > 0 ? named : usual.slice(0, 1)).flatMap(
        (file) => survey.add({ host: 'copilot', scope: 'plugin', kind: 'copilot-hooks', file, plugin }) ?? [],
      );
    });
}
