import type { Report, Rule } from '../rule';

export interface RuleReport extends Report {
  rule: Rule;
}

function echoes(report: RuleReport, other: RuleReport): boolean {
  return other.rule.explains?.includes(report.rule.id) ?? false;
}

const repeats = (a: RuleReport, b: RuleReport): boolean =>
  a.rule === b.rule && a.range.start === b.range.start && a.range.end === b.range.end && a.message === b.message;

/** One fault gives one finding: drops repeats, and what an overlapping report explains. The rest come in file order. */
export function withoutEchoes(reports: readonly RuleReport[]): RuleReport[] {
  const sorted = reports.toSorted((a, b) => a.range.start - b.range.start);
  const dropped = new Set<RuleReport>();
  let open: RuleReport[] = [];
  for (const report of sorted) {
    open = open.filter((earlier) => earlier.range.end > report.range.start || repeats(earlier, report));
    if (open.some((earlier) => repeats(earlier, report))) {
      dropped.add(report);
      continue;
    }
    for (const earlier of open) {
      if (echoes(report, earlier)) dropped.add(report);
      else if (echoes(earlier, report)) dropped.add(earlier);
    }
    open.push(report);
  }
  return sorted.filter((report) => !dropped.has(report));
}
