import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, extname, join, sep } from 'node:path';
import { unlessMissing } from '../../base/errors';
import { isInside, realPath } from '../../base/paths';
import { booleanAt, itemsOf, nodeAt, stringAt } from '../../base/syntax/tree';
import type { Places } from '../../contract/places';
import type { HostFiles, Survey } from '../files/files';
import { managedFolder } from '../files/managed';
import { readIndex } from '../files/plugins';
import type { Gate, Manifest, Scope, Source } from '../files/manifest';
import { copilotLayouts } from './layouts';
import { addPlugins } from './plugins';
import { copilotHome } from './registration';
import { COMMAND_FIELDS_HERE } from './running';

const SETTINGS = ['settings.json', 'settings.local.json'];

const policyFolder = (places: Places): string =>
  managedFolder(places, 'copilot', {
    linux: '/etc/github-copilot/policy.d',
    win32: 'C:\\ProgramData\\GitHub\\Copilot\\policy.d',
  });

/** Copilot reads a repository's files at its top, wherever it starts. */
function topOf({ project, home }: Places): string {
  for (let folder = project; folder !== home && folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
  }
  return project;
}

/** The CLI keeps the folders that the user trusts. In VS Code, the editor's own trust counts instead. */
export function folderTrustGap(places: Places): string | undefined {
  const config = readIndex(join(copilotHome(places), 'config.json'));
  const trusted = itemsOf(nodeAt(config, ['trustedFolders'])).flatMap((item) => stringAt(item) ?? []);
  if (!config || trusted.some((folder) => isInside(realPath(folder), realPath(places.project)))) return undefined;
  return "The Copilot CLI has not been told to trust this folder for good, and runs none of the repository's hooks until it does.";
}

const hooksSource = (scope: Scope, file: string): Source => ({ host: 'copilot', scope, kind: 'copilot-hooks', file });

const settingsSource = (kind: string, file: string): Source => ({
  host: 'copilot',
  scope: kind === 'copilot-user-settings' ? 'user' : file.endsWith('.local.json') ? 'local' : 'project',
  kind,
  file,
});

const borrowed = (file: string): Source => ({ ...settingsSource('copilot-borrowed-settings', file), owner: 'claude' });

const addHookFiles = (survey: Survey, scope: Scope, folder: string): Manifest[] => {
  survey.watchPaths.add(folder);
  return survey.addBelow(folder, '.json', (file) => hooksSource(scope, file));
};

function addUsers(survey: Survey): Manifest[] {
  const home = copilotHome(survey.places);
  const files = addHookFiles(survey, 'user', join(home, 'hooks'));
  return files.concat(survey.add(settingsSource('copilot-user-settings', join(home, 'settings.json'))) ?? []);
}

const addSettings = (survey: Survey, github: string): Manifest[] =>
  SETTINGS.flatMap((name) => survey.add(settingsSource('copilot-settings', join(github, 'copilot', name))) ?? []);

/** `manifests` are in running order, where a later settings file overrides an earlier one. */
function gateOf(manifests: Manifest[], top: string): Gate {
  const switches = manifests.filter(
    ({ root, dropped }) => !dropped && booleanAt(root, 'disableAllHooks') !== undefined,
  );
  const isOff = (manifest: Manifest | undefined): boolean => booleanAt(manifest?.root, 'disableAllHooks') === true;
  const general = switches.findLast(({ source }) => source.kind !== 'copilot-hooks');
  return ({ source, type, fields }) => {
    const own = switches.find((manifest) => manifest.source.file === source.file && source.kind === 'copilot-hooks');
    const off = source.scope === 'managed' ? undefined : [own, general].find(isOff);
    if (off) return { inactivity: 'disabled', reason: `"disableAllHooks" is set in ${off.source.file}.` };
    if (source.scope === 'project' && !manifests.some((manifest) => manifest.source.file === source.file))
      return { inactivity: 'unread', reason: `Copilot reads hooks only at the top of the repository, ${top}.` };
    if (type !== 'command' || COMMAND_FIELDS_HERE.some((name) => name in fields)) return undefined;
    return { inactivity: 'never-matches', reason: 'It has a command only for another operating system.' };
  };
}

function sourceAt(file: string, places: Places): Source | undefined {
  if (extname(file) !== '.json') return undefined;
  const home = copilotHome(places);
  if (isInside(policyFolder(places), file)) return hooksSource('managed', file);
  if (isInside(join(home, 'hooks'), file)) return hooksSource('user', file);
  if (file === join(home, 'settings.json')) return settingsSource('copilot-user-settings', file);
  if (file.includes(join(sep, '.github', 'hooks', sep))) return hooksSource('project', file);
  const isSettings = SETTINGS.some((name) => file.endsWith(join(sep, '.github', 'copilot', name)));
  return isSettings ? settingsSource('copilot-settings', file) : undefined;
}

export const copilotFiles: HostFiles = {
  layouts: copilotLayouts,
  folder: '.github',
  userFolder: copilotHome,
  signs(places) {
    const github = join(topOf(places), '.github');
    // Some projects keep git's hooks in that folder.
    const names = unlessMissing(() => readdirSync(join(github, 'hooks'), { recursive: true, encoding: 'utf8' })) ?? [];
    return [
      ...names.filter((name) => extname(name) === '.json').map((name) => join(github, 'hooks', name)),
      ...SETTINGS.map((name) => join(github, 'copilot', name)),
      copilotHome(places),
    ];
  },
  standard: (places, scope) =>
    scope === 'user'
      ? hooksSource(scope, join(copilotHome(places), 'hooks', 'hooks.json'))
      : hooksSource('project', join(places.project, '.github', 'hooks', 'hooks.json')),
  find(survey) {
    const { places } = survey;
    const top = topOf(places);
    const manifests = [
      ...addHookFiles(survey, 'managed', policyFolder(places)),
      ...addUsers(survey),
      ...addHookFiles(survey, 'project', join(top, '.github', 'hooks')),
      ...SETTINGS.flatMap((name) => survey.add(borrowed(join(top, '.claude', name))) ?? []),
      ...addSettings(survey, join(top, '.github')),
    ];
    addHookFiles(survey, 'project', join(places.project, '.github', 'hooks'));
    const settings = manifests.find(({ source }) => source.kind === 'copilot-user-settings');
    manifests.push(...addPlugins(survey, settings?.root));
    return { gate: gateOf(manifests, top) };
  },
  findInFolder(survey, folder) {
    if (folder === copilotHome(survey.places)) addUsers(survey);
    else {
      addHookFiles(survey, 'project', join(folder, 'hooks'));
      addSettings(survey, folder);
    }
  },
  sourceAt,
  alsoReads: ({ host, scope, file }) =>
    host === 'claude' && scope !== 'user' && basename(dirname(file)) === '.claude' && SETTINGS.includes(basename(file))
      ? borrowed(file)
      : undefined,
  guess: ({ file, tool }) =>
    tool?.includes('Copilot') && extname(file) === '.json'
      ? { source: hooksSource('project', file), clue: tool === 'GitHub Copilot' ? 'name' : 'hint' }
      : undefined,
  misplaced: { inFolder: ['hooks.json'], belongIn: { name: join('hooks', 'hooks.json'), kind: 'copilot-hooks' } },
};
