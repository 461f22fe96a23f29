import { readConfigLayers } from '../../contract/config';
import type { Places } from '../../contract/places';
import { approvalKey, approvalsFile, readApprovals, settingsToApprove } from '../../contract/trust';
import { features } from '../../hooks-runtime/features/list';
import { readForEdit } from '../manifests/edit/file-change';
import type { Plan } from './plan';

/** What approving the project would allow, besides its own checkers and formatters. */
export function pendingSettings(places: Places): string[] {
  return settingsToApprove(readConfigLayers(places, features), features);
}

/** Approves exactly these settings; with none given, withdraws the approval. */
export function planApproval(places: Places, settings?: string[]): Plan {
  const file = approvalsFile(places);
  const before = readForEdit(file);
  const projects = { ...readApprovals(places), [approvalKey(places)]: settings };
  return {
    changes: [{ file, before, after: `${JSON.stringify({ version: 1, projects }, null, 2)}\n`, mode: 0o600 }],
    notes: [],
  };
}
