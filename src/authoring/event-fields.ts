// An event's payload and answer as trees of fields, for `events` and for help in a hook's script.
import { isRecord } from '../../base/json';
import type { Expected } from '../../hosts/answer/fields';
import { interpretAnswer } from '../../hosts/answer/interpret';
import type { JsonObject } from '../../hosts/answer/stdout';
import type { Fault } from '../../hosts/answer/verdict';
import { ANSWER_MEANINGS, PAYLOAD_MEANINGS } from '../../hosts/answer/field-meanings';
import type { Host } from '../../hosts/host';
import type { HostEvent } from '../../hosts/model';

export interface Field {
  name: string;
  /** A JSON type, where it is known. */
  type?: string;
  /** The values that it takes, where there are only a few. */
  values?: readonly string[];
  meaning?: string;
  /** The first release that has it, where that came later than its event. */
  since?: string;
  /** The tools whose calls have it, inside a field that depends on the tool. */
  tools?: string[];
  fields?: Field[];
}

const SPECIFIC = 'hookSpecificOutput';
const EXAMPLES = { string: 'text', boolean: true, object: {}, array: [] };

const typeOf = (value: unknown): string | undefined =>
  value === undefined || value === null ? undefined : Array.isArray(value) ? 'array' : typeof value;

/** Some hosts spell the usual fields in camel case. */
const payloadMeaning = (name: string): string | undefined =>
  PAYLOAD_MEANINGS[name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`).replace('tool_args', 'tool_input')];

/** The fields that some tools' samples have inside one of the payload's. */
function innerFields(name: string, samples: [tool: string, JsonObject][]): Field[] | undefined {
  const fields = new Map<string, Field & { tools: string[] }>();
  for (const [tool, { [name]: inner }] of samples) {
    for (const [key, value] of Object.entries(isRecord(inner) ? inner : {})) {
      const field = fields.get(key) ?? { name: key, type: typeOf(value), meaning: PAYLOAD_MEANINGS[key], tools: [] };
      field.tools.push(tool);
      fields.set(key, field);
    }
  }
  return fields.size > 0 ? [...fields.values()] : undefined;
}

/** The event's own fields first. `tools` are those whose calls the hook gets. */
export function payloadFields(host: Host, event: HostEvent, tools: readonly string[]): Field[] {
  const samples = tools.map((tool): [string, JsonObject] => [tool, host.sample(event.name, '.', tool)]);
  const [[, first] = ['', host.sample(event.name, '.', '')]] = samples;
  return [...new Set([...event.inputFields, ...host.commonInputFields])].map((name) => ({
    name,
    type: typeOf(first[name]),
    values: event.matcher?.field === name && event.matcher.closed ? event.matcher.values : undefined,
    meaning: payloadMeaning(name),
    since: event.inputSince?.[name] ?? host.history?.commonInputSince[name],
    fields: innerFields(name, samples),
  }));
}

/** Those that the host takes on this event, as its own reader of answers says. */
export function answerFields(host: Host, event: HostEvent): Field[] {
  const { topLevel, specific } = host.answers;
  const takes = (answer: JsonObject, name: string): boolean => {
    const isRefusal = ({ kind, field = name }: Fault): boolean =>
      field === name && ['invalid-field', 'unknown-field', 'cannot-block'].includes(kind);
    const output = { exitCode: 0, stdout: JSON.stringify(answer), stderr: '' };
    return !interpretAnswer(host.answers, { event: event.name }, output).faults.some(isRefusal);
  };
  const fieldOf = (name: string, expected: Expected | undefined, answer: (value: unknown) => JsonObject): Field[] => {
    const since = event.answerSince?.[name] ?? host.history?.commonAnswerSince[name];
    const field = { name, meaning: ANSWER_MEANINGS[name], since };
    if (expected === undefined) return [field];
    if (typeof expected === 'string')
      return takes(answer(EXAMPLES[expected]), name) ? [{ ...field, type: expected }] : [];
    const values = expected.filter((value) => takes(answer(value), name));
    return values.length > 0 ? [{ ...field, type: 'string', values }] : [];
  };
  const flat = (name: string): Field[] =>
    fieldOf(name, topLevel[name] ?? specific[name], (value) => ({ [name]: value }));
  if (!host.commonAnswerFields.includes(SPECIFIC))
    return [...new Set([...event.answerFields, ...host.commonAnswerFields])].flatMap(flat);

  const nested = (name: string): Field[] =>
    fieldOf(name, specific[name], (value) => ({ [SPECIFIC]: { hookEventName: event.name, [name]: value } })).map(
      (field) =>
        name === 'decision' ? { ...field, fields: fieldOf('behavior', specific.behavior, () => ({})) } : field,
    );
  const own = event.answerFields.flatMap(nested);
  const named = { name: 'hookEventName', type: 'string', values: [event.name], meaning: ANSWER_MEANINGS.hookEventName };
  const holder = { name: SPECIFIC, type: 'object', meaning: ANSWER_MEANINGS[SPECIFIC], fields: [named, ...own] };
  const common = host.commonAnswerFields.filter((name) => name !== SPECIFIC).flatMap(flat);
  // Where no hook can refuse, a decision has nothing to decide.
  const decides = common.some(({ name, values }) => name === 'decision' && values?.includes('block'));
  return [
    ...(own.length > 0 ? [holder] : []),
    ...common.filter(({ name }) => decides || !['decision', 'reason'].includes(name)),
  ];
}

/** `string`, or `"allow" | "deny"`. */
export const typeLabel = ({ type = '', values }: Field): string =>
  values ? values.map((value) => `"${value}"`).join(' | ') : type;
