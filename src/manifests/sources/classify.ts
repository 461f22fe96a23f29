import { basename, dirname, extname, sep } from 'node:path';
import { isInside, realPath } from '../../../base/paths';
import type { HostId, Places } from '../../../contract/places';
import settingShapes from '../../../hosts/claude/setting-shapes.json';
import { hosts } from '../../../hosts/hosts';
import { nearMiss } from '../../../hosts/near-miss';
import { declaredHooks } from '../entries';
import type { Manifest, Source } from '../manifest';
import { readManifest } from '../parse';
import { parseJson } from '../syntax/json';
import { memberOf, membersOf, nodeAt, stringAt, type TreeNode } from '../syntax/tree';
import { frontmatterSource, looseSkillSource } from './frontmatter-files';
import { hostOfFolder, misplacedSource } from './misplaced';
import { namesOurHost, otherToolAround, otherToolAt, otherToolOfContent, otherToolOfPlugin } from './other-tools';
import { namedHookFiles, pluginAround, pluginAt, pluginHooksSource, standardHooksOf } from './plugin-files';
import { codexHome } from '../../../hosts/codex/registration';
import { readIndex } from './survey';

function configSource(file: string, places: Places): Source | undefined {
  const [folder, name] = [dirname(file), basename(file)];
  const host = hostOfFolder(folder, places);
  const scope = folder === places.claudeHome || folder === codexHome(places) ? 'user' : 'project';
  if (host === 'codex' && name === 'hooks.json') return { host, scope, kind: 'codex-hooks', file };
  if (host === 'codex' && name === 'config.toml') return { host, scope, kind: 'codex-config', file };
  if (host === 'claude' && name === 'settings.json') return { host, scope, kind: 'settings', file };
  if (host === 'claude' && name === 'settings.local.json') return { host, scope: 'local', kind: 'settings', file };
  const isPolicy =
    name === 'managed-settings.json' || (basename(folder) === 'managed-settings.d' && extname(name) === '.json');
  return isPolicy ? { host: 'claude', scope: 'managed', kind: 'settings', file } : undefined;
}

function pluginSource(file: string): Source | undefined {
  const descriptorHost = /^\.(claude|codex)-plugin$/.exec(basename(dirname(file)))?.[1] as HostId | undefined;
  if (descriptorHost && basename(file) === 'plugin.json') {
    return {
      host: descriptorHost,
      scope: 'plugin',
      kind: 'plugin-manifest',
      file,
      plugin: pluginAt(dirname(dirname(file))),
    };
  }
  const { plugin, descriptors = [] } = pluginAround(file) ?? {};
  const [first] = descriptors;
  if (!plugin || !first) return undefined;
  const standard = standardHooksOf(plugin.root);
  const reader = descriptors.find(({ root }) => file === standard || namedHookFiles(plugin.root, root).includes(file));
  if (reader) return pluginHooksSource(reader.host, file, plugin);
  // At the root it may be another agent's, if the plugin declares hooks of its own.
  const isStray =
    descriptorHost ||
    (dirname(file) === plugin.root && descriptors.every(({ root }) => declaredHooks(root).length === 0));
  return isStray && basename(file) === 'hooks.json'
    ? { ...pluginHooksSource(first.host, file, plugin), belongsIn: standard }
    : undefined;
}

function markdownSource(file: string, places: Places): Source | undefined {
  const folders = dirname(file).split(sep);
  const inConfig = folders.includes('.claude') || isInside(places.claudeHome, file);
  const isSkill = basename(file) === 'SKILL.md';
  const home = folders.findLast((folder) => folder === 'agents' || folder === 'commands');
  const isLoose = !isSkill && !home && folders.at(-1) === 'skills';
  if (!isSkill && !home && !isLoose) return undefined;
  const around = pluginAround(file)?.plugin;
  const plugin = around && !file.slice(around.root.length).split(sep).includes('.claude') ? around : undefined;
  if (!isSkill && !inConfig && !plugin) return undefined;
  if (otherToolAround(plugin ? file.slice(plugin.root.length) : file)) return undefined;
  if (isLoose) return looseSkillSource(file, plugin);
  return frontmatterSource(file, isSkill || home === 'commands' ? 'skill' : 'agent', plugin);
}

/** The source that a file is by its name and place, or undefined when it is no hook file. */
export function sourceAt(file: string, places: Places): Source | undefined {
  if (extname(file) === '.md') return markdownSource(file, places);
  if (!/\.(?:jsonc?|toml)$/.test(file)) return undefined;
  const known = configSource(file, places) ?? pluginSource(file) ?? misplacedSource(file, places);
  if (known) return known;
  // A plugin needs no plugin.json.
  const root = dirname(dirname(file));
  const isBarePlugin = file === standardHooksOf(root) && !otherToolOf(file, readIndex(file));
  return isBarePlugin ? pluginHooksSource('claude', file, pluginAt(root)) : undefined;
}

function otherToolOf(file: string, root: TreeNode | undefined): string | undefined {
  const plugin = dirname(dirname(file));
  return (
    otherToolAt(file) ??
    otherToolAt(realPath(file)) ??
    (file === standardHooksOf(plugin) ? otherToolOfPlugin(plugin) : undefined) ??
    otherToolOfContent(root)
  );
}

/** Whether anything says that a file outside the hosts' places is meant for one of them. */
function showsSignOfHooks(file: string, text: string, root: TreeNode | undefined): boolean {
  if (namesOurHost(basename(file)) || /hooks/i.test(basename(file))) return true;
  if (/\.(?:md|toml)$/i.test(file)) return /^[ \t[]*hooks\b/m.test(text);
  const events = Object.values(hosts).flatMap((host) => host.events.map(({ name }) => `"${name}"`));
  // Tools for git's hooks map a name to a command.
  const holdsHooks = membersOf(root).some(
    ({ key, value }) => nearMiss(key, ['hooks']) && !membersOf(value).some((hook) => hook.value.type === 'string'),
  );
  return (
    holdsHooks ||
    events.some((event) => text.includes(event)) ||
    /CLAUDE_|claude-code-settings|"disableAllHooks"|"enabledPlugins"/.test(text) ||
    ['allow', 'deny', 'ask'].some((list) => nodeAt(root, ['permissions', list]))
  );
}

function guessHost(file: string, text: string): HostId {
  const name = basename(file);
  if (/^\.?codex$/i.test(basename(dirname(file))) || /^codex[-_.]|[-_.]codex\.json$/i.test(name)) return 'codex';
  if (/CLAUDE_|\.claude\b|claude-code|"permissions"/.test(text)) return 'claude';
  return /\.codex\b|codex-hooks|apply_patch|command_?windows|PLUGIN_ROOT|ModelRequest/i.test(text) ? 'codex' : 'claude';
}

function guessSource(file: string, text: string, root: TreeNode | undefined): Source {
  const extension = extname(file).toLowerCase();
  if (extension === '.md') return frontmatterSource(file, /^tools:/m.test(text) ? 'agent' : 'skill');
  if (extension === '.toml') return { host: 'codex', scope: 'project', kind: 'codex-config', file };
  const host = guessHost(file, text);
  const hasSettings = membersOf(root).some(({ key }) => key !== '$schema' && Object.hasOwn(settingShapes, key));
  const plugin = pluginAround(file)?.plugin ?? pluginAt(dirname(file));
  if (!hasSettings && stringAt(root, 'name') && (memberOf(root, 'version') || memberOf(root, 'author'))) {
    return { host, scope: 'plugin', kind: 'plugin-manifest', file, plugin };
  }
  const isPlugins =
    text.includes('PLUGIN_ROOT') || memberOf(root, 'modules') || /^plugins?$/.test(basename(dirname(file)));
  if (isPlugins && !hasSettings && !basename(file).startsWith('settings')) return pluginHooksSource(host, file, plugin);
  if (host === 'codex') return { host, scope: 'project', kind: 'codex-hooks', file };
  return { host, scope: basename(file).includes('.local.') ? 'local' : 'project', kind: 'settings', file };
}

/** The source that a file is meant to be: by its path where that tells, otherwise by its content. */
export function classify(file: string, text: string, places: Places): Source {
  const known = sourceAt(file, places);
  if (known) return known;
  const { root } = parseJson(text.replace(/^\uFEFF/, ''));
  const source = guessSource(file, text, root);
  const tool = otherToolOf(file, root);
  if (tool) return { ...source, foreign: `This file belongs to ${tool}, not to Claude Code or Codex.` };
  if (showsSignOfHooks(file, text, root)) return source;
  return { ...source, foreign: 'Nothing in this file says that it is meant for Claude Code or Codex.' };
}

/** A file's content may be needed to tell what it is. */
export function readLooseManifest(file: string, places: Places): Manifest | undefined {
  const guess = readManifest(classify(file, '', places));
  return guess && readManifest(classify(file, guess.text, places));
}
