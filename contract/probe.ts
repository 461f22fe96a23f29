import type { CheckerStatus, LanguageStatus } from './checker-status';

/** Not a host's event: Doctor sends it through the registered command, and the runtime answers with a `ProbeAnswer`. */
export const PROBE_EVENT = 'HookwrightProbe';

export interface ProbeAnswer {
  hookwright: {
    version: string;
    node: string;
    project: string;
    features: string[];
    checkers: CheckerStatus[];
    languages?: LanguageStatus[];
    stateProblem?: string;
  };
}
