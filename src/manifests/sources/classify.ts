import { basename, dirname } from 'node:path';
import { realPath } from '../../../base/paths';
import { parseJson } from '../../../base/syntax/json';
import { memberOf, membersOf, stringAt, type TreeNode } from '../../../base/syntax/tree';
import { withoutBom } from '../../../base/text-file';
import type { Places } from '../../../contract/places';
import { CLUES, type Guess, type LooseFile } from '../../../hosts/files/files';
import { namesOurHost, otherToolAt, otherToolOfContent, otherToolOfPlugin } from '../../../hosts/files/other-tools';
import { readIndex, standardHooksOf } from '../../../hosts/files/plugins';
import { allHosts, hosts } from '../../../hosts/hosts';
import { nearMiss } from '../../../base/near-miss';
import type { Manifest, Source } from '../manifest';
import { readManifest } from '../parse';
import { misplacedSource } from './misplaced';
import { pluginAround, pluginAt, pluginHooksSource, pluginHosts, pluginSource } from './plugin-files';

/** The source that a file is by its name and place, or undefined when it is no hook file. */
export function sourceAt(file: string, places: Places): Source | undefined {
  const [own] = allHosts.flatMap(({ files }) => files.sourceAt(file, places, () => pluginAround(file)?.plugin) ?? []);
  if (own || !/\.(?:jsonc?|toml)$/.test(file)) return own;
  const known = pluginSource(file) ?? misplacedSource(file, places);
  if (known) return known;
  const root = dirname(dirname(file));
  const reader = pluginHosts.find(({ needsNoDescriptor }) => needsNoDescriptor);
  const isBarePlugin = reader && file === standardHooksOf(root) && !otherToolOf(file, readIndex(file));
  return isBarePlugin ? pluginHooksSource(reader.host, file, pluginAt(root)) : undefined;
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
  // A plain word, such as "stop", could be anything.
  const events = allHosts.flatMap((host) => host.events.flatMap(({ name }) => (/[A-Z]/.test(name) ? `"${name}"` : [])));
  // Tools for git's hooks map a name to a command.
  const holdsHooks = membersOf(root).some(
    ({ key, value }) => nearMiss(key, ['hooks']) && !membersOf(value).some((hook) => hook.value.type === 'string'),
  );
  return holdsHooks || events.some((event) => text.includes(event));
}

/** A JSON file of a host as one of a plugin's, if it looks like that. */
function asPluginFile({ host }: Source, { file, text, root }: LooseFile): Source | undefined {
  if (!hosts[host].files.plugins || /\.(?:md|toml)$/i.test(file)) return undefined;
  const plugin = pluginAround(file)?.plugin ?? pluginAt(dirname(file));
  if (stringAt(root, 'name') && (memberOf(root, 'version') || memberOf(root, 'author')))
    return { host, scope: 'plugin', kind: 'plugin-manifest', file, plugin };
  const isPlugins =
    text.includes('PLUGIN_ROOT') || memberOf(root, 'modules') || /^plugins?$/.test(basename(dirname(file)));
  return isPlugins && !basename(file).startsWith('settings') ? pluginHooksSource(host, file, plugin) : undefined;
}

/** The source that a file is meant to be: by its path where that tells, otherwise by its content. */
export function classify(file: string, text: string, places: Places): Source {
  const known = sourceAt(file, places);
  if (known) return known;
  const { root } = parseJson(withoutBom(text));
  const tool = otherToolOf(file, root);
  const loose = { file, text, root, tool };
  const guesses = allHosts.flatMap(({ files }) => files.guess?.(loose) ?? []);
  const asked = places.askedHost;
  if (asked && !guesses.some(({ source }) => source.host === asked))
    return { ...hosts[asked].files.standard(places, 'project'), file };
  const rank = ({ clue }: Guess): number => CLUES.indexOf(clue);
  const best = guesses
    .filter(({ source }) => source.host === (asked ?? source.host))
    .reduce((a, b) => (rank(b) < rank(a) ? b : a)).source;
  const source = (!guesses.some(({ hasSettings }) => hasSettings) && asPluginFile(best, loose)) || best;
  const isOurs = tool
    ? tool.includes(hosts[source.host].name)
    : guesses.some(({ isEvident }) => isEvident) || showsSignOfHooks(file, text, root);
  if (isOurs || asked) return source;
  const foreign = tool
    ? `This file belongs to ${tool}, and is no hook file that Hookwright knows.`
    : "Nothing in this file says that it holds an agent's hooks.";
  return { ...source, foreign };
}

/** A file's content may be needed to tell what it is. */
export function readLooseManifest(file: string, places: Places): Manifest | undefined {
  const guess = readManifest(classify(file, '', places));
  return guess && readManifest(classify(file, guess.text, places));
}
