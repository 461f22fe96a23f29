import { sep } from 'node:path';
import type { Places } from '../../contract/places';
import { allHosts, hosts } from '../../hosts/hosts';
import { hookTarget, SCRIPT } from '../manifests/hook-name';
import type { HookEntry } from '../manifests/manifest';
import { folderOf, standIn, type Anchor } from '../rules/reading/anchors';
import { readHookCommand } from '../rules/reading/hook-command';

const PROJECT_ANCHORS: readonly Anchor[] = ['project', 'repository', 'working-folder'];

export const ANY_HOST = '<host>';
const HOST_WORDS = allHosts.flatMap(({ id, files }) => [id, files.folder.replace(/^\./, '').split('/')[0]]);
const HOST_NAME = new RegExp(`\\b(?:${HOST_WORDS.join('|')})(?:-code|-cli)?\\b`, 'gi');

/** Matches each way of writing some variables in a shell command, with a default or without. */
export const variablePattern = (names: readonly string[]): RegExp =>
  new RegExp(
    `(?<!\\\\)\\$(?:\\{(?:${names.join('|')})(?::-(?:\\$\\{\\w+\\}|[^{}])*)?\\}|(?:${names.join('|')})\\b)`,
    'g',
  );

export const projectVariablesOf = ({ source }: HookEntry): string[] =>
  hosts[source.host].variables.filter(({ isProject }) => isProject).map(({ name }) => name);

/** The words that a hook runs, without quoting and without the ways in which each host finds its folders or names itself. */
export function wordsOf(hook: HookEntry, places: Places): string[] {
  const commands = readHookCommand(hook)?.commands.filter(({ substituted }) => !substituted);
  if (!commands?.length) return [JSON.stringify([hook.type, hookTarget(hook), hook.fields.input])];
  const folder = (anchor: Anchor): string => (folderOf(anchor, hook.source, places) ?? '').replaceAll(sep, '/');
  const project = folder('project');
  const variables = projectVariablesOf(hook);
  const neutral = (word: string): string =>
    PROJECT_ANCHORS.reduce(
      (text, anchor) => text.replaceAll(standIn(anchor), () => folder(anchor)),
      variables.length > 0 && word.includes('$') ? word.replace(variablePattern(variables), () => project) : word,
    )
      .replaceAll(`${project}/`, '')
      .replaceAll(project, '.')
      .replace(/\$\{(?:[A-Z]+_)?PLUGIN_ROOT(?::-[^ /]*)?\}|\$(?:[A-Z]+_)?PLUGIN_ROOT\b/g, standIn('plugin'))
      .replace(/(?<=^| )\.\//g, '')
      .replace(HOST_NAME, ANY_HOST);
  return commands
    .map(({ assignments, words, redirects }) =>
      [
        ...assignments.map(({ name, value }) => `${name}=${value.approximate}`),
        ...words.map(({ approximate }) => approximate),
        ...redirects.map(({ operator, target }) => `${operator}${target?.approximate ?? ''}`),
      ].map(neutral),
    )
    .filter((words) => words.join(' ') !== 'cd .')
    .flat();
}

/** A hook's script with its arguments, without the interpreter and its flags. All the words, where it names none. */
export const coreOf = (words: readonly string[]): string[] =>
  words.slice(
    Math.max(
      words.findLastIndex((word) => SCRIPT.test(word)),
      0,
    ),
  );
