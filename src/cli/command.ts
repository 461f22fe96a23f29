/** Wrong usage: the command line exits 2. */
export class UsageError extends Error {}

export interface Option {
  type: 'string' | 'boolean';
  help: string;
  /** The placeholder in help text, such as FILE. */
  value?: string;
  choices?: readonly string[];
  /** Why a value that other commands take is none of the choices. */
  refusals?: Readonly<Record<string, string>>;
  /** It takes several values, joined by commas or by repeating it. Any other option refuses a second value. */
  list?: true;
  /** It takes several values, each whole, by repeating it. */
  repeats?: true;
}

export interface Invocation {
  cwd: string;
  env: NodeJS.ProcessEnv;
  format: string;
  positionals: string[];
  text: (option: string) => string | undefined;
  list: (option: string) => string[];
  flag: (option: string) => boolean;
}

export interface Result {
  /** 0 is fine; 1 means that errors were found or the request was refused. */
  exitCode: 0 | 1;
  /** For people. Pass what came from users' files through `printable`. */
  text: string;
  /** For every other format. */
  json: object;
}

export interface Command {
  name: string;
  summary: string;
  /** The placeholder for positional arguments, such as `[PATH...]`. Absent when there are none. */
  positionals?: string;
  /** Formats beyond text and json. */
  formats?: readonly string[];
  options: Record<string, Option>;
  run(invocation: Invocation): Result | Promise<Result>;
}
