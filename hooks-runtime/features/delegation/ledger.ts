// A turn's work calls and delegations. Parallel hooks only append, so none is lost and each learns its own place.
import type { StateStore } from '../../../contract/state-store';

const LEDGER_FILE = 'delegation_ledger.jsonl';
export const COUNTS_FILE = 'delegation_violations.json';

export const DELEGATING = 'delegation_active';
export const TEAM_MODE = 'team_mode_active';
export const BYPASSED_TURN = 'delegation_bypassed_turn';
export const BYPASSED_SESSION = 'delegation_bypassed';
export const MARKERS = [DELEGATING, TEAM_MODE, BYPASSED_TURN, BYPASSED_SESSION];

type NudgeLevel = 'hint' | 'nudge' | 'warning';

interface Entry {
  kind: 'turn' | 'work' | 'delegation';
  id: string;
}

interface Counts {
  violations: number;
  delegations: number;
  nudges: number;
  turn_id: string;
}

export function nudgeLevel(count: number): NudgeLevel | undefined {
  if (count === 2) return 'hint';
  if (count === 3) return 'nudge';
  return count > 0 && count % 5 === 0 ? 'warning' : undefined;
}

/** Every work call comes here, and building a schema would cost it more than all the reading. */
function readEntries(session: StateStore): Entry[] {
  const entries = (session.readText(LEDGER_FILE) ?? '').matchAll(/"kind":"(turn|work|delegation)","id":"([^"\n]*)"/g);
  return [...entries].map(([, kind, id]) => ({ kind, id }) as Entry);
}

function tally(entries: Entry[]): Counts {
  const counts = { violations: 0, nudges: 0, turn_id: '' };
  // A typed command arrives as two events with one id.
  const delegations = new Set<string>();
  for (const { kind, id } of entries) {
    if (kind === 'turn') counts.turn_id = id;
    if (kind === 'delegation') delegations.add(id);
    counts.violations = kind === 'work' ? counts.violations + 1 : 0;
    if (nudgeLevel(counts.violations)) counts.nudges++;
  }
  return { ...counts, delegations: delegations.size };
}

export const readCounts = (session: StateStore): Counts => tally(readEntries(session));

/** Adds an entry, and returns the counts as they stood just after it. */
export function record(session: StateStore, entry: Entry): Counts {
  session.append(LEDGER_FILE, { kind: entry.kind, id: entry.id });
  let entries: Entry[];
  let size: number | undefined;
  // The summary is for outside readers. Whoever writes it last has seen every entry, or goes round again.
  do {
    size = session.stat(LEDGER_FILE)?.size;
    entries = readEntries(session);
    const { violations, delegations, turn_id } = tally(entries);
    session.write(COUNTS_FILE, { violations, delegations, turn_id });
  } while (session.stat(LEDGER_FILE)?.size !== size);
  return tally(entries.slice(0, entries.findLastIndex(({ id }) => id === entry.id) + 1));
}

export function startLedger(session: StateStore): void {
  session.remove(LEDGER_FILE);
  record(session, { kind: 'turn', id: String(Math.floor(Date.now() / 1000)) });
}
