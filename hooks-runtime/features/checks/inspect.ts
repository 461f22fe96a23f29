import { join } from 'node:path';
import type { Inspector, StateItem } from '../../feature';
import {
  compareFindings,
  distinctFindings,
  findingPlace,
  readFindings,
  type Finding,
} from '../../../contract/findings';
import type { CheckOptions } from '../../checkers/options';
import { addressedToUser } from '../../../contract/skip-reason';
import { isWantedFinding } from '../../checkers/wanted';
import { safeName } from '../../../contract/state-store';

const MAX_ROWS = 100;

function findingRow(project: string, finding: Finding): StateItem {
  const { file, cell, range, rule, message, severity, checker, status } = finding;
  const waiting = status === 'held' ? '\nThe agent has not been told yet.' : '';
  const place = cell === undefined ? { line: range.start.line + 1, column: range.start.character + 1 } : {};
  return {
    label: findingPlace(finding),
    description: `${rule} ${message}`,
    tooltip: `${checker} ${rule}: ${message}${waiting}`,
    icon: severity,
    tone: severity,
    open: { file: join(project, file), ...place },
  };
}

export const inspect: Inspector<CheckOptions> = {
  project: ({ places, options }) => {
    const wanted = readFindings(places).findings.filter((finding) => isWantedFinding(finding, options, places));
    const findings = distinctFindings(wanted).toSorted(compareFindings);
    const [worst] = findings;
    if (!worst) return [{ label: 'Open findings', description: 'none', icon: 'checklist' }];
    const children = findings.slice(0, MAX_ROWS).map((finding) => findingRow(places.project, finding));
    const description = `${findings.length}`;
    return [{ label: 'Open findings', description, icon: worst.severity, tone: worst.severity, children }];
  },
  session: ({ places, session }) =>
    readFindings(places)
      .skips.filter((skip) => safeName(skip.session) === session.name)
      .map(({ checker, reason }) => ({
        label: `${checker} skipped`,
        description: addressedToUser(reason),
        tooltip: addressedToUser(reason),
        icon: 'debug-step-over',
        tone: 'warning',
      })),
};
