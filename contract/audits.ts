// Subagents that run under a time budget, auditors among them.
import * as z from 'zod/mini';
import { safeName, type StateStore } from './state-store';

const STATUSES = ['running', 'cancelled', 'pass', 'fail', 'incomplete', 'dropped', 'finished'] as const;

export interface Audit {
  agentId: string;
  type: string;
  /** The prompt that it belongs to. */
  epoch: string;
  startedAt: number;
  deadline: number;
  budgetSeconds: number;
  status: (typeof STATUSES)[number];
  /** What it judges. Absent for a subagent that only has a budget. */
  subject?: { root: string; tree: string };
}

const audits = (session: StateStore): StateStore => session.child('audits');

function readFile(session: StateStore, name: string): Audit | undefined {
  const shape = {
    agentId: z.string(),
    type: z.string(),
    epoch: z.string(),
    startedAt: z.number(),
    deadline: z.number(),
    budgetSeconds: z.number(),
    status: z.enum(STATUSES),
    subject: z.optional(z.object({ root: z.string(), tree: z.string() })),
  };
  return audits(session).read(name, z.object(shape));
}

export const readAudit = (session: StateStore, agentId: string): Audit | undefined =>
  readFile(session, `${safeName(agentId)}.json`);

export function readAudits(session: StateStore): Audit[] {
  const names = audits(session)
    .names()
    .filter((name) => name.endsWith('.json'));
  return names.flatMap((name) => readFile(session, name) ?? []).sort((a, b) => b.startedAt - a.startedAt);
}

export const saveAudit = (session: StateStore, audit: Audit): void =>
  audits(session).write(`${safeName(audit.agentId)}.json`, audit);

/** The user's choice about a running audit: a fresh budget, or an end to it. False if it is no longer running. */
export function steerAudit(session: StateStore, agentId: string, choice: 'wait' | 'cancel'): boolean {
  const audit = readAudit(session, agentId);
  if (audit?.status !== 'running') return false;
  saveAudit(
    session,
    choice === 'cancel'
      ? { ...audit, status: 'cancelled' }
      : { ...audit, deadline: Date.now() + audit.budgetSeconds * 1000 },
  );
  return true;
}
