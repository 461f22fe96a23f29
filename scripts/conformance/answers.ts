import { hosts } from '../../hosts/hosts';
import { disagreementsOn } from '../../test/support/answers/compare';
import { LOAD_CASES, loadCaseDisagreements } from '../../test/support/answers/load-cases';
import { ANSWER_CASES, ANSWERING_HOSTS } from '../../test/support/answers/table';
import type { Comparison, Conformance } from '../conformance';

export const conformance: Conformance = async () => {
  const comparisons: Comparison[] = [
    {
      name: 'explain, on captured Claude Code sessions',
      cases: LOAD_CASES.length,
      disagreements: loadCaseDisagreements(),
    },
  ];
  for (const host of ANSWERING_HOSTS) {
    const cases = ANSWER_CASES.filter((answerCase) => answerCase.hosts.includes(host));
    comparisons.push({
      name: `run, on ${hosts[host].name}`,
      cases: cases.length,
      disagreements: await disagreementsOn(host, cases),
    });
  }
  return comparisons;
};
