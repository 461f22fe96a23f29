import { conditionFault } from '../../hosts/matchers/condition-faults';
import { PAUSED_CONDITION } from '../../hosts/behaviour/matching';
import { matcherFaults } from '../../hosts/matchers/matcher-faults';
import {
  dropsIn,
  type Gate,
  type HookEntry,
  type Manifest,
  type Obstacle,
  type Problem,
  type Source,
} from './manifest';

const isAffectedBy = (source: Source, broken: Source): boolean =>
  source.host === broken.host && (broken.plugin ? broken.plugin.root === source.plugin?.root : true);

function loadObstacle(problem: Problem, manifest: Manifest, elsewhere = ''): Obstacle {
  const { line } = manifest.lines.positionAt(problem.range.start);
  const inactivity =
    problem.kind === 'unread-file' ? 'unread' : problem.effect === 'file-dropped' ? 'file-dropped' : 'entry-dropped';
  const place = inactivity === 'file-dropped' ? ` (${elsewhere}line ${line})` : '';
  return { inactivity, reason: `${problem.cause.replace(/\.$/, '')}${place}. ${problem.consequence}`.trim() };
}

function neverMatches({ source, event, matcher, condition }: HookEntry): Obstacle | undefined {
  if (condition === PAUSED_CONDITION) return { inactivity: 'paused', reason: 'It is paused.' };
  const fault = [
    ...matcherFaults(source.host, event, matcher),
    conditionFault(source.host, event, matcher, condition),
  ].find((each) => each?.cost === 'never-runs');
  return fault && { inactivity: 'never-matches', reason: `It never matches. ${fault.cause}` };
}

/** For the hooks of one file among all: the first thing that keeps each from running. */
export function obstaclesIn(manifest: Manifest, all: readonly Manifest[], gate: Gate): Gate {
  const problemOf = dropsIn(manifest);
  const [inherited] = all.flatMap((other) => {
    const problem =
      other.dropped && isAffectedBy(manifest.source, other.source) && other.problems.find(({ spreads }) => spreads);
    return problem ? [loadObstacle(problem, other, `${other.source.file}, `)] : [];
  });
  // Many hooks share few matchers.
  const filters = new Map<string, Obstacle | undefined>();
  return (hook) => {
    const problem = problemOf(hook);
    if (problem) return loadObstacle(problem, manifest);
    const filter = JSON.stringify([hook.event, hook.matcher, hook.condition]);
    if (!filters.has(filter)) filters.set(filter, neverMatches(hook));
    const own = filters.get(filter);
    // A paused hook stays recognisable as such, whatever else holds it back.
    return (own?.inactivity === 'paused' ? own : undefined) ?? inherited ?? gate(hook) ?? own;
  };
}
