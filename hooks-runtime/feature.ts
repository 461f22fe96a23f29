import type { ZodMiniType } from 'zod/mini';
import type { HookEvent, Moment, Outcome, Subscription } from '../hosts/event';
import type { Places } from '../contract/places';
import type { StateStore } from '../contract/state-store';
import type { FeatureSpec, Options, OptionSpec } from '../contract/feature-spec';
import type { Ability } from '../hosts/wire';

export function option<Value>(
  schema: () => ZodMiniType<Value>,
  fallback: NoInfer<Value>,
  description: string,
  unapproved?: 'ignore' | 'append',
): OptionSpec<Value> {
  return { schema, fallback, description, unapproved };
}

export type { Options, Outcome };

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

export interface Feature<Own = Options> extends FeatureSpec<Own> {
  /** One line, for pickers and the reference. */
  summary: string;
  /** On a host that lacks this, the feature does nothing. */
  needs?: Moment | Ability;
  /** It needs nothing of the feature before it, and so works while that one waits. */
  independent?: boolean;
  subscriptions(options: Own): Subscription[];
  /** Files that Install adds while the feature is on, by path inside the scope's `.claude` folder. */
  companionFiles?: Record<string, string>;
  /** Bundles that only some options need, and whether these do. A project commits no other. */
  optionalBundles?(options: Own): Record<string, boolean>;
  handler?(): Promise<{ handle: Handler<Own> }>;
  inspector?(): Promise<{ inspect: Inspector<Own> }>;
}

export type OptionsOf<Specs> = { [Name in keyof Specs]: Specs[Name] extends OptionSpec<infer Value> ? Value : never };

/** Checks a feature against its own option types, then forgets them so that features fit one list. */
export function defineFeature<Own>(feature: Feature<Own>): Feature {
  return feature as Feature;
}
