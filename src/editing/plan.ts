import { PAUSED_CONDITION } from '../../hosts/behaviour/matching';
import { hosts } from '../../hosts/hosts';
import { conditionFault } from '../../hosts/matchers/condition-faults';
import type { FileChange } from '../manifests/edit/file-change';
import { isSameHook, type Draft } from './documents/draft';
import { hookName } from '../manifests/hook-name';
import type { Manifest, Problem } from '../manifests/manifest';
import { judgedBy } from '../manifests/parse';
import { unpausedFields } from '../manifests/pause-marker';
import { asText } from '../../base/json';
import { nodeAt, stringAt } from '../../base/syntax/tree';

/** What an action would write, in order, and what the user should know about it. */
export interface Plan {
  changes: FileChange[];
  /** To confirm before anything is written. */
  warnings: string[];
  /** To tell afterwards. */
  notes: string[];
}

/** For a host that ties its trust to a handler's content and position. */
function trustEffects({ source, original, manifest }: Draft): Pick<Plan, 'warnings' | 'notes'> {
  const { name, files, trust } = hosts[source.host];
  if (!trust || !files.trustsByPosition) return { warnings: [], notes: [] };
  const before = new Map(original.hooks.map((hook) => [hook.id, hook]));
  const untrusted = manifest.hooks.filter((hook) => {
    const earlier = before.get(hook.id);
    return !earlier || !isSameHook(earlier, hook);
  });
  const count = (hooks: typeof untrusted, like: (typeof untrusted)[number]): number =>
    hooks.filter((hook) => isSameHook(hook, like)).length;
  const shifted = untrusted.filter((hook) => count(original.hooks, hook) >= count(manifest.hooks, hook));
  const names = shifted.slice(0, 5).map(hookName).join(', ') + (shifted.length > 5 ? ' and more' : '');
  const warning = `This shifts the position of other ${name} hooks: ${names}. They count as changed. ${trust.step}`;
  const note = `${trust.step} Then start a new session.`;
  return { warnings: shifted.length > 0 ? [warning] : [], notes: untrusted.length > shifted.length ? [note] : [] };
}

/** What an edit brings into a project's file that a teammate's older release of the host lacks. */
function olderHostEffects({ source, original, manifest }: Draft): Pick<Plan, 'warnings' | 'notes'> {
  const oldest = source.scope === 'project' ? hosts[source.host].history?.oldestSupported : undefined;
  const tooNew = (file: Manifest): Problem[] =>
    judgedBy(file, oldest).problems.filter(
      // A pause has notes of its own.
      ({ kind, harmless, path }) =>
        kind === 'needs-newer-host' && !harmless && stringAt(nodeAt(file.root, path)) !== PAUSED_CONDITION,
    );
  const known = new Set(tooNew(original).map(({ cause }) => cause));
  const added = tooNew(manifest).filter(({ cause }) => !known.has(cause));
  const told = (fatal: boolean): string[] => [
    ...new Set(
      added
        .filter(({ effect }) => (effect === 'file-dropped') === fatal)
        .map(({ cause, consequence, remedy }) =>
          ['Teammates may have an older release.', cause, consequence, remedy].filter(Boolean).join(' '),
        ),
    ),
  ];
  return { warnings: told(true), notes: told(false) };
}

/** The conditions that an edit leaves with no call to meet, as by giving their hook another event or matcher. */
function deadConditionEffects({ source, original, manifest }: Draft): Pick<Plan, 'warnings' | 'notes'> {
  const deadIn = ({ hooks }: Manifest): string[] =>
    hooks.flatMap((hook) => {
      const condition = hook.condition && asText(unpausedFields(hook).if);
      const fault = conditionFault(source.host, hook.event, hook.matcher, condition);
      return fault?.cost === 'never-runs' ? `${hookName(hook)} will never run. ${fault.cause} ${fault.remedy}` : [];
    });
  const known = new Set(deadIn(original));
  return { warnings: [...new Set(deadIn(manifest))].filter((warning) => !known.has(warning)), notes: [] };
}

export function planOf(drafts: readonly Draft[], more: Partial<Plan> = {}): Plan {
  const effects = [deadConditionEffects, trustEffects, olderHostEffects].flatMap((effectsOf) => drafts.map(effectsOf));
  return {
    changes: [...(more.changes ?? []), ...drafts.map((draft) => draft.toChange())],
    warnings: [...effects.flatMap(({ warnings }) => warnings), ...(more.warnings ?? [])],
    notes: [...effects.flatMap(({ notes }) => notes), ...(more.notes ?? [])],
  };
}
