// Finds each hook's counterpart on another host, by ever looser likeness.
import type { HostId, Places } from '../../contract/places';
import { hookName } from '../manifests/hook-name';
import type { NeutralHook } from './neutral';
import { FILE_EDITS, reachOf } from './reach';
import { ANY_HOST, coreOf, wordsOf } from './signature';

/** How many words a wrapper or an interpreter may put before a command. */
const LONGEST_WRAPPER = 8;

/**
 * At one moment: `same` words; the same command `wrapped` by an adapter or started with other flags; a `namesake`.
 * Guesses: each host's own copy of a script at `another-moment`; on edits, which hosts send in different shapes, an `own-script` each.
 */
type Likeness = 'same' | 'wrapped' | 'namesake' | 'another-moment' | 'own-script';

/** The handlers that do one job on each host. A host may need several groups for what the other says in one. */
export interface Pair {
  likeness: Likeness;
  sides: [NeutralHook[], NeutralHook[]];
}

/** The handlers of one host that run the same words at one moment. */
interface Job {
  hooks: NeutralHook[];
  first: NeutralHook;
  words: string[];
}

type Keys = (job: Job, other: HostId) => string[];

const atMoment = ({ first }: Job, words: readonly string[]): string => `${first.moment}\0${words.join(' ')}`;
const exactly: Keys = (job) => [atMoment(job, job.words)];
const core: Keys = (job) => [atMoment(job, coreOf(job.words))];
const endings: Keys = (job, other) => [
  ...core(job, other),
  ...job.words.slice(0, LONGEST_WRAPPER).map((_, index) => atMoment(job, job.words.slice(index))),
];
const named: Keys = (job) => [atMoment(job, [hookName(job.first.hook)])];
const ownCopy: Keys = ({ words }) =>
  coreOf(words)
    .slice(0, 1)
    .filter((script) => script.startsWith(`.${ANY_HOST}/`));
const onEdits: Keys = (job, other) =>
  job.hooks.every((hook) => reachOf(hook, other).join() === FILE_EDITS) ? [atMoment(job, [])] : [];

/** Two jobs are alike when a key of the first host's is a key of the second's. */
const ROUNDS: readonly [Likeness, Keys, Keys][] = [
  ['same', exactly, exactly],
  ['wrapped', core, endings],
  ['wrapped', endings, core],
  ['namesake', named, named],
  ['another-moment', ownCopy, ownCopy],
  ['own-script', onEdits, onEdits],
];

function jobsOf(hooks: readonly NeutralHook[], places: Places): Set<Job> {
  const jobs = new Map<string, Job>();
  for (const hook of hooks) {
    const job: Job = { hooks: [], first: hook, words: wordsOf(hook.hook, places) };
    const key = atMoment(job, job.words);
    if (!jobs.has(key)) jobs.set(key, job);
    jobs.get(key)?.hooks.push(hook);
  }
  return new Set(jobs.values());
}

/** `lone` holds, for each job without a counterpart, its handlers. */
export function pairUp(
  hooks: readonly NeutralHook[],
  [ourHost, theirHost]: readonly [HostId, HostId],
  places: Places,
): { pairs: Pair[]; lone: NeutralHook[][] } {
  const jobsOn = (id: HostId): Set<Job> =>
    jobsOf(
      hooks.filter(({ host }) => host === id),
      places,
    );
  const [ours, theirs] = [jobsOn(ourHost), jobsOn(theirHost)];
  const pairs: Pair[] = [];
  for (const [likeness, ourKeys, theirKeys] of ROUNDS) {
    if (ours.size === 0 || theirs.size === 0) break;
    const index = new Map([...theirs].toReversed().flatMap((job) => theirKeys(job, ourHost).map((key) => [key, job])));
    for (const job of ours) {
      const twin = ourKeys(job, theirHost)
        .map((key) => index.get(key))
        .find((found) => found && theirs.has(found));
      if (!twin) continue;
      ours.delete(job);
      theirs.delete(twin);
      pairs.push({ likeness, sides: [job.hooks, twin.hooks] });
    }
  }
  return { pairs, lone: [...ours, ...theirs].map((job) => job.hooks) };
}
