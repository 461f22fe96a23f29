// Merges the contributions of every editor area into package.json.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Contributions } from '../../src/editor/contributions';
import type { Generator } from '../generate';

const root = join(__dirname, '../..');
const editor = join(root, 'src/editor');

function byKey<Item>(tables: (Record<string, readonly Item[]> | undefined)[]): Record<string, Item[]> {
  const merged: Record<string, Item[]> = {};
  for (const [key, items] of tables.flatMap((table) => Object.entries(table ?? {})))
    (merged[key] ??= []).push(...items);
  return merged;
}

export const generate: Generator = () => {
  const areas: Contributions[] = readdirSync(editor)
    .sort()
    .map((area) => join(editor, area, 'contributions.ts'))
    .filter((file) => existsSync(file))
    .map((file) => require(file).contributions);
  const commands = areas.flatMap((area) => area.commands);
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  manifest.contributes = {
    viewsContainers: { activitybar: [{ id: 'hookwright', title: 'Hookwright', icon: 'media/activity-bar.svg' }] },
    views: { hookwright: areas.flatMap((area) => area.views ?? []) },
    commands: commands.map(({ palette: _palette, ...command }) => ({ ...command, category: 'Hookwright' })),
    menus: byKey([
      {
        commandPalette: commands.filter((c) => c.palette === false).map(({ command }) => ({ command, when: 'false' })),
      },
      ...areas.map((area) => area.menus),
    ]),
    configuration: { title: 'Hookwright', properties: Object.assign({}, ...areas.map((area) => area.settings)) },
    ...byKey(areas.map((area) => area.other)),
  };
  manifest.activationEvents = [...new Set(areas.flatMap((area) => area.activationEvents ?? []))];
  return { 'package.json': JSON.stringify(manifest, null, 2) };
};
