import type { Finding } from '../../contract/findings';
import type { ToolContext } from './project/project-tools';

/** A file, by its absolute path, with the text to check. */
export interface Source {
  file: string;
  text: string;
}

/**
 * Decides when an agent is told, and which diagnostics of two checkers are one fault.
 *
 * - `syntax`: the file does not parse.
 * - `security`: a dangerous construct.
 * - `type`: a value of the wrong type.
 * - `unresolved`: a name, import, export, member or parameter that does not exist, or a required one that is missing.
 * - `duplicate`: a name that is declared twice, as it is halfway through moving or replacing a declaration.
 * - `unused`: an import, variable or function that nothing uses yet.
 */
export type DiagnosticKind = NonNullable<Finding['kind']>;

/** One without a kind is an ordinary lint finding. */
export type Diagnostic = Pick<Finding, 'range' | 'cell' | 'severity' | 'rule' | 'message' | 'url' | 'kind'>;

/** A file that should be checked but cannot be. The reason completes "Hookwright skipped <checker>: ". */
export interface Skipped {
  skipped: string;
}

export interface FileEvent {
  file: string;
  kind: 'created' | 'changed' | 'deleted';
}

/** A linter or type checker. Adding one is a file in `adapters/` and a line in `list.ts`. */
export interface Checker {
  name: string;
  reads(file: string): boolean;
  /** Files that it does not check, but whose change can break one that it does, such as imported JSON. */
  dependsOn?(file: string): boolean;
  /** Names of the files and folders whose change restarts it. */
  configFiles?: RegExp;
  /** Names of the files that set its rules, besides a `[tool.<name>]` table of a TOML file. */
  ruleFiles?: RegExp;
  /** It starts a `ProjectChecker`, and so is first run at a prompt, for a baseline. */
  wholeProject?: boolean;
  /** Its files take effect as they are saved, so a fault in them is told at once, unless it is `unresolved`. */
  urgent?: boolean;
  /** Its files that no walk of the project finds: in hidden folders, or the user's. Each is looked at on every event. */
  hiddenFiles?(): string[];
  /**
   * Undefined where the project doesn't use the checker. Throws a UserError where it should run, but can't. The file
   * may be a deleted one, or one that the checker only depends on.
   */
  locate(file: string, context: ToolContext): CheckerSetup | undefined;
}

export interface CheckerSetup {
  /** Files with equal keys share one running checker. */
  key: unknown[];
  /**
   * Every process is started by `ToolProcess` or `runTool` with this signal, and stays in the foreground. That counts
   * it towards the memory budget, and ends it when the checker hangs or is evicted, or the service dies.
   */
  start(signal: AbortSignal, project: ProjectFiles): RunningChecker | ProjectChecker;
}

/** The project's files that some checker reads or depends on, or that configure one. */
export interface ProjectFiles {
  /** Takes as long as the project is large: call it once, and keep up through `filesChanged`. */
  list(): Iterable<string>;
}

/**
 * A checker that can be shown any text. It gets one call at a time. A UserError is reported as skipped; after any other
 * error it is started again.
 */
export interface RunningChecker {
  /**
   * One result for each target, as if the targets and the overlay were on disk. Either may hold the last text of a
   * deleted file. A file outside the checker's own scope has no diagnostics.
   */
  check(targets: readonly Source[], overlay: readonly Source[]): Promise<(Diagnostic[] | Skipped)[]>;
  /**
   * The files that may have gained a diagnostic since these had the given texts. A new file was empty. Naming too many
   * only costs time, and one that has no diagnostics now may be left out. Without it, files cannot break each other.
   */
  affectedBy?(earlier: readonly Source[]): Promise<string[]>;
  /** The names among its `configFiles` that it reads again when `filesChanged` names them, and needs no restart for. */
  readonly reloads?: RegExp;
  filesChanged?(events: readonly FileEvent[]): void;
}

/** A checker that reads everything from disk and reports on everything. Its last result is the next one's baseline. */
export interface ProjectChecker {
  /**
   * The diagnostics by absolute path. Where no result from before a change exists, the engine copies the project as it
   * was then, and passes `inCopy`, which turns a path of the project into the copy's. The checker then runs there once,
   * leaves its warm state and the project's caches alone, and may name files by either path.
   */
  checkProject(inCopy?: (path: string) => string): Promise<Map<string, Diagnostic[]>>;
  filesChanged?(events: readonly FileEvent[]): void;
}
