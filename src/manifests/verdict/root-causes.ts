// One slip can leave faults in several places. Mended one by one, they would make a file that nobody meant.
import { groupBy } from '../../../base/group-by';
import type { JsonPath } from '../../../base/syntax/tree';
import type { Judge } from '../../../hosts/files/judge';
import type { Problem } from '../manifest';

export interface RootCause extends Pick<Problem, 'kind' | 'range' | 'cause' | 'remedy'> {
  /** Where the faults that it leaves are reported. */
  paths: JsonPath[];
  correction: Problem['correction'];
}

export const pathKey = (path: JsonPath): string => path.join('\0');

/** Each fault keeps its cost to the host and takes the words of its cause, so that they make one finding. */
export function traceTo({ problems }: Judge, causes: readonly RootCause[]): void {
  const losses = problems.filter(({ effect, kind }) => effect.endsWith('-dropped') && kind !== 'needs-newer-host');
  const byPath = new Map(groupBy(losses, ({ path }) => pathKey(path)));
  for (const { paths, ...wording } of causes) {
    const faults = paths.flatMap((path) => byPath.get(pathKey(path)) ?? []);
    const worst = faults.find(({ effect }) => effect === 'file-dropped') ?? faults[0];
    for (const fault of faults)
      Object.assign(fault, wording, { consequence: worst?.consequence, harmless: worst?.harmless });
  }
}
