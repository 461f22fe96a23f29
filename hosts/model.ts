// The tables in which a host is described: events, handlers, variables and releases.
import type { HostId } from '../contract/places';

export type HandlerType = 'command' | 'http' | 'mcp_tool' | 'prompt' | 'agent';

/** Where in a session an event belongs. `any-time` events have no fixed place. */
type Phase = 'start' | 'prompt' | 'model' | 'tool' | 'agents' | 'stop' | 'compaction' | 'any-time' | 'end';

/** The type that a host demands of a value. */
export type Shape =
  | { type: 'any' | 'boolean' | 'null' }
  | { type: 'string'; values?: readonly string[]; format?: 'url' }
  | { type: 'number'; integer?: true; above?: number; min?: number; max?: number }
  | { type: 'array'; items: Shape }
  | { type: 'object'; fields?: Readonly<Record<string, Shape>>; required?: readonly string[]; others?: Shape }
  | { type: 'union'; options: readonly Shape[] };

export const STRING: Shape = { type: 'string' };
export const BOOLEAN: Shape = { type: 'boolean' };
export const STRINGS: Shape = { type: 'array', items: STRING };
export const STRING_MAP: Shape = { type: 'object', others: STRING };

interface MatcherField {
  /** The payload field that a matcher is compared with. */
  field: string;
  /** Known values. For `tool_name` they are the host's `tools` instead. */
  values: readonly string[];
  /** Whether no other value can occur. */
  closed: boolean;
}

/** A release of each host. One that is left out counts as the release that its model was compared with. */
export type HostVersions = Partial<Record<HostId, string>>;

/** `since` is the first release that has it. Absent: every release that has hooks. */
interface Versioned {
  since?: string;
}

/** By field name, the first release of those fields that came later than their event. */
export type FirstVersions = Readonly<Record<string, string>>;

export interface HostEvent extends Versioned {
  name: string;
  /** The event that this is another spelling of. They fire together, and may differ in payload, matcher and answer. */
  spellingOf?: string;
  phase: Phase;
  /** When it fires, as a sentence. */
  when: string;
  /** Absent when the host ignores a matcher on this event. */
  matcher?: MatcherField;
  /** Whether a hook can stop what is about to happen, by exit code or by its answer. */
  canBlock: boolean;
  exit2: { blocks: boolean; stderrTo: readonly ('model' | 'user')[]; effect: string };
  /** A hook that fails refuses the action, as exit 2 does. */
  failsClosed?: true;
  /** The answer that refuses, and its field for the reason, where exit 2 does not refuse or gives no reason. */
  refusal?: { answer: Readonly<Record<string, string>>; reasonIn: string };
  /** What becomes of output that is not JSON, on exit 0. */
  plainStdout: 'context' | 'message' | 'ignored' | 'fails' | 'blocks' | 'result';
  /** Fields of `hookSpecificOutput`, besides `hookEventName`, unless the host `answersAtTopLevel`. */
  answerFields: readonly string[];
  answerSince?: FirstVersions;
  /** Payload fields, besides the host's `commonInputFields`. */
  inputFields: readonly string[];
  inputSince?: FirstVersions;
  /** The first release in which a hook can block, where that came later than the event. */
  blocksSince?: string;
  handlerTypes: readonly HandlerType[];
  /** Seconds, where this event shortens the default of command, http and mcp_tool handlers. */
  defaultTimeout?: number;
  maxTimeout?: number;
  /** A malformed entry under this event costs the whole file. */
  strictLoading?: true;
  /** A handler with `onFailure: "block"` is skipped. */
  cannotFailClosed?: true;
}

export const isToolEvent = (event: HostEvent | undefined): boolean =>
  event?.matcher?.field === 'tool_name' || event?.matcher?.field === 'toolName';

export interface HandlerField extends Versioned {
  name: string;
  shape: Shape;
  required?: true;
  /** What the host lets through, where that is more than `shape`. */
  tolerates?: 'null' | 'any';
  description: string;
}

export interface HandlerModel extends Versioned {
  type: HandlerType;
  description: string;
  /** Seconds. Absent when it is not known. */
  defaultTimeout?: number;
  /** All but `type`. */
  fields: readonly HandlerField[];
  /** Fields that the host checks but does not publish. They are accepted and never suggested. */
  unpublished?: Readonly<Record<string, Shape>>;
}

export interface HostVariable extends Versioned {
  name: string;
  description: string;
  /** It holds the project's folder. */
  isProject?: true;
  /** It holds the folder of the hook's plugin, and its name does not end in PLUGIN_ROOT. */
  isPluginRoot?: true;
  /** The host itself replaces `$NAME`, without braces, by the value in quotes. */
  quotedByHost?: true;
  /** Set only for hooks that come from a plugin. */
  pluginOnly?: true;
  /** Set only on these events. */
  events?: readonly string[];
  /** The host itself replaces `${NAME}`, so it works without a shell too. */
  placeholder?: true;
}

/** One that the host fills in for a plugin's hooks. */
export const pluginVariable = (name: string, description: string): HostVariable => ({
  name,
  description,
  pluginOnly: true,
  placeholder: true,
});

/** How a host's older releases differ, besides lacking what is marked `since`. Each value is a first release. */
interface HostHistory {
  /** A default install loads and works on this release, and the tests run it. */
  oldestSupported: string;
  /** Before it, an event that the host does not know costs the whole file. */
  skipsUnknownEvents: string;
  /** Before it, any malformed group or handler does. */
  skipsMalformedEntries: string;
  /** Before it, a comma makes a matcher a regex, so a list with commas matches nothing. */
  commaMatchers: string;
  /** Before it, a hook that asks turns a denial by the user's permission rules into a question. */
  denialOutranksAsk: string;
  commonInputSince: FirstVersions;
  commonAnswerSince: FirstVersions;
}

/** What a hook file is judged against. */
export interface HostModel {
  id: HostId;
  name: string;
  /** The release that this model was compared with. */
  version: string;
  /** The model follows the host's documentation alone. All that rests on it says so, and nothing is run by its rules. */
  fromDocs?: true;
  /** Absent when only that release is known. */
  history?: HostHistory;
  /** In lifecycle order. */
  events: readonly HostEvent[];
  handlers: readonly HandlerModel[];
}

export const MCP_TOOL_FIELDS: readonly HandlerField[] = [
  { name: 'server', shape: STRING, required: true, description: 'The name of the MCP server.' },
  { name: 'tool', shape: STRING, required: true, description: 'The tool to call.' },
  { name: 'input', shape: { type: 'object' }, description: 'Arguments for the tool.' },
];

/** A row of an event table. Lists are space-separated, and what is left out is the usual case. */
export interface EventRow extends Partial<Omit<HostEvent, 'answerFields' | 'inputFields'>> {
  name: string;
  phase: Phase;
  when: string;
  answer?: string;
  input: string;
}

export const words = (list: string): string[] => list.split(/\s+/).filter(Boolean);

export const oneOf = (field: string, values: string): MatcherField => ({ field, values: words(values), closed: true });
export const anyOf = (field: string, values = ''): MatcherField => ({ field, values: words(values), closed: false });

/** For an event whose matcher is always compared with the same word, and with nothing in the payload. */
export const fixedName = (name: string): MatcherField => oneOf('a fixed name', name);
export const isFixedName = (matcher: MatcherField | undefined): boolean => matcher?.field === 'a fixed name';

export const blocks = (effect: string, ...stderrTo: ('model' | 'user')[]): HostEvent['exit2'] => ({
  blocks: true,
  stderrTo,
  effect,
});

export function eventsOf(
  rows: readonly EventRow[],
  usual: Pick<HostEvent, 'exit2' | 'handlerTypes'> & Partial<HostEvent>,
): HostEvent[] {
  return rows.map(({ answer = '', input, ...row }) => ({
    plainStdout: 'ignored',
    ...usual,
    canBlock: row.exit2?.blocks ?? false,
    answerFields: words(answer),
    inputFields: words(input),
    ...row,
  }));
}
