import { isRecord } from '../../base/json';
import type { HostEvent } from '../model';
import type { JsonObject } from './stdout';
import type { Fault } from './verdict';

/** A JSON type, or the only values allowed. */
export type Expected = 'string' | 'boolean' | 'object' | 'array' | readonly string[];
type Fields = Readonly<Record<string, Expected>>;

/** The fields that a host's answers have, and the values that each takes. */
export interface AnswerShape {
  events: readonly HostEvent[];
  topLevel: Fields;
  /** Inside `hookSpecificOutput`, on whichever event. */
  specific: Fields;
  /** A null counts as a field that was left out. */
  takesNull?: boolean;
}

/** A fault as a clause, for a host to put into a sentence of its own. */
export type FieldProblem = Omit<Fault, 'note'> & { cause: string };

export const missing = (field: string, cause: string): FieldProblem => ({ kind: 'missing-field', field, cause });
export const invalid = (field: string, cause: string): FieldProblem => ({ kind: 'invalid-field', field, cause });
export const worded = ({ cause, ...problem }: FieldProblem, lead: string): Fault => ({
  ...problem,
  note: `${lead} ${cause}.`,
});

export const TOP_LEVEL: Fields = {
  continue: 'boolean',
  suppressOutput: 'boolean',
  stopReason: 'string',
  systemMessage: 'string',
  decision: ['approve', 'block'],
  reason: 'string',
  hookSpecificOutput: 'object',
};

const BEHAVIORS = ['allow', 'deny'];

export const SPECIFIC: Fields = {
  additionalContext: 'string',
  permissionDecision: ['allow', 'deny', 'ask', 'defer'],
  permissionDecisionReason: 'string',
  updatedInput: 'object',
  decision: 'object',
  behavior: BEHAVIORS,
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

function mistyped(
  { takesNull }: AnswerShape,
  object: JsonObject,
  fields: Fields,
  names: readonly string[],
): FieldProblem | undefined {
  for (const name of names) {
    const [value, expected] = [object[name], fields[name]];
    if (!expected || value === undefined || (value === null && takesNull) || fits(value, expected)) continue;
    const wanted =
      typeof expected === 'string' ? `a JSON ${expected}` : expected.map((choice) => `"${choice}"`).join(' or ');
    return invalid(name, `"${name}" must be ${wanted}, not ${JSON.stringify(value).slice(0, 80)}`);
  }
  return undefined;
}

export const misnamed = (event: HostEvent, name: unknown): FieldProblem =>
  invalid('hookEventName', `"hookEventName" must be "${event.name}", not ${JSON.stringify(name)}`);

/** Why the host's schema refuses an answer, if it does. Unknown keys are a separate matter. */
export function schemaProblem(shape: AnswerShape, event: HostEvent, json: JsonObject): FieldProblem | undefined {
  const topLevel = mistyped(shape, json, shape.topLevel, Object.keys(shape.topLevel));
  if (topLevel || !isRecord(json.hookSpecificOutput)) return topLevel;
  const specific = json.hookSpecificOutput;
  if (specific.hookEventName === undefined)
    return missing('hookEventName', `hookSpecificOutput lacks "hookEventName": "${event.name}"`);
  const named = shape.events.find(({ name }) => name === specific.hookEventName);
  if (!named) return misnamed(event, specific.hookEventName);
  if (named.answerFields.length === 0)
    return invalid('hookSpecificOutput', `${named.name} takes no hookSpecificOutput`);
  const problem = mistyped(shape, specific, shape.specific, named.answerFields);
  if (problem || !named.answerFields.includes('decision') || (shape.takesNull && !specific.decision)) return problem;
  const behavior = isRecord(specific.decision) ? specific.decision.behavior : undefined;
  if (fits(behavior, BEHAVIORS)) return undefined;
  return (behavior === undefined ? missing : invalid)('behavior', '"decision" needs a "behavior" of "allow" or "deny"');
}

/** The keys that the event does not read, each with where it belongs if it is only misplaced. */
export function strayKeys(shape: AnswerShape, event: HostEvent, json: JsonObject): FieldProblem[] {
  const topLevel = Object.keys(shape.topLevel);
  const specific = ['hookEventName', ...event.answerFields];
  const strays = (object: JsonObject, known: string[], others: string[], place: string): FieldProblem[] =>
    Object.keys(object)
      .filter((key) => !known.includes(key))
      .slice(0, 10)
      .map((field) => ({
        kind: 'unknown-field',
        field,
        cause: others.includes(field) ? `"${field}" belongs ${place}` : `${event.name} has no field "${field}"`,
      }));
  return [
    ...strays(json, topLevel, specific, 'inside hookSpecificOutput'),
    ...strays(specificOutput(json), specific, topLevel, 'at the top level'),
  ];
}
