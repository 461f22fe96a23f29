// What `install` and `uninstall` share.
import { basename, dirname } from 'node:path';
import {
  DEFAULT_HOST,
  HOST_IDS,
  INSTALL_SCOPES,
  type HostId,
  type InstallScope,
  type Places,
} from '../../contract/places';
import { removeEmptiedFolders } from '../install/emptied-folders';
import type { Plan } from '../install/plan';
import { planAndApply, type FileChange } from '../manifests/edit/file-change';
import { displayPath } from '../../base/paths';
import { offeredHosts } from '../../hosts/offered';
import { scopesOf } from '../../hosts/wires';
import { missingScope } from '../install/read-settings';
import { counted, printable } from '../wording';
import { UsageError, type Invocation, type Option, type Result } from './command';
import { diffText } from './diff-text';
import { allHosts } from '../../hosts/hosts';

const INSTALLABLE = HOST_IDS.filter((host) => scopesOf(host).length > 0);
const REFUSALS = Object.fromEntries(
  allHosts
    .filter(({ fromDocs }) => fromDocs)
    .map(({ id, name }) => [
      id,
      `Hookwright knows ${name} only from its docs, so its own hooks cannot be installed there. list, check, explain and port work for ${name}.`,
    ]),
);

export const targetOptions: Record<string, Option> = {
  scope: { type: 'string', choices: ['project', 'local', 'user'], help: 'Which settings file (default: project)' },
  host: {
    type: 'string',
    choices: [...INSTALLABLE, 'all'],
    refusals: REFUSALS,
    help: `Which agent (default: ${DEFAULT_HOST})`,
  },
  'dry-run': { type: 'boolean', help: 'Show the changes and write nothing' },
};

export function targetOf(invocation: Invocation, places: Places): { scope: InstallScope; hostIds: HostId[] } {
  const scope = INSTALL_SCOPES.find((candidate) => candidate === invocation.text('scope')) ?? 'project';
  const named = invocation.text('host') ?? DEFAULT_HOST;
  const meant: readonly string[] = named === 'all' ? offeredHosts(places) : [named];
  const hostIds = INSTALLABLE.filter((host) => meant.includes(host));
  const refusal = hostIds.map((host) => missingScope({ host, scope })).find(Boolean);
  if (refusal) throw new UsageError(refusal);
  return { scope, hostIds };
}

const actionOf = ({ before, after }: FileChange): string =>
  before === undefined ? 'create' : after === undefined ? 'delete' : 'update';

/** A line for each file, but one for all of the runtime's. */
function changeLines(changes: readonly FileChange[], cwd: string): string[] {
  const rows = new Map<string, FileChange[]>();
  for (const change of changes) {
    const folder = dirname(change.file);
    const name =
      change.generated && basename(folder) === 'hookwright'
        ? `${displayPath(folder, cwd)}/`
        : displayPath(change.file, cwd);
    rows.set(name, [...(rows.get(name) ?? []), change]);
  }
  return [...rows].map(([name, own]) => {
    const [action, another] = new Set(own.map(actionOf));
    return `  ${another ? 'update' : action}  ${name}${name.endsWith('/') ? ` (${counted(own.length, 'file')})` : ''}`;
  });
}

/** Applies a plan, or with --dry-run shows it. */
export async function carryOut(
  invocation: Invocation,
  places: Places,
  makePlan: () => Plan,
  words: { done: string; unneeded: string },
): Promise<Result> {
  const dryRun = invocation.flag('dry-run');
  const plan = dryRun ? makePlan() : await planAndApply(makePlan);
  if (!dryRun) removeEmptiedFolders(plan, places);

  const changes = plan.changes.map((change) => ({
    file: displayPath(change.file, invocation.cwd),
    action: actionOf(change),
  }));
  const diffs = plan.changes
    .filter(({ generated }) => dryRun && !generated)
    .map((change) => diffText(change, invocation.cwd));
  const headline =
    changes.length === 0 ? words.unneeded : dryRun ? 'Nothing was written. These files would change:' : words.done;
  const list = [headline, ...changeLines(plan.changes, invocation.cwd)].join('\n');
  return {
    exitCode: 0,
    text: printable([list, ...diffs, ...plan.notes].join('\n\n')),
    json: { dryRun, changes, notes: plan.notes },
  };
}
