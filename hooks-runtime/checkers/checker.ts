import type { Finding } from '../../contract/findings';
import type { ToolContext } from './tools/project-tools';

/** A file, by its absolute path, with the text to check. */
export interface Source {
  file: string;
  text: string;
}

export type Diagnostic = Pick<Finding, 'range' | 'cell' | 'severity' | 'rule' | 'message' | 'url'>;

export interface FileEvent {
  file: string;
  kind: 'created' | 'changed' | 'deleted';
}

/** A linter or type checker. Adding one is a file in `adapters/` and a line in `list.ts`. */
export interface Checker {
  name: string;
  reads(file: string): boolean;
  /** Names of the files and folders whose change restarts it. */
  configFiles?: RegExp;
  /** Names of the files that set its rules, besides pyproject.toml. */
  ruleFiles?: RegExp;
  /** Whether a change to one file can break another. */
  followsImports?: boolean;
  /** Rules about something not used yet, which the agent's next edit may settle. */
  heldRules?: RegExp;
  /** Undefined where the project doesn't use the checker. Throws a UserError where it should run, but can't. */
  locate(file: string, context: ToolContext): CheckerSetup | undefined;
}

export interface CheckerSetup {
  /** Files with equal keys share one running checker. */
  key: unknown[];
  /** Whatever is started ends when the signal aborts. */
  start(signal: AbortSignal): RunningChecker;
}

export interface RunningChecker {
  /** True if it sees only what is on disk, and so cannot check a file's earlier text. */
  diskOnly?: boolean;
  /** One list for each target, as if the targets and the overlay were on disk. */
  check(targets: readonly Source[], overlay: readonly Source[]): Promise<Diagnostic[][]>;
  filesChanged?(events: readonly FileEvent[]): void;
}
