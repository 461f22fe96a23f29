// The switch for all hooks is the host's own setting, with a marker that says how to put the file back.
import { asText, isRecord } from '../../base/json';
import { hosts } from '../../hosts/hosts';
import type { FileChange } from '../manifests/edit/file-change';
import type { Inventory } from '../manifests/inventory';
import { isEditable, type Manifest, type Source } from '../manifests/manifest';
import { booleanAt, membersOf, nodeAt, valueOf } from '../../base/syntax/tree';
import { Draft } from '../editing/documents/draft';
import { planOf, type Plan } from '../editing/plan';
import { endOf, PAUSE_FIELD, untilField } from '../manifests/pause-marker';
import { pausingOf } from './pause-hooks';

/** A settings file in which all hooks are switched off. */
export interface Switch {
  source: Source;
  setting: string;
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
  return manifests.flatMap((manifest) => {
    const { source, root, lines } = manifest;
    const setting = hosts[source.host].pausing?.allOff;
    if (!setting || source.kind !== 'settings' || !isEditable(source) || !booleanAt(root, setting)) return [];
    const { line } = lines.positionAt(nodeAt(root, [setting])?.range.start ?? 0);
    const marker = markerIn(manifest);
    return { source, setting, line, ours: marker !== undefined, until: endOf(marker) };
  });
}

function stateToRestore({ before, original }: Draft, setting: string): Record<string, unknown> {
  const value = booleanAt(original.root, setting);
  if (before === undefined) return { createdFile: true };
  if (membersOf(original.root).length === 0) return { emptyFile: before };
  return value === undefined ? {} : { [setting]: value };
}

export function planPauseAll(source: Source, until: number | undefined): Plan {
  const { allOff, sideEffect } = pausingOf(source);
  const draft = Draft.open(source);
  const { until: _earlier, ...kept } = markerIn(draft.original) ?? stateToRestore(draft, allOff);
  draft.set([allOff], true);
  draft.set([PAUSE_FIELD], { ...kept, ...untilField(until) });
  return planOf([draft], { notes: [`${sideEffect} Managed hooks and other agents' hooks still run.`] });
}

/** Switches all hooks on again in a draft, and gives its change. */
export function resumeAll(draft: Draft): FileChange {
  const { allOff } = pausingOf(draft.source);
  const marker = markerIn(draft.manifest) ?? {};
  draft.remove([PAUSE_FIELD]);
  if (typeof marker[allOff] === 'boolean') draft.set([allOff], marker[allOff]);
  else draft.remove([allOff]);
  const change = draft.toChange();
  if (membersOf(draft.manifest.root).length > 0) return change;
  if (marker.createdFile === true) return { ...change, after: undefined };
  const emptyFile = asText(marker.emptyFile);
  return emptyFile !== undefined && /^\s*(\{\s*\}\s*)?$/.test(emptyFile) ? { ...change, after: emptyFile } : change;
}
