// What an uninstall would write. Nothing here touches the disk.
import { asList, isRecord } from '../../base/json';
import { type HostId, type InstallScope, type Places } from '../../contract/places';
import { hosts } from '../../hosts/hosts';
import { isLink } from '../manifests/edit/file-change';
import { valueAt } from '../manifests/edit/json-edit';
import { companionChanges } from './config-edit';
import { installations } from './installations';
import { joinPlans, type Plan } from './plan';
import { planRuntimeRemoval } from './plan-runtime';
import { readSettings } from './read-settings';
import { receiptChange, recordedBlanks } from './receipts';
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
  const runtimes = targets.map(({ places }) => planRuntimeRemoval(places, scope, leaving));
  return joinPlans([...registrations, ...runtimes]);
}
