// Between the check service and `validator.cjs`. The build makes that file from `src/`, which the runtime never imports.
import type { Places } from './places';

export const HOOKS_CHECKER = 'hooks';

/** Lines and columns count from 1. */
interface Position {
  line: number;
  column: number;
}

export interface HookFinding {
  file: string;
  start: Position;
  end: Position;
  severity: 'error' | 'warning' | 'hint';
  rule: string;
  message: string;
}

/** The findings in a project's hook files and their scripts. `texts` stand in for the disk, and name further hook files. */
export type Validate = (places: Places, env: NodeJS.ProcessEnv, texts: ReadonlyMap<string, string>) => HookFinding[];
