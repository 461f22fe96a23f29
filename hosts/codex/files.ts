import { basename, dirname, join } from 'node:path';
import type { HostFiles } from '../files/files';
import type { Scope, Source } from '../files/manifest';
import { codexGate } from './gate';
import { codexLayouts } from './layouts';
import { codexHome, registration } from './registration';
import { catalogPlugins, DESCRIPTOR, findCodexSources, findPluginFiles } from './sources';

const NAMES = ['hooks.json', 'config.toml'];

function sourceOf(scope: Scope, file: string): Source {
  return { host: 'codex', scope, kind: /\.toml$/i.test(file) ? 'codex-config' : 'codex-hooks', file };
}

export const codexFiles: HostFiles = {
  layouts: codexLayouts,
  folder: '.codex',
  userFolder: codexHome,
  signs: (places) => [join(places.project, '.codex'), codexHome(places)],
  standard: (places, scope) => sourceOf(scope === 'user' ? scope : 'project', registration.file(places, scope)),
  find(survey) {
    const setup = findCodexSources(survey);
    return { gate: codexGate(setup), unopened: setup.untrusted };
  },
  findInFolder: (survey, folder) => survey.addAt(folder, NAMES),
  sourceAt(file, places) {
    if (!NAMES.includes(basename(file))) return undefined;
    if (dirname(file) === codexHome(places)) return sourceOf('user', file);
    return basename(dirname(file)) === '.codex' ? sourceOf('project', file) : undefined;
  },
  guess({ file, text }) {
    const source = sourceOf('project', file);
    if (source.kind === 'codex-config') return { source, clue: 'format' };
    if (/^\.?codex$/i.test(basename(dirname(file))) || /^codex[-_.]|[-_.]codex\.json$/i.test(basename(file)))
      return { source, clue: 'name' };
    const isLikely = /\.codex\b|codex-hooks|apply_patch|command_?windows|PLUGIN_ROOT|ModelRequest/i.test(text);
    return isLikely ? { source, clue: 'hint' } : undefined;
  },
  plugins: { descriptor: DESCRIPTOR, kind: 'codex-hooks', find: findPluginFiles, offeredIn: catalogPlugins },
  misplaced: {
    inFolder: ['hook.json', 'config.json', 'settings.json', 'hooks.jsonc', 'hooks.local.json'],
    belongIn: { name: 'hooks.json', kind: 'codex-hooks' },
  },
  trustsByPosition: true,
};
