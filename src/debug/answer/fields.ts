import { isRecord } from '../../../base/json';
import type { HostId } from '../../../contract/places';
import { hosts } from '../../../hosts/hosts';
import type { HostEvent } from '../../../hosts/model';
import type { JsonObject } from './stdout';

/** A JSON type, or the only values allowed. */
type Expected = 'string' | 'boolean' | 'object' | 'array' | readonly string[];
type Fields = Readonly<Record<string, Expected>>;

const TOP_LEVEL: Fields = {
  continue: 'boolean',
  suppressOutput: 'boolean',
  stopReason: 'string',
  systemMessage: 'string',
  terminalSequence: 'string',
  decision: ['approve', 'block'],
  reason: 'string',
  hookSpecificOutput: 'object',
};

const SPECIFIC: Fields = {
  additionalContext: 'string',
  permissionDecision: ['allow', 'deny', 'ask', 'defer'],
  permissionDecisionReason: 'string',
  updatedInput: 'object',
  decision: 'object',
  action: ['accept', 'decline', 'cancel'],
  content: 'object',
  retry: 'boolean',
  watchPaths: 'array',
  sessionTitle: 'string',
  initialUserMessage: 'string',
  displayContent: 'string',
  worktreePath: 'string',
};

export const specificOutput = (json: JsonObject): JsonObject =>
  isRecord(json.hookSpecificOutput) ? json.hookSpecificOutput : {};

function fits(value: unknown, expected: Expected): boolean {
  if (typeof expected !== 'string') return typeof value === 'string' && expected.includes(value);
  if (expected === 'array') return Array.isArray(value);
  return expected === 'object' ? isRecord(value) : typeof value === expected;
}

function mistyped(host: HostId, object: JsonObject, fields: Fields, names: readonly string[]): string | undefined {
  for (const name of names) {
    const [value, expected] = [object[name], fields[name]];
    // Codex reads null as "left out"; Claude Code refuses it.
    if (!expected || value === undefined || (value === null && host === 'codex') || fits(value, expected)) continue;
    const wanted =
      typeof expected === 'string' ? `a JSON ${expected}` : expected.map((choice) => `"${choice}"`).join(' or ');
    return `"${name}" must be ${wanted}, not ${JSON.stringify(value).slice(0, 80)}`;
  }
  return undefined;
}

/** Why the host's schema refuses an answer, if it does. Unknown keys are a separate matter. */
export function schemaProblem(host: HostId, event: HostEvent, json: JsonObject): string | undefined {
  const topLevel = mistyped(host, json, TOP_LEVEL, hosts[host].commonAnswerFields);
  if (topLevel || !isRecord(json.hookSpecificOutput)) return topLevel;
  const specific = json.hookSpecificOutput;
  if (specific.hookEventName === undefined) return `hookSpecificOutput lacks "hookEventName": "${event.name}"`;
  const named = hosts[host].events.find(({ name }) => name === specific.hookEventName);
  if (!named) return `"hookEventName" must be "${event.name}", not ${JSON.stringify(specific.hookEventName)}`;
  if (named.answerFields.length === 0) return `${named.name} takes no hookSpecificOutput`;
  const problem = mistyped(host, specific, SPECIFIC, named.answerFields);
  if (problem || named.name !== 'PermissionRequest' || (host === 'codex' && !specific.decision)) return problem;
  const behavior = isRecord(specific.decision) ? specific.decision.behavior : undefined;
  return fits(behavior, ['allow', 'deny']) ? undefined : '"decision" needs a "behavior" of "allow" or "deny"';
}

/** A clause for each key that the event does not read, saying where it belongs if it is only misplaced. */
export function strayKeys(host: HostId, event: HostEvent, json: JsonObject): string[] {
  const topLevel = hosts[host].commonAnswerFields;
  const specific = ['hookEventName', ...event.answerFields];
  const strays = (object: JsonObject, known: readonly string[], others: readonly string[], place: string): string[] =>
    Object.keys(object)
      .filter((key) => !known.includes(key))
      .slice(0, 10)
      .map((key) => (others.includes(key) ? `"${key}" belongs ${place}` : `${event.name} has no field "${key}"`));
  return [
    ...strays(json, topLevel, specific, 'inside hookSpecificOutput'),
    ...strays(specificOutput(json), specific, topLevel, 'at the top level'),
  ];
}
