// What an uninstall would write. Nothing here touches the disk.
import { asList, isRecord } from '../../base/json';
import { runtimeFolder, type HostId, type InstallScope, type Places } from '../../contract/places';
import { hosts } from '../../hosts/hosts';
import { isLink, readForEdit } from '../manifests/edit/file-change';
import { valueAt } from '../manifests/edit/json-edit';
import { companionChanges } from './config-edit';
import { installations } from './installations';
import { joinPlans, type Plan } from './plan';
import { readSettings } from './read-settings';
import { receiptChange, recordedBlanks, recordedFiles } from './receipts';
import { removeRuntime } from './runtime-files';
import { handlersIn, withoutRegistration } from './settings-text';
import { placesFor, worktreeMarker } from './worktree';
import { registrationFile, registrationOf } from '../../hosts/wires';

function shiftsOthers(text: string): boolean {
  const ours = handlersIn(text);
  return ours.some(({ event, entryIndex }) => {
    const later = asList(valueAt(text, ['hooks', event])).slice(entryIndex);
    const handlers = later.flatMap((group) => (isRecord(group) ? asList(group.hooks ?? [group]) : []));
    return handlers.length > ours.filter((found) => found.event === event && found.entryIndex >= entryIndex).length;
  });
}

function runtimeInUse(places: Places, scope: InstallScope, leaving: string[]): boolean {
  const folder = runtimeFolder(places, scope);
  if (installations(places).some((other) => other.runtimeFolder === folder && !leaving.includes(other.file)))
    return true;
  const usesIt = (file: string): boolean => {
    try {
      return handlersIn(readForEdit(file)).some(({ command }) => !command.includes('--scope project'));
    } catch {
      // A file that is broken for now will need the runtime once it is mended.
      return true;
    }
  };
  return scope !== 'project' && recordedFiles(places).some((file) => !leaving.includes(file) && usesIt(file));
}

export function planUninstall(from: Places, scope: InstallScope, hostIds: readonly HostId[]): Plan {
  const targets = hostIds.map((host) => ({ host, scope, ...placesFor(from, { host, scope }) }));
  const leaving = targets.map(({ places, host }) => registrationFile(places, host, scope));
  const registrations = targets.map(({ places, host, notes }): Plan => {
    const { file, before, layout } = readSettings(places, { host, scope });
    const left = before && withoutRegistration(before, recordedBlanks(places, file), layout);
    const { name, trust } = hosts[host];
    if (trust && before && shiftsOthers(before)) {
      notes.push(
        `Hooks that followed Hookwright's in ${file} have moved up, so ${name} no longer trusts them. Review them again with ${trust.screen}.`,
      );
    }
    const after = left === undefined && before !== undefined && isLink(file) ? '{}\n' : left;
    const sharesCompanions = installations(places).some(
      (other) => other.host === host && other.file !== file && (other.scope === 'user') === (scope === 'user'),
    );
    const marker = places.project === from.project ? [] : [worktreeMarker(from, host, undefined)];
    const companions =
      registrationOf(host).takesCompanions && !sharesCompanions ? companionChanges(places, scope, []) : [];
    return { changes: [{ file, before, after }, receiptChange(places, file), ...companions, ...marker], notes };
  });
  const runtimes = targets.map(({ places }): Plan => {
    const folder = runtimeFolder(places, scope);
    return runtimeInUse(places, scope, leaving)
      ? { changes: [], notes: [`${folder} stays, since another registration uses it.`] }
      : { changes: removeRuntime(folder), notes: [] };
  });
  return joinPlans([...registrations, ...runtimes]);
}
