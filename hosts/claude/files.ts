import { basename, dirname, extname, join } from 'node:path';
import { repositoryOf } from '../../base/checkout';
import { membersOf, nodeAt } from '../../base/syntax/tree';
import type { InstallScope, Places } from '../../contract/places';
import type { Guess, HostFiles, LooseFile, Survey } from '../files/files';
import { managedFolder } from '../files/managed';
import type { Scope, Source } from '../files/manifest';
import { words } from '../model';
import { findFrontmatter, frontmatterSource, markdownSource } from './frontmatter';
import { claudeGate } from './gate';
import { claudeLayouts } from './layouts';
import { claudePlugins, findClaudePlugins, skillsFolderPlugins } from './plugins';
import { registration } from './registration';
import settingShapes from './setting-shapes.json';

const MANAGED_FOLDERS = {
  linux: '/etc/claude-code',
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

const settingsAt = (scope: Scope, file: string): Source => ({ host: 'claude', scope, kind: 'settings', file });
const standard = (places: Places, scope: InstallScope): Source => settingsAt(scope, registration.file(places, scope));

/** The weakest first. */
function settingsSources(survey: Survey): Source[] {
  const { places } = survey;
  const managed = managedFolder(places, '', MANAGED_FOLDERS);
  const policies = join(managed, 'managed-settings.d');
  survey.watchPaths.add(policies);
  const policyFiles = [
    join(managed, 'managed-settings.json'),
    ...survey.list(policies).filter((file) => extname(file) === '.json'),
  ];
  const { main } = repositoryOf(places.project);
  // A repository's local settings also hold in its subfolders and worktrees.
  const inherits = process.platform !== 'win32' && main !== places.home;
  return [
    standard(places, 'user'),
    standard(places, 'project'),
    standard(places, 'local'),
    ...(inherits ? [standard({ ...places, project: main }, 'local')] : []),
    ...policyFiles.map((file) => settingsAt('managed', file)),
  ];
}

function guess({ file, text, root }: LooseFile): Guess {
  const isEvident =
    /CLAUDE_|claude-code-settings|"disableAllHooks"|"enabledPlugins"/.test(text) ||
    ['allow', 'deny', 'ask'].some((list) => nodeAt(root, ['permissions', list]));
  if (/\.md$/i.test(file))
    return { source: frontmatterSource(file, /^tools:/m.test(text) ? 'agent' : 'skill'), clue: 'format' };
  return {
    source: settingsAt(basename(file).includes('.local.') ? 'local' : 'project', file),
    clue: /CLAUDE_|\.claude\b|claude-code|"permissions"/.test(text) ? 'content' : 'none',
    isEvident: isEvident && !/\.toml$/i.test(file),
    hasSettings: membersOf(root).some(({ key }) => key !== '$schema' && Object.hasOwn(settingShapes, key)),
  };
}

export const claudeFiles: HostFiles = {
  layouts: claudeLayouts,
  folder: '.claude',
  userFolder: ({ claudeHome }) => claudeHome,
  // Not its folders, which also hold our own config for every host.
  signs: (places) => [
    ...registration.scopes.map((scope) => registration.file(places, scope)),
    join(places.home, '.claude.json'),
  ],
  standard,
  find(survey) {
    const { claudeHome, project } = survey.places;
    const settings = settingsSources(survey)
      .flatMap((source) => survey.add(source) ?? [])
      .filter(({ dropped }) => !dropped);
    const plugins = findClaudePlugins(survey, settings);
    for (const folder of [claudeHome, join(project, '.claude')]) findFrontmatter(survey, folder);
    return { gate: claudeGate(settings, plugins) };
  },
  findInFolder(survey, folder) {
    survey.addAt(folder, ['settings.json', 'settings.local.json']);
    for (const plugin of skillsFolderPlugins(survey, folder)) claudePlugins.find(survey, plugin);
    findFrontmatter(survey, folder);
  },
  atRoot: ['hooks/hooks.json', 'SKILL.md', 'managed-settings.json'],
  sourceAt(file, places, pluginAround) {
    if (extname(file) === '.md') return markdownSource(file, places, pluginAround);
    const [folder, name] = [dirname(file), basename(file)];
    const isUsers = folder === places.claudeHome;
    const isOwn = isUsers || basename(folder) === '.claude';
    if (isOwn && name === 'settings.json') return settingsAt(isUsers ? 'user' : 'project', file);
    if (isOwn && name === 'settings.local.json') return settingsAt('local', file);
    const isPolicy =
      name === 'managed-settings.json' || (basename(folder) === 'managed-settings.d' && extname(name) === '.json');
    return isPolicy ? settingsAt('managed', file) : undefined;
  },
  guess,
  plugins: claudePlugins,
  misplaced: {
    inFolder: words(
      'hooks.json hook.json config.json setting.json settings.jsonc settings-local.json local.settings.json',
    ),
    besideFolder: ['.claude.json', '.mcp.json'],
    belongIn: { name: 'settings.json', kind: 'settings' },
  },
};
