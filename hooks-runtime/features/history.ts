// What a feature has done in a session, kept for its rows in the State view.
import * as z from 'zod/mini';
import type { StateItem } from '../feature';
import type { StateStore } from '../../contract/state-store';
import { formatClock } from '../../contract/turns';

const ROWS_SHOWN = 20;

interface HistoryEntry {
  label: string;
  detail?: string;
  /** Opened by a click on the row. */
  file?: string;
  tone?: 'ok' | 'warning' | 'error';
}

export function remember(session: StateStore, featureId: string, entry: HistoryEntry): void {
  try {
    session.append(`${featureId}.jsonl`, { at: Date.now(), ...entry });
  } catch {
    // A full or read-only disk must not cost the feature its answer. The runtime reports such a disk itself.
  }
}

/** One row that counts the entries and holds the latest, or none when there are none. */
export function historyRows(session: StateStore, featureId: string, row: StateItem): StateItem[] {
  const schema = z.object({
    at: z.number(),
    label: z.string(),
    detail: z.optional(z.string()),
    file: z.optional(z.string()),
    tone: z.optional(z.enum(['ok', 'warning', 'error'])),
  });
  const entries = session.readLines(`${featureId}.jsonl`, schema);
  const children = entries
    .slice(-ROWS_SHOWN)
    .reverse()
    .map(({ at, label, detail, file, tone }) => ({
      label,
      description: detail,
      tooltip: [label, detail, formatClock(at)].filter(Boolean).join('\n'),
      tone,
      open: file === undefined ? undefined : { file },
    }));
  return entries.length === 0 ? [] : [{ description: String(entries.length), ...row, children }];
}
