import type { Target } from '../../install/installations';
import type { ReportRow } from '../report';

export interface Check {
  topic:
    | 'registration'
    | 'runtime'
    | 'interpreter'
    | 'round-trip'
    | 'state'
    | 'config'
    | 'checker'
    | 'language'
    | 'host'
    | 'trust';
  /** `error`: hooks do not work. `warning`: something is missing or may not work. */
  status: 'ok' | 'warning' | 'error';
  /** The heading that it stands under. */
  group: string;
  title: string;
  detail: string;
  /** Every check that is not ok has one. */
  fix?: ReportRow['fix'];
}

export type CheckResult = Omit<Check, 'group'>;

export const passed = (topic: Check['topic'], title: string, detail: string): CheckResult => ({
  topic,
  status: 'ok',
  title,
  detail,
});

export const INSTALL_ACTION = { title: 'Install Hooks', command: 'hookwright.install' };

export const reinstall = ({ scope, host }: Target): CheckResult['fix'] => ({
  text: `Run "hookwright install --scope ${scope} --host ${host}".`,
  action: INSTALL_ACTION,
});
