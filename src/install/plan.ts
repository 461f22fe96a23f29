// What an install or a feature switch would write. Nothing here touches the disk.
import { existsSync } from 'node:fs';
import { readConfigLayers, type ConfigLayers } from '../../contract/config';
import { UserError } from '../../base/errors';
import { isRecord } from '../../base/json';
import { projectConfigFile, type HostId, type InstallScope, type Places } from '../../contract/places';
import { isOurCommand } from '../../contract/registration';
import { features } from '../../hooks-runtime/features/list';
import type { HostVersions } from '../../hosts/model';
import type { FileChange } from '../manifests/edit/file-change';
import { valueAt } from '../manifests/edit/json-edit';
import { loadInventory, type Inventory } from '../manifests/inventory';
import type { Entry } from '../../hosts/wire';
import { companionChanges, planSwitches, type Switches } from './config-edit';
import { ignoredFiles, sharingGap } from './git-ignore';
import { hostNeeds, loadableRegistration, readersOf } from './host-needs';
import { featuresServedBy, installationAt, installations, type Target } from './installations';
import { findInterpreter, nodeOnPath, OLDEST_NODE } from './interpreter';
import { planRuntime, type RuntimeWish } from './plan-runtime';
import { readSettings } from './read-settings';
import { receiptChange, recordedBlanks } from './receipts';
import { runtimeCommand } from './registration';
import type { RuntimeForm } from './runtime-form';
import { blanksIn, withRegistration } from './settings-text';
import { placesFor, worktreeMarker } from './worktree';
import { hosts } from '../../hosts/hosts';
import { registrationOf } from '../../hosts/wires';
import type { Manifest } from '../manifests/manifest';

export interface Installer {
  places: Places;
  env: NodeJS.ProcessEnv;
  /** The folder of the bundles to copy: `dist/runtime`. */
  runtimeSource: string;
  /** The releases of the hosts on this machine, where they are known. */
  hostVersions?: HostVersions;
}

export interface Plan {
  /** In a safe order: a registration never names a runtime that is not there. */
  changes: FileChange[];
  /** What the user should know or do next. */
  notes: string[];
}

export function joinPlans(plans: Plan[]): Plan {
  const changes = plans.flatMap((plan) => plan.changes).filter(({ before, after }) => before !== after);
  return {
    changes: changes.filter(({ file }, index) => changes.findIndex((other) => other.file === file) === index),
    notes: [...new Set(plans.flatMap((plan) => plan.notes))],
  };
}

function checkRoomFor(file: string, text: string | undefined, entries: Entry[]): void {
  const hooks = text?.trim() ? (valueAt(text, ['hooks']) ?? {}) : {};
  const refusal = (what: string): UserError =>
    new UserError(
      `${file}: ${what}, so Hookwright cannot add to it. Nothing was changed. Correct it ("hookwright check" shows how), then install again.`,
    );
  if (!isRecord(hooks)) throw refusal('"hooks" is not an object');
  const taken = entries.find(({ event }) => !Array.isArray(hooks[event] ?? []));
  if (taken) throw refusal(`"hooks.${taken.event}" is not a list`);
}

/** Refuses a text that would make a host drop a file that it loads now. Several hosts may read one file. */
function checkReaders({ places, hostVersions }: Installer, file: string, after: Inventory): void {
  const droppedIn = ({ manifests }: Inventory): Manifest[] =>
    manifests.filter(({ source, dropped }) => dropped && source.file === file);
  if (droppedIn(after).length === 0) return;
  const already = droppedIn(loadInventory(places, undefined, hostVersions)).map(({ source }) => source.host);
  const lost = droppedIn(after).find(({ source }) => !already.includes(source.host));
  if (!lost) return;
  const cause = lost.problems.find(({ effect }) => effect === 'file-dropped')?.cause;
  throw new UserError(
    `${file}: with Hookwright's hooks in it, ${hosts[lost.source.host].name} would ignore the whole file. ${cause} Nothing was changed. Use another scope.`,
  );
}

/** The settings, policies and faults that would keep the new hooks from running. */
function switchedOffNotes({ hooks }: Inventory, host: HostId, file: string): string[] {
  return hooks
    .filter(({ source, command }) => source.host === host && source.file === file && isOurCommand(command))
    .filter(({ inactivity }) => ['disabled', 'policy', 'file-dropped', 'unread'].includes(inactivity ?? ''))
    .map(({ reason }) => `The hooks will not run yet. ${reason}`);
}

/** What git would do wrong with the install's files. */
function gitNotes(
  { places, env }: Installer,
  scope: InstallScope,
  file: string,
  layers: ConfigLayers,
  committed: string[],
): string[] {
  if (scope === 'user') return [];
  if (scope === 'local') {
    const exposed = !existsSync(file) && ignoredFiles(places, [file], env).length === 0;
    return exposed ? [`${file} holds this machine's paths: keep it out of git.`] : [];
  }
  const config = layers.project?.features.size ? [projectConfigFile(places)] : [];
  const gap = sharingGap(places, file, [...committed, ...config], env);
  return gap ? [`${gap.cause} ${gap.remedy}`] : [];
}

function planRegistration(installer: Installer, target: Target, wish: RuntimeWish, switches: Switches): Plan {
  const { host, scope } = target;
  const { layers } = wish;
  const { places, notes } = placesFor(installer.places, target);
  const { file, before, layout } = readSettings(places, target);
  const existing = installationAt(places, target);
  const runtime = planRuntime(installer.runtimeSource, places, scope, wish);
  notes.push(...runtime.notes);
  if (runtime.keepsNewer && existing) return { changes: runtime.changes, notes };

  const kept = existing?.interpreter && existsSync(existing.interpreter.path) ? existing.interpreter : undefined;
  const command = runtimeCommand(places, host, scope, kept ?? findInterpreter(places, installer.env));
  const served = featuresServedBy(places, target, layers);
  const readers = readersOf(target, layers, installer.hostVersions);
  const entries = loadableRegistration(readers, served, command);
  checkRoomFor(file, before, entries);
  const blanks = existing ? recordedBlanks(places, file) : blanksIn(before, layout);
  const after = withRegistration(before ?? '', entries, blanks, layout);

  const here = { ...installer, places };
  const installed = loadInventory(places, new Map([[file, after]]), installer.hostVersions);
  checkReaders(here, file, installed);
  notes.push(
    ...hostNeeds(readers, served)
      .filter(({ feature, remedy }) => remedy ?? switches[feature])
      .map(({ cause, remedy = '' }) => `${cause} ${remedy}`.trim()),
    ...switchedOffNotes(installed, host, file),
    ...gitNotes(here, scope, file, layers, runtime.committed),
  );
  const { afterInstall } = hosts[host];
  if (afterInstall && after !== before) notes.push(afterInstall);
  if (scope === 'project' && !nodeOnPath(places, installer.env)) {
    notes.push(
      `The project scope needs Node ${OLDEST_NODE} or newer on PATH, and there is none. Install it, or use the local or user scope.`,
    );
  }
  if (scope === 'user' && !existing)
    notes.push(`A project's own checkers and commands run only after "hookwright trust" there.`);
  const needsReceipt = scope !== 'project' || Object.keys(blanks).length > 0;
  return {
    changes: [
      ...runtime.changes,
      ...(registrationOf(host).takesCompanions ? companionChanges(places, scope, served) : []),
      ...(places.project === installer.places.project ? [] : [worktreeMarker(installer.places, host, '')]),
      receiptChange(places, file, needsReceipt ? blanks : undefined),
      ...(entries.length > 0 || existing ? [{ file, before, after }] : []),
    ],
    notes,
  };
}

/** The config is shared, so the other registrations that read it follow a switch too. */
export function planInstall(
  installer: Installer,
  scope: InstallScope,
  hostIds: readonly HostId[],
  switches: Switches = {},
  form?: RuntimeForm,
): Plan {
  const { change, layers } = planSwitches(installer.places, scope, switches);
  const followers = installations(installer.places).filter(
    (other) =>
      change.before !== change.after && (other.scope === 'local' || (other.scope === 'user') === (scope === 'user')),
  );
  const isFixed = ({ host }: Target): boolean => registrationOf(host).fixed === true;
  const targets = [...hostIds.map((host) => ({ host, scope })), ...followers.filter((other) => !isFixed(other))];
  const wish = { form, layers, targets };
  return joinPlans([
    ...targets.map((target) => planRegistration(installer, target, wish, switches)),
    // A registration that never changes may still need other bundles.
    ...followers
      .filter(
        (other) => isFixed(other) && other.origin === 'committed' && !targets.some((one) => one.scope === 'project'),
      )
      .map((other) => planRuntime(installer.runtimeSource, installer.places, other.scope, wish)),
    { changes: [change], notes: [] },
  ]);
}

/** Turns a feature on or off for one registration. A project's own word on it is the one to change. */
export function planFeatureSwitch(installer: Installer, { host, scope }: Target, id: string, on: boolean): Plan {
  if (scope === 'user' && readConfigLayers(installer.places, features).project.features.get(id)?.enabled === !on) {
    const file = projectConfigFile(installer.places);
    throw new UserError(
      `${file} turns ${id} ${on ? 'off' : 'on'} for this project, over your user config. Change it there.`,
    );
  }
  return planInstall(installer, scope, [host], { [id]: on });
}
