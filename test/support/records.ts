// Lines of the runtime's log and of a trace, and the views made from them.
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Attribution } from '../../src/activity/attribution';
import { History } from '../../src/activity/history';
import { Profiler } from '../../src/activity/profile';
import { traceFolder } from '../../hosts/claude/records';
import type { ViewSources } from '../../src/activity/views/runs';
import { loadInventory } from '../../src/manifests/inventory';
import type { Scratch } from './scratch';

export const LOG = '.claude/state/log/events.jsonl';
export const START = Date.UTC(2026, 0, 1);

export const tracePath = ({ places }: Scratch, session = 's') => join(traceFolder(places), `${session}.log`);

export function logLine(fields: object = {}): string {
  const usual = { version: 1, time: START, ms: 40, host: 'claude', scope: 'project', session: 's', event: 'Stop' };
  return `${JSON.stringify({ ...usual, decisions: [], ...fields })}\n`;
}

/** A hook that started `at` ms after `START`. */
export function traceLine(name: string, command: string, at: number, ms: number, status = 0): string {
  const stamp = new Date(START + at + ms).toISOString();
  return `${stamp} [DEBUG] Hooks: ${name} [${command}] finished with status ${status} (${ms}ms)\n`;
}

export function append(scratch: Scratch, file: string, text: string): void {
  mkdirSync(dirname(scratch.path(file)), { recursive: true });
  appendFileSync(scratch.path(file), text);
}

export async function recordsOf(scratch: Scratch): Promise<ViewSources> {
  const history = new History(scratch.places);
  await history.refresh();
  const profiler = new Profiler(new Attribution(loadInventory(scratch.places)));
  return {
    sessions: history.sessions,
    problems: history.problems,
    missingCalls: history.missingCalls,
    profiler,
    env: scratch.env,
  };
}
