// What the config file knows of a feature.
import type { ZodMiniType } from 'zod/mini';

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

export type Options = Record<string, unknown>;

export interface FeatureSpec<Own = Options> {
  id: string;
  onByDefault?: boolean;
  /** A guard or gate: when it crashes or its config is invalid, it asks instead of letting a call through. */
  protective?: boolean;
  options: { [Name in keyof Own]: OptionSpec<Own[Name]> };
}
