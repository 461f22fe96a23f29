// What putting a runtime in place, or taking one away, would write. Nothing here touches the disk.
import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../base/errors';
import type { ConfigLayers } from '../../contract/config';
import { RUNTIME_ENTRY, runtimeFolder, type InstallScope, type Places } from '../../contract/places';
import { readForEdit, type FileChange } from '../manifests/edit/file-change';
import { describeBuild, installedBuild, ourBuild, partOfOurBuild, stampOf, standingOf, type Build } from './builds';
import { featuresServedBy, installations, type Target } from './installations';
import type { Plan } from './plan';
import { receiptChange, recordedFiles } from './receipts';
import { copyLauncher, copyRuntime, removeRuntime, runtimeFiles } from './runtime-files';
import { formOf, isSharedLauncher, projectEntry, runtimeOf, type RuntimeForm } from './runtime-form';
import { handlersIn } from './settings-text';

interface RuntimePlan extends Plan {
  /** The runtime is newer than we are, so what it should have registered is not for us to say. */
  keepsNewer: boolean;
  /** The files in the project that teammates need. */
  committed: string[];
}

/** What an install wants of the project's runtime. */
export interface RuntimeWish {
  /** Absent: the form that the project has. */
  form: RuntimeForm | undefined;
  layers: ConfigLayers;
  /** The registrations that are being made, besides those that exist. */
  targets: readonly Target[];
}

/** Copies some or all of our build, unless a newer one is there. */
function planCopy(source: string, folder: string, ours: Build): RuntimePlan {
  const present = installedBuild(folder);
  const standing = present && standingOf(present, ourBuild(source));
  const about = present && `The runtime in ${folder} is ${describeBuild(present)}`;
  if (standing === 'newer') {
    const note = `${about}, newer than this Hookwright, and was kept. Upgrade Hookwright to change its features, or uninstall first to replace it.`;
    return { changes: [], notes: [note], keepsNewer: true, committed: runtimeFiles(folder) };
  }
  // The same bundles keep their time, so that a rebuild changes no committed file.
  const isUnchanged = standing === 'same' && isDeepStrictEqual(present?.digests, ours.digests);
  const stamp = stampOf(isUnchanged ? { ...ours, time: present?.time } : ours);
  const bundles = Object.keys(ours.digests ?? {});
  return {
    changes: copyRuntime(source, folder, bundles, stamp),
    notes: standing === 'other' ? [`${about}, another build than this one, which replaces it.`] : [],
    keepsNewer: false,
    committed: runtimeFiles(folder, bundles),
  };
}

const planUserRuntime = (source: string, places: Places): RuntimePlan => ({
  ...planCopy(source, runtimeFolder(places, 'user'), ourBuild(source)),
  committed: [],
});

/** Sees to it that a shared launcher finds a runtime on this machine. A package is its package manager's to change. */
export function planSupply(source: string, places: Places): RuntimePlan {
  const { folder, origin } = runtimeOf(places, 'project', 'shared');
  if (origin === 'user') {
    const plan = planUserRuntime(source, places);
    return { ...plan, changes: [...plan.changes, receiptChange(places, projectEntry(places), {})] };
  }
  const packaged = installedBuild(folder);
  const standing = packaged && standingOf(packaged, ourBuild(source));
  const differs =
    packaged &&
    `The project runs its own hookwright package, ${describeBuild(packaged)}, and this Hookwright is ${describeBuild(ourBuild(source))}. Use the package's own "hookwright install", or bring the two to one version.`;
  return {
    changes: [],
    notes: differs && standing !== 'same' ? [differs] : [],
    keepsNewer: standing === 'newer',
    committed: [],
  };
}

function planShared(source: string, places: Places): RuntimePlan {
  const folder = runtimeFolder(places, 'project');
  const isSwitch = formOf(places) === 'committed';
  const committed = isSwitch ? installedBuild(folder) : undefined;
  if (committed && standingOf(committed, ourBuild(source)) === 'newer') {
    throw new UserError(
      `The runtime in ${folder} is ${describeBuild(committed)}, newer than this Hookwright, so sharing ours would be a step back. Upgrade Hookwright first. Nothing was changed.`,
    );
  }
  const supply = planSupply(source, places);
  const advice = `Teammates need the runtime on their own machine: from the Hookwright extension, from "hookwright install", or as the project's hookwright package. Until then their hooks do nothing, and say so as a session starts.`;
  return {
    changes: [...supply.changes, ...(supply.keepsNewer && !isSwitch ? [] : copyLauncher(source, folder))],
    notes: [...supply.notes, ...(isSwitch ? [advice] : [])],
    // A registration for the committed runtime, which is no newer than ours, is ours to bring up to date.
    keepsNewer: supply.keepsNewer && !isSwitch,
    committed: [projectEntry(places)],
  };
}

function planCommitted(source: string, places: Places, { layers, targets }: RuntimeWish): RuntimePlan {
  const served = [...targets, ...installations(places)]
    .filter(({ scope }) => scope === 'project')
    .flatMap((target) => featuresServedBy(places, target, layers));
  const plan = planCopy(source, runtimeFolder(places, 'project'), partOfOurBuild(source, served));
  return formOf(places) === 'shared' ? { ...plan, changes: [...plan.changes, ...endSharing(places)] } : plan;
}

export function planRuntime(source: string, places: Places, scope: InstallScope, wish: RuntimeWish): RuntimePlan {
  if (scope !== 'project') return planUserRuntime(source, places);
  return (wish.form ?? formOf(places)) === 'shared' ? planShared(source, places) : planCommitted(source, places, wish);
}

/** Whether anything but these files, in any project that this user has installed into, starts the user's runtime. */
function isUserRuntimeInUse(places: Places, leaving: string[]): boolean {
  const startsIt = (file: string): boolean => {
    try {
      if (file.endsWith(RUNTIME_ENTRY)) return isSharedLauncher(file);
      return handlersIn(readForEdit(file)).some(({ command }) => !command.includes('--scope project'));
    } catch {
      // A file that is broken for now will need the runtime once it is mended.
      return true;
    }
  };
  const here = installations(places).map(({ scope, file }) => (scope === 'project' ? projectEntry(places) : file));
  return [...here, ...recordedFiles(places)].some((file) => !leaving.includes(file) && startsIt(file));
}

/** What a project that no longer has a shared launcher leaves behind in the user's folder. */
const endSharing = (places: Places): FileChange[] => [
  receiptChange(places, projectEntry(places)),
  ...(isUserRuntimeInUse(places, [projectEntry(places)]) ? [] : removeRuntime(runtimeFolder(places, 'user'))),
];

/** Removes a scope's runtime, unless a registration other than those in `leaving` uses it. */
export function planRuntimeRemoval(places: Places, scope: InstallScope, leaving: string[]): Plan {
  const folder = runtimeFolder(places, scope);
  const isInUse =
    scope === 'project'
      ? installations(places).some((other) => other.scope === scope && !leaving.includes(other.file))
      : isUserRuntimeInUse(places, leaving);
  if (isInUse) return { changes: [], notes: [`${folder} stays, since another registration uses it.`] };
  const wasShared = scope === 'project' && formOf(places) === 'shared';
  return { changes: [...removeRuntime(folder), ...(wasShared ? endSharing(places) : [])], notes: [] };
}
