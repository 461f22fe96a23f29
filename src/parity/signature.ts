import { sep } from 'node:path';
import type { Places } from '../../contract/places';
import { hookTarget } from '../manifests/hook-name';
import type { HookEntry } from '../manifests/manifest';
import { folderOf, standIn, type Anchor } from '../rules/reading/anchors';
import { readHookCommand } from '../rules/reading/hook-command';

const PROJECT_ANCHORS: readonly Anchor[] = ['project', 'repository', 'working-folder'];

/** What a hook does, without quoting and without the ways in which each host finds its folders or names itself. */
export function signatureOf(hook: HookEntry, places: Places): string {
  const commands = readHookCommand(hook)?.commands.filter(({ substituted }) => !substituted);
  if (!commands?.length) return JSON.stringify([hook.type, hookTarget(hook), hook.fields.input]);
  const folder = (anchor: Anchor): string => (folderOf(anchor, hook.source, places) ?? '').replaceAll(sep, '/');
  const words = commands.flatMap(({ assignments, words: written, redirects }) => [
    ...written.map(({ approximate }) => approximate),
    ...assignments.map(({ name, value }) => `${name}=${value.approximate}`),
    ...redirects.map(({ operator, target }) => `${operator}${target?.approximate ?? ''}`),
  ]);
  return PROJECT_ANCHORS.reduce(
    (text, anchor) => text.replaceAll(standIn(anchor), () => folder(anchor)),
    words.join(' '),
  )
    .replaceAll(`${folder('project')}/`, '')
    .replace(/\$\{(?:CLAUDE_)?PLUGIN_ROOT(?::-[^ /]*)?\}|\$(?:CLAUDE_)?PLUGIN_ROOT\b/g, standIn('plugin'))
    .replace(/(?<=^| )\.\//g, '')
    .replace(/\b(?:claude(?:-code)?|codex)\b/gi, 'host');
}
