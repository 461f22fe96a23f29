import { join } from 'node:path';
import { mergeConfig, readConfigLayers, type ConfigLayers, type EnabledFeature } from '../../contract/config';
import { CONFIG_VERSION, readConfigFile } from '../../contract/config-file';
import { TRACED_TOOLS } from '../../contract/config-names';
import type { Options } from '../../contract/feature-spec';
import { UserError } from '../../base/errors';
import { isRecord } from '../../base/json';
import { projectConfigFile, userConfigFile, type InstallScope, type Places } from '../../contract/places';
import { features } from '../../hooks-runtime/features/list';
import { readForEdit, type FileChange } from '../manifests/edit/file-change';
import { removeValue, setValue, valueAt } from '../manifests/edit/json-edit';

/** Features to turn on (true), off (false), or on with some options set, by id. */
export type Switches = Record<string, boolean | Options>;

/** Once the tools are named, hooks record their calls, whatever the host's transcript holds. */
export const RECORD_CALLS_WITH_HOOKS: Switches = { trace: { tools: TRACED_TOOLS } };

/** A config's text, with an object added where the file is missing, empty or all comments. */
export function editableConfig(text = ''): string {
  return /^\s*\{/m.test(text) ? text : `${text}\n{\n  "version": ${CONFIG_VERSION}\n}\n`.trimStart();
}

function withSwitch(text: string, id: string, on: Switches[string]): string {
  const path = ['features', id];
  if (!isRecord(valueAt(text, path))) return setValue(text, path, on);
  if (isRecord(on))
    return Object.entries(on).reduce(
      (edited, [name, value]) => setValue(edited, [...path, name], value),
      withSwitch(text, id, true),
    );
  // A feature keeps its options while it is off.
  return on ? removeValue(text, [...path, 'enabled']) : setValue(text, [...path, 'enabled'], false);
}

/** The edit of the scope's config file, and the layers as they will be after it. */
export function planSwitches(
  places: Places,
  scope: InstallScope,
  switches: Switches,
): { change: FileChange; layers: ConfigLayers } {
  const layers = readConfigLayers(places, features);
  const layer = scope === 'user' ? 'user' : 'project';
  const relevant = scope === 'user' ? { user: layers.user } : layers;
  const { enabled, problems } = mergeConfig(relevant, features);
  const fault = problems.find(({ kind }) => kind !== 'unknown');
  if (fault) throw new UserError(`${fault.file}: ${fault.message} Nothing was changed.`);

  const file = scope === 'user' ? userConfigFile(places) : projectConfigFile(places);
  const before = readForEdit(file);
  const isOn = (list: EnabledFeature[], id: string): boolean => list.some(({ feature }) => feature.id === id);
  const alone = mergeConfig({ [layer]: layers[layer] }, features).enabled;
  const given = (id: string): Options => layers[layer].features.get(id)?.options ?? {};
  const needed = Object.entries(switches)
    // An option that the file sets already is the user's choice.
    .map(([id, on]) => [id, isRecord(on) && Object.keys(on).every((name) => name in given(id)) ? true : on] as const)
    .filter(([id, on]) => isOn(enabled, id) !== on || isOn(alone, id) !== on);
  if (needed.length === 0) return { change: { file, before, after: before }, layers };

  const after = needed.reduce((text, [id, on]) => withSwitch(text, id, on), editableConfig(before));
  return { change: { file, before, after }, layers: { ...layers, [layer]: readConfigFile(file, features, after) } };
}

/** Adds the files that the wanted features bring, and removes those of the others. A file that someone has edited stays. */
export function companionChanges(places: Places, scope: InstallScope, wanted: EnabledFeature[]): FileChange[] {
  const folder = scope === 'user' ? places.claudeHome : join(places.project, '.claude');
  return features.flatMap(({ id, companionFiles = {} }) =>
    Object.entries(companionFiles).flatMap(([name, text]): FileChange[] => {
      const file = join(folder, name);
      const before = readForEdit(file);
      if (wanted.some(({ feature }) => feature.id === id))
        return before === undefined ? [{ file, before, after: text }] : [];
      return before?.replaceAll('\r\n', '\n') === text ? [{ file, before, after: undefined }] : [];
    }),
  );
}
