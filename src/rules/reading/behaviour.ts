// A hook's summary, in the setting that its host gives it.
import { resolve } from 'node:path';
import { Memo } from '../../../base/memo';
import type { Places } from '../../../contract/places';
import { canonicalTool, eventOf, hosts, isToolEvent } from '../../../hosts/hosts';
import { parseMatcher } from '../../../hosts/matchers/matcher';
import { ownFolderOf, type HookEntry } from '../../manifests/manifest';
import { abilitiesOf, answersOf, type Ability, type Answer } from '../../scripts/answers';
import { summarize } from '../../scripts/explore';
import type { Files, Setting, Summary } from '../../scripts/summary';
import { folderOf, isInPlugin } from './anchors';
import { FOLDER_VARIABLES, hostVariablesOf, readHookCommand } from './hook-command';

const MAX_TOOLS = 8;

export interface Behaviour extends Summary {
  /** What the host would make of each way out if it waited for the hook. */
  answers: Answer[];
}

/** A behaviour holds as long as the files that went into it are as they were. */
interface Remembered {
  behaviour?: Behaviour;
  stillHolds: ((files: Files) => boolean)[];
}

const remembered = new Memo<Remembered>(4000);

/** The tools that a matcher names and the host has. Empty when it selects others too. */
export function toolsOf({ source: { host }, event, matcher }: HookEntry): string[] {
  const parsed = parseMatcher(host, event, matcher);
  // A host that has no lists of names reads one as a regex.
  const spelledOut = matcher?.split('|') ?? [];
  const names =
    parsed.kind === 'names'
      ? parsed.names
      : spelledOut.every((name) => hosts[host].tools.includes(name))
        ? spelledOut
        : [];
  if (!isToolEvent(eventOf(host, event)) || names.length > MAX_TOOLS) return [];
  const present = names.filter((name) => !Object.hasOwn(hosts[host].absentTools, name));
  return [...new Set(present.map((name) => canonicalTool(host, name)))];
}

function settingOf(hook: HookEntry, places: Places): Setting {
  const { source } = hook;
  const event = eventOf(source.host, hook.event);
  const available = hostVariablesOf(hook);
  // A plugin runs in whichever project is open.
  const [project, repository] = isInPlugin(source)
    ? []
    : [folderOf('project', source, places), folderOf('repository', source, places)];
  const plugin = folderOf('plugin', source, places);
  const folders: Record<string, string | undefined> = { project, plugin };
  const variables = Object.values(hosts)
    .flatMap((host) => host.variables)
    .map(({ name }) => [name, available.includes(name) ? folders[FOLDER_VARIABLES[name] ?? ''] : null]);
  return {
    event: hook.event,
    fields: event && [...hosts[source.host].commonInputFields, ...event.inputFields],
    tools: toolsOf(hook),
    variables: { ...Object.fromEntries(variables), HOME: places.home },
    cwd: project && resolve(project, ownFolderOf(hook)),
    repository,
    folders: [project, plugin].filter((folder) => folder !== undefined),
  };
}

function recording(files: Files, stillHolds: Remembered['stillHolds']): Files {
  const seen = new Set<string>();
  const noting = <Result>(key: string, look: (from: Files) => Result): Result => {
    const result = look(files);
    if (!seen.has(key)) stillHolds.push((later) => look(later) === result);
    seen.add(key);
    return result;
  };
  return {
    script: (file) => noting(`text ${file}`, (from) => from.script(file)),
    stat(path) {
      noting(`stat ${path}`, (from) => from.stat(path)?.isFile());
      return files.stat(path);
    },
    namesIn(folder) {
      // The look at the folder has the editor watch it.
      noting(`names ${folder}`, (from) => from.stat(folder) && from.namesIn(folder).join('/'));
      return files.namesIn(folder);
    },
  };
}

/** Undefined when the hook has no command that a POSIX shell reads. */
export function behaviourOf(hook: HookEntry, places: Places, files: Files): Behaviour | undefined {
  const command = readHookCommand(hook);
  if (!command || command.truncated) return undefined;
  const { source, event, fields, matcher } = hook;
  const key = JSON.stringify([source, places.project, places.home, event, matcher, fields]);
  const entry = remembered.get(key, () => ({ stillHolds: [] }), 1);
  if (entry.behaviour && entry.stillHolds.every((holds) => holds(files))) return entry.behaviour;
  entry.stillHolds = [];
  const setting = settingOf(hook, places);
  const summary = summarize(command.text, setting, recording(files, entry.stillHolds));
  const answers = answersOf(summary, hosts[source.host].answers, { event, fields, tool: setting.tools[0] });
  return (entry.behaviour = { ...summary, answers });
}

/** What a hook can do, as far as its code tells. The host takes only context from one that it does not wait for. */
export function hookAbilities(hook: HookEntry, places: Places, files: Files): Ability[] {
  const behaviour = behaviourOf(hook, places, files);
  const abilities = behaviour ? abilitiesOf(behaviour, behaviour.answers) : (['unknown'] as Ability[]);
  const left = hook.async ? abilities.filter((ability) => ability === 'context' || ability === 'unknown') : abilities;
  return left.length > 0 ? left : ['observe'];
}
