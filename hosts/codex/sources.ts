import { basename, dirname, join, relative, resolve } from 'node:path';
import { repositoryOf } from '../../base/checkout';
import { isInside, realPath } from '../../base/paths';
import { itemsOf, membersOf, nodeAt, stringAt } from '../../base/syntax/tree';
import type { Survey } from '../files/files';
import { managedFolder } from '../files/managed';
import type { Manifest, Plugin, Scope } from '../files/manifest';
import { declaredHooks, namedHookFiles, standardHooksOf } from '../files/plugins';
import { codexHome } from './registration';

export const DESCRIPTOR = '.codex-plugin/plugin.json';

const MANAGED_FOLDERS = {
  linux: '/etc/codex',
  win32: join(process.env.ProgramData ?? 'C:\\ProgramData', 'OpenAI', 'Codex'),
};

export interface CodexSetup {
  /** The TOML files that load, the weakest first. */
  configs: Manifest[];
  /** The project's files that Codex passes over, because the user has not trusted their folder. */
  untrusted: Set<string>;
}

/** Codex compares paths letter by letter, and without their case on Windows only. */
export const codexPathKey = (path: string): string =>
  process.platform === 'win32' ? path.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : path;

/** Codex looks a folder up by its real path, then as it was given. It follows no link in a config's own keys. */
function trustLevelOf(folder: string, configs: readonly Manifest[]): string | undefined {
  const entries = configs
    .filter(({ source }) => source.scope !== 'project')
    .flatMap(({ root }) => membersOf(nodeAt(root, ['projects'])));
  const levelAt = (path: string): string | undefined =>
    entries
      .filter(({ key }) => codexPathKey(key) === codexPathKey(path))
      .map(({ value }) => stringAt(value, 'trust_level'))
      .findLast(Boolean);
  return levelAt(realPath(folder)) ?? levelAt(folder);
}

function foldersDownTo(folder: string, root: string): string[] {
  return folder === root || folder === dirname(folder) ? [folder] : [...foldersDownTo(dirname(folder), root), folder];
}

/** Codex also takes a plugin that is made for Claude Code. It reads hooks/hooks.json only when no hooks are declared. */
export function findPluginFiles(survey: Survey, plugin: Plugin): void {
  const { root } = plugin;
  const add = (kind: string, file: string): Manifest | undefined =>
    survey.add({ host: 'codex', scope: 'plugin', kind, file, plugin });
  const own = join(root, DESCRIPTOR);
  const descriptor = add(
    'plugin-manifest',
    survey.exists(own) ? own : join(root, '.claude-plugin', 'plugin.json'),
  )?.root;
  const files = declaredHooks(descriptor).length === 0 ? [standardHooksOf(root)] : namedHookFiles(root, descriptor);
  for (const file of files) add('codex-hooks', file);
}

/** The plugins of a marketplace that lie in its own folder. */
export function catalogPlugins(survey: Survey, folder: string): string[] {
  const entries = itemsOf(nodeAt(survey.index(join(folder, '.agents', 'plugins', 'marketplace.json')), ['plugins']));
  return entries
    .flatMap((entry) => stringAt(entry, 'source', 'path') ?? stringAt(entry, 'source') ?? [])
    .map((path) => resolve(folder, path))
    .filter((root) => isInside(folder, root));
}

function findPlugins(survey: Survey, configs: readonly Manifest[]): void {
  for (const { key: id } of configs.flatMap(({ root }) => membersOf(nodeAt(root, ['plugins'])))) {
    const [, name, marketplace] = /^([\w-][\w.-]*)@([\w-][\w.-]*)$/.exec(id) ?? [];
    if (!name || !marketplace) continue;
    const versions = survey.list(join(codexHome(survey.places), 'plugins', 'cache', marketplace, name));
    const newest = versions.toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true })).at(-1);
    const root = versions.find((version) => basename(version) === 'local') ?? newest;
    if (root) findPluginFiles(survey, { id, root });
  }
}

function worktreeConfig(survey: Survey, own: string, shared: string): Manifest[] {
  const unread = (kind: string, name: string): Manifest | undefined =>
    survey.add({ host: 'codex', scope: 'project', kind, file: join(own, name), belongsIn: join(shared, name) });
  unread('codex-hooks', 'hooks.json');
  const config = unread('codex-config', 'config.toml');
  return config ? [config] : [];
}

/** Reads every layer that Codex reads when it starts in the project's folder. */
export function findCodexSources(survey: Survey): CodexSetup {
  const { places } = survey;
  const managed = managedFolder(places, 'codex', MANAGED_FOLDERS);
  const config = (scope: Scope, file: string): Manifest[] => {
    const manifest = survey.add({ host: 'codex', scope, kind: 'codex-config', file });
    return manifest ? [manifest] : [];
  };
  const layer = (scope: Scope, folder: string): Manifest[] => {
    survey.add({ host: 'codex', scope, kind: 'codex-hooks', file: join(folder, 'hooks.json') });
    return config(scope, join(folder, 'config.toml'));
  };
  const configs = [...layer('managed', managed), ...layer('user', codexHome(places))];
  const trustOf = (folder: string): string | undefined => trustLevelOf(folder, configs);

  const { root, main } = repositoryOf(places.project);
  const untrusted = new Set<string>();
  for (const folder of foldersDownTo(places.project, root)) {
    const own = join(folder, '.codex');
    if (own === codexHome(places)) continue;
    // A linked worktree keeps its own settings, but runs the main checkout's hooks, if it has the folder too.
    const shared = join(main, relative(root, own));
    if (shared !== own) survey.watchPaths.add(own);
    if (shared !== own && !survey.exists(own)) continue;
    const inMain = layer('project', shared);
    const found = shared === own ? inMain : worktreeConfig(survey, own, shared);
    if ((trustOf(folder) ?? trustOf(root) ?? trustOf(main)) === 'trusted') configs.push(...found);
    else untrusted.add(join(shared, 'hooks.json')).add(join(shared, 'config.toml'));
  }
  configs.push(
    ...config('managed', join(managed, 'managed_config.toml')),
    ...config('managed', join(managed, 'requirements.toml')),
  );
  findPlugins(survey, configs);
  return { configs, untrusted };
}
