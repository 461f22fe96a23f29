import { realpathSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { unlessMissing } from '../../base/errors';
import { runGitSync } from '../../base/git';
import type { Places } from '../../contract/places';
import { hosts } from '../../hosts/hosts';
import { installedPrograms } from '../install/programs';
import type { Hook, Inventory } from '../manifests/inventory';
import { sourcePath } from '../manifests/labels';
import type { Plan } from '../editing/plan';
import { olderHostNotes } from './older-hosts';
import { switchesOff } from './pause-all';

function isCommitted(file: string, places: Places, env: NodeJS.ProcessEnv): boolean {
  const real = unlessMissing(() => realpathSync(file));
  const [git] = installedPrograms('git', places, env);
  if (!real || !git) return false;
  return runGitSync(git, dirname(real), env, ['ls-files', '--error-unmatch', '--', basename(real)]).exitCode === 0;
}

const twinKey = ({ source, event, fields }: Hook): string =>
  JSON.stringify([source.host, event, Object.entries(fields).toSorted(([a], [b]) => a.localeCompare(b))]);

/** The other hosts that run a paused hook from the same file, and know no pause. */
function unpausedReaders({ hooks }: Inventory, paused: readonly Hook[]): string[] {
  const placeOf = ({ source, range }: Hook): string => `${source.file}:${range.start}`;
  const places = new Set(paused.map(placeOf));
  const running = hooks.filter((hook) => hook.active && !hosts[hook.source.host].pausing && places.has(placeOf(hook)));
  return [...new Set(running.map(({ source }) => hosts[source.host].name))];
}

/** What the user should know about a pause. `inventory` is from before it. */
export function pauseNotes(
  inventory: Inventory,
  pause: { plan: Plan; hooks: readonly Hook[]; until: number | undefined },
  env: NodeJS.ProcessEnv,
): string[] {
  const shown = (file: string): string => sourcePath(file, inventory.places);
  const ids = new Set(pause.hooks.map(({ id }) => id));
  const paused = new Set(pause.hooks.map(twinKey));
  const twin = inventory.hooks.find((other) => other.active && !ids.has(other.id) && paused.has(twinKey(other)));
  return [
    ...pause.plan.changes
      .filter(({ file }) => isCommitted(file, inventory.places, env))
      .map(({ file }) => `${shown(file)} is a committed file: resume before you commit, or others get the pause too.`),
    ...olderHostNotes(inventory, pause.hooks),
    ...unpausedReaders(inventory, pause.hooks).map((name) => `${name} reads this file too, and still runs the hook.`),
    ...(twin ? [`The same hook at ${shown(twin.source.file)}:${twin.line} still runs.`] : []),
    ...(pause.until === undefined
      ? []
      : ['If the editor is closed by then, the pause ends at its next start or with "hookwright resume".']),
  ];
}

/** The switches that a resume has left off. `inventory` is from after it. */
export const resumeNotes = (inventory: Inventory): string[] =>
  switchesOff(inventory).map(
    ({ source, line, setting }) => `${sourcePath(source.file, inventory.places)}:${line} still sets ${setting}.`,
  );
