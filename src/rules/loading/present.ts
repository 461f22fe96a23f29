import type { Correction, Manifest, Problem, ProblemKind } from '../../manifests/manifest';
import { editsOf } from '../engine/edits';
import type { Fix, Report, Rule, Severity } from '../rule';

function fixesOf(manifest: Manifest, correction: Correction | undefined): Fix[] {
  const edits = correction && editsOf(manifest, correction);
  if (!correction || !edits) return [];
  const { title, safe, suitsAll } = correction;
  return [{ title, safe, edits, ...(suitsAll && { suitsAll }) }];
}

function severityOf({ effect, harmless }: Problem, most: Severity): Severity {
  if (harmless) return 'hint';
  return effect === 'ignored' ? 'warning' : most;
}

/** A rule that presents one kind of problem from the host's load verdict. It judges nothing itself. */
export function loadingRule(rule: Omit<Rule, 'category' | 'checkFile'> & { id: ProblemKind }): Rule {
  return {
    ...rule,
    category: 'Loading',
    checkFile: ({ manifest }) =>
      manifest.problems
        .filter(({ kind }) => kind === rule.id)
        .map((problem): Report => ({
          range: problem.range,
          severity: severityOf(problem, rule.severity),
          message: [problem.cause, problem.consequence, problem.remedy].filter(Boolean).join(' '),
          fixes: fixesOf(manifest, problem.correction),
        })),
  };
}
