// The switch for all hooks is the host's own `disableAllHooks`, with a marker that says how to put the file back.
import { asText, isRecord } from '../../base/json';
import type { FileChange } from '../manifests/edit/file-change';
import type { Inventory } from '../manifests/inventory';
import { isEditable, type Manifest, type Source } from '../manifests/manifest';
import { booleanAt, membersOf, nodeAt, valueOf } from '../manifests/syntax/tree';
import { Draft } from '../editing/documents/draft';
import { planOf, type Plan } from '../editing/plan';
import { endOf, PAUSE_FIELD, untilField } from '../manifests/pause-marker';

const SETTING = 'disableAllHooks';

/** A settings file in which all hooks are switched off. */
export interface Switch {
  source: Source;
  line: number;
  /** False when someone wrote the setting themselves. */
  ours: boolean;
  until: number | undefined;
}

function markerIn({ root }: Manifest): Record<string, unknown> | undefined {
  const marker = valueOf(nodeAt(root, [PAUSE_FIELD]));
  return isRecord(marker) ? marker : undefined;
}

export function switchesOff({ manifests }: Inventory): Switch[] {
  return manifests
    .filter(({ source, root }) => source.kind === 'settings' && isEditable(source) && booleanAt(root, SETTING))
    .map((manifest) => ({
      source: manifest.source,
      line: manifest.lines.positionAt(nodeAt(manifest.root, [SETTING])?.range.start ?? 0).line,
      ours: markerIn(manifest) !== undefined,
      until: endOf(markerIn(manifest)),
    }));
}

function stateToRestore({ before, original }: Draft): Record<string, unknown> {
  const setting = booleanAt(original.root, SETTING);
  if (before === undefined) return { createdFile: true };
  if (membersOf(original.root).length === 0) return { emptyFile: before };
  return setting === undefined ? {} : { [SETTING]: setting };
}

export function planPauseAll(source: Source, until: number | undefined): Plan {
  const draft = Draft.open(source);
  const { until: _earlier, ...kept } = markerIn(draft.original) ?? stateToRestore(draft);
  draft.set([SETTING], true);
  draft.set([PAUSE_FIELD], { ...kept, ...untilField(until) });
  return planOf([draft], {
    notes: ['This also turns off a custom status line. Managed hooks and Codex hooks still run.'],
  });
}

/** Switches all hooks on again in a draft, and gives its change. */
export function resumeAll(draft: Draft): FileChange {
  const marker = markerIn(draft.manifest) ?? {};
  draft.remove([PAUSE_FIELD]);
  if (typeof marker[SETTING] === 'boolean') draft.set([SETTING], marker[SETTING]);
  else draft.remove([SETTING]);
  const change = draft.toChange();
  if (membersOf(draft.manifest.root).length > 0) return change;
  if (marker.createdFile === true) return { ...change, after: undefined };
  const emptyFile = asText(marker.emptyFile);
  return emptyFile !== undefined && /^\s*(\{\s*\}\s*)?$/.test(emptyFile) ? { ...change, after: emptyFile } : change;
}
