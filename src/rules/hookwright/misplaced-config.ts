import { basename, dirname, join } from 'node:path';
import { PROJECT_CONFIG, projectConfigFile, userConfigFile, type Places } from '../../../contract/places';
import { membersOf } from '../../../base/syntax/tree';
import { allHosts } from '../../../hosts/hosts';
import type { Rule } from '../rule';

/** Where people put a project's hookwright.json, and nothing reads it. */
export function strayConfigFiles(places: Places): string[] {
  const name = basename(projectConfigFile(places));
  const home = dirname(PROJECT_CONFIG);
  return ['.', ...allHosts.map(({ files }) => files.folder), join(home, 'hooks')]
    .filter((folder) => folder !== home)
    .map((folder) => join(places.project, folder, name))
    .filter((file) => dirname(file) !== dirname(userConfigFile(places)));
}

export const misplacedConfig: Rule = {
  id: 'misplaced-config',
  category: 'Hookwright',
  severity: 'error',
  summary: 'hookwright.json is in a folder where it is not read',
  description:
    "A project's config is `.claude/hookwright.json`, for Codex too, and yours is `hookwright.json` in your Claude config folder. One at the project's root, in `.codex/` or in `.claude/hooks/` has no effect.",
  *checkConfig({ file, places, root }) {
    if (!strayConfigFiles(places).includes(file)) return;
    yield {
      range: membersOf(root)[0]?.keyRange ?? { start: 0, end: 0 },
      message: `Hookwright reads no config from this folder, so none of it applies. Move it to ${PROJECT_CONFIG}.`,
    };
  },
};
