import { agentKey, type Actor } from '../protocol';
import type { Writes } from './shell-effects';
import type { Snapshot } from './snapshot';

/** An agent's turn. */
export interface Turn {
  actor: Actor;
  startedAt: number;
  /** Its last event. What it did before then has been reported. */
  heardAt: number;
  /** When its last command that could write had ended. */
  commandEndedAt: number;
  /** Commands that may write after their call has ended. */
  background: { since: number; writes: Writes }[];
  reminders: number;
  ended?: boolean;
}

/** No host lets a command run longer. An interrupted turn sends no event, and ends by this. */
export const MAX_SILENCE_MS = 10 * 60_000;

/** The agents at work in a project: each session's own, and its subagents. */
export class Agents {
  constructor(private readonly snapshot: Snapshot) {}

  get active(): Turn[] {
    return this.turns.filter(({ ended, heardAt }) => !ended && Date.now() - heardAt < MAX_SILENCE_MS);
  }

  /** An agent whose start was not seen may have been at work for any time. */
  turnOf(actor: Actor): Turn {
    const known = this.snapshot.table<Turn>('agents').get(agentKey(actor))?.meta;
    const parent = actor.agent === undefined ? undefined : this.turnOf({ ...actor, agent: undefined });
    return known ?? newTurn(actor, parent?.startedAt ?? 0);
  }

  start(actor: Actor, at: number): void {
    for (const turn of this.turns.filter(({ heardAt }) => at - heardAt > 6 * MAX_SILENCE_MS)) {
      this.snapshot.put('agents', agentKey(turn.actor), null);
    }
    this.update(actor, newTurn(actor, at));
  }

  update(actor: Actor, fields: Partial<Turn>): void {
    this.snapshot.put('agents', agentKey(actor), { ...this.turnOf(actor), ...fields });
  }

  private get turns(): Turn[] {
    return [...this.snapshot.table<Turn>('agents').values()].map(({ meta }) => meta);
  }
}

function newTurn(actor: Actor, at: number): Turn {
  return { actor, startedAt: at, heardAt: at, commandEndedAt: at, background: [], reminders: 0, ended: false };
}
