// What is known about a hook's code without running it. Nothing here depends on a language or a host.
import type { Place } from './source';
import type { Value } from './values';

/** What the evaluator may see of the disk. */
export interface Files {
  script(file: string): string | undefined;
  /** Null when nothing is there. */
  stat(path: string): { isFile(): boolean } | null | undefined;
  namesIn(folder: string): string[];
}

/** How the host starts the hook. */
export interface Setting {
  event: string;
  /** The top-level fields of the payload. Undefined for an event that we don't know. */
  fields: readonly string[] | undefined;
  /** The tools that the matcher names. Empty when it selects others too. */
  tools: readonly string[];
  /** The host's variables. Null: not set for this hook. Undefined: set, to something unknown. */
  variables: Readonly<Record<string, string | null | undefined>>;
  cwd: string | undefined;
  repository: string | undefined;
  /** Files that a script loads or prints are looked at only below these. */
  folders: readonly string[];
}

/** Something that the code does on some path. */
export type Effect = { at: Place; /** A branch depends on its result. */ isTested?: boolean } & (
  | {
      kind: 'read';
      field: string[];
      tools: Set<string | undefined>;
      alternatives?: Set<Effect>;
      /** Its type or its presence is tested. */ isProbe?: boolean;
      /** Its name is searched for in the payload's text, so it may lie at any depth. */ isSearch?: boolean;
    }
  | { kind: 'variable' | 'assignment'; name: string }
  | { kind: 'missing-argument' }
  | { kind: 'input'; isByName: boolean; isFallback: boolean }
  | { kind: 'empty-input'; cause: 'taken' | 'here-document' }
  | {
      kind: 'start';
      program: string;
      /** With `${_}` for what is not known. */ args: string[];
      cwd: string | undefined;
      isOnce: boolean;
    }
  | { kind: 'script'; file: string; /** The code provides for its absence. */ isOptional: boolean }
  | {
      kind: 'load';
      file: string;
      isOptional: boolean;
      /** The code goes on with something else in its place. */ hasStandIn?: boolean;
      /** The search folder that it was found through. */ through?: string;
    }
  | { kind: 'unresolved'; name: string; file?: string; folders: string[]; isOptional: boolean }
  /** The file is there, and the language does not find it by this name. */
  | { kind: 'misnamed-import'; name: string; right: string }
  | {
      kind: 'exit';
      code: number;
      /** `script`: it ends a program that the command started. */ ends: 'subshell' | 'script';
    }
  | { kind: 'wait'; seconds: number }
  | {
      kind: 'search';
      /** Finding nothing ends the script. */ isFatal?: boolean;
      /** Its input differs from call to call. */ mayMiss: boolean;
    }
  | { kind: 'download' | 'run-download' | 'hand-over' }
  | { kind: 'write' | 'file-test'; /** Tells files apart, as far as their names are known. */ name: string }
  | { kind: 'syntax-error'; language: string; problem: string; insert?: string }
  | { kind: 'module-mismatch'; name: string; isModule: boolean }
);

export type EffectOf<Kind extends Effect['kind']> = Effect & { kind: Kind };

export interface Print {
  value: Value;
  at: Place;
}

/** How a path came to be taken. */
export interface Circumstances {
  /** The tool that it takes the call to be for. */
  tool?: string;
  /** Something in the payload matched a test. */
  hasMatched: boolean;
  /** Its last branch was on what the payload says. */
  followsPayload: boolean;
  /** It handles an error, or a program that is missing. */
  isRecovery: boolean;
  /** It needs a variable that the host does not set, as a debug switch or another agent's does. */
  isOptIn: boolean;
  /** It runs code that could not be read, which may print or exit. */
  isOpaque: boolean;
}

/** One way out. */
export interface Ending extends Circumstances {
  /** Undefined for a failure whose code is unknown. */
  code: number | undefined;
  /** The exit or throw that gave the code. */
  at: Place | undefined;
  stdout: Print[];
  stderr: Print[];
  /** In order. A wait in a loop is there once a round. */
  effects: Effect[];
}

export interface Summary {
  endings: Ending[];
  /** Those of all paths, each once. */
  effects: Effect[];
  /** Every branch was followed both ways through code that could be read, so what is not here does not happen. */
  isComplete: boolean;
  /** It has more branches, or longer paths, than were followed. */
  isCutShort: boolean;
}

export function effectsOf<Kind extends Effect['kind']>(
  { effects }: { effects: Effect[] },
  kind: Kind,
): EffectOf<Kind>[] {
  return effects.filter((effect): effect is EffectOf<Kind> => effect.kind === kind);
}
