import type { ZodMiniType } from 'zod/mini';
import type { HookEvent } from './event';
import type { HostId, Places } from './places';
import type { StateStore } from './state-store';

export interface OptionSpec<Value> {
  /** A function, so that a run builds only the schemas of options that someone has set. */
  schema: () => ZodMiniType<Value>;
  fallback: Value;
  description: string;
  /**
   * How to treat a value from a project that the user hasn't approved. `ignore`: it runs a command or reveals data.
   * `append`: a list that can only make a protective feature stricter.
   */
  unapproved?: 'ignore' | 'append';
}

export function option<Value>(
  schema: () => ZodMiniType<Value>,
  fallback: NoInfer<Value>,
  description: string,
  unapproved?: 'ignore' | 'append',
): OptionSpec<Value> {
  return { schema, fallback, description, unapproved };
}

export type Options = Record<string, unknown>;

export interface Subscription {
  event: string;
  /** Exact tool names, or `MCP_TOOLS`. Absent: every tool. */
  tools?: readonly string[];
  /**
   * `answer` (the default): the agent waits. `observe`: on a tool event the agent need not wait, and the outcome may
   * be lost. `wake`: runs in the background, and may start a new turn.
   */
  mode?: 'answer' | 'observe' | 'wake';
  /** Seconds after which the host may end the run, when the usual minute is too short. */
  timeout?: number;
  /** Acted on when it arrives, but never registered: older releases of the host drop a file that names the event. */
  unregistered?: true;
}

/** What a feature wants to happen. The adapters turn it into what each host understands. */
export interface Outcome {
  /** For the model. On Stop it makes the agent go on. */
  context?: string;
  /** For the user. */
  message?: string;
  /** PreToolUse: let the user decide, for this reason. */
  ask?: string;
  /** PreToolUse: refuse the call, for this reason. */
  deny?: string;
  /** Other events: block, for this reason. */
  block?: string;
  /** PostToolUse: the tool's response as the model should see it. */
  output?: unknown;
  /** A `wake` subscription: start a turn with this text. */
  wake?: string;
  /** For the log, which never holds the texts above. Keep file contents and prompts out of it. */
  log?: { decision?: string; rule?: string; detail?: string; metrics?: Record<string, number> };
}

export interface FeatureView<Own = Options> {
  options: Own;
  places: Places;
  /** Shared by the project's sessions. */
  state: StateStore;
  session: StateStore;
}

export interface RunContext<Own = Options> extends FeatureView<Own> {
  env: NodeJS.ProcessEnv;
  /** Whether programs and executable config from the project may run. */
  trusted: boolean;
  /** The folder of the running bundles. */
  runtimeFolder: string;
  /** What the features before this one want of the same event. */
  earlier: Outcome[];
  /** Another feature's options, or undefined when it is off. */
  optionsOf: (featureId: string) => Options | undefined;
}

export type Handler<Own> = (
  event: HookEvent,
  run: RunContext<Own>,
) => Outcome | undefined | Promise<Outcome | undefined>;

/** One row of the State view, in words. */
export interface StateItem {
  label: string;
  description?: string;
  tooltip?: string;
  /** A codicon's name. */
  icon?: string;
  tone?: 'ok' | 'warning' | 'error' | 'stale';
  sparkline?: number[];
  /** Line and column count from 1. */
  open?: { file: string; line?: number; column?: number };
  actions?: { title: string; command: string; argument?: unknown }[];
  children?: StateItem[];
}

/** A feature's rows: those of one session, and those that hold for the whole project. Neither writes or runs anything. */
export interface Inspector<Own> {
  session?(view: FeatureView<Own>): StateItem[];
  project?(view: Omit<FeatureView<Own>, 'session'>): StateItem[];
}

export interface Feature<Own = Options> {
  id: string;
  /** One line, for pickers and the reference. */
  summary: string;
  onByDefault?: boolean;
  /** A guard or gate: when it crashes or its config is invalid, it asks instead of letting a call through. */
  protective?: boolean;
  /** What differs on a host, in a sentence; false where the feature does nothing. */
  hosts?: Partial<Record<HostId, string | false>>;
  /** The first release of a host that takes the feature's answer. What its events need follows from them. */
  since?: Partial<Record<HostId, string>>;
  options: { [Name in keyof Own]: OptionSpec<Own[Name]> };
  subscriptions(options: Own): Subscription[];
  /** Files that Install adds while the feature is on, by path inside the scope's `.claude` folder. */
  companionFiles?: Record<string, string>;
  handler?(): Promise<{ handle: Handler<Own> }>;
  inspector?(): Promise<{ inspect: Inspector<Own> }>;
}

export type OptionsOf<Specs> = { [Name in keyof Specs]: Specs[Name] extends OptionSpec<infer Value> ? Value : never };

/** Checks a feature against its own option types, then forgets them so that features fit one list. */
export function defineFeature<Own>(feature: Feature<Own>): Feature {
  return feature as Feature;
}
