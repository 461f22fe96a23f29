import { basename, resolve } from 'node:path';
import { declaredHooks } from '../../../hosts/files/plugins';
import type { Rule } from '../rule';

export const missingHookFile: Rule = {
  id: 'missing-hook-file',
  category: 'Loading',
  severity: 'error',
  summary: 'A `plugin.json` names a hook file that does not exist',
  description: "The path starts from the plugin's folder, not from the folder that holds `plugin.json`.",
  *checkFile({ manifest: { source, root }, disk }) {
    if (source.kind !== 'plugin-manifest' || !source.plugin || basename(source.file) !== 'plugin.json') return;
    for (const { node } of declaredHooks(root)) {
      if (node.type !== 'string' || !/^\.\/.*\.json$/.test(node.value)) continue;
      if (disk.stat(resolve(source.plugin.root, node.value)) !== null) continue;
      yield {
        range: node.range,
        message: `The plugin has no file ${node.value}, so those hooks never load. Give the path from the plugin's folder.`,
      };
    }
  },
};
