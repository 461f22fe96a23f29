// Chooses the branches of each path, so that a bounded number of paths takes every branch both ways.
import type { Branch } from './path';

const MAX_PATHS = 300;
/** Once every branch has gone both ways, combinations of branches are tried up to this many paths. */
const MAX_PATHS_WITH_COMBINATIONS = 24;
/** With this share of the budget spent, a path takes every new way that it meets, and not just one. */
const HURRY_FROM = 0.2;

/** What the paths so far have shown of a branch. Each pair is for false, then true. */
interface Fork {
  taken: [boolean, boolean];
  /** The ways that have led on to further branches, unlike an early exit. */
  leadsOn: [boolean, boolean];
  /** New code comes first, then errors and opt-ins, then a helper's branches for one more caller. */
  rank: 0 | 1 | 2;
  isPlanned: boolean;
}

interface Choice {
  fork: Fork;
  way: 0 | 1;
}

/** Follow an earlier path up to one branch, and go the other way there. */
interface Detour {
  trail: Choice[];
  index: number;
}

const opposite = (way: 0 | 1): 0 | 1 => (way ? 0 : 1);
const isOpen = ({ trail, index }: Detour): boolean => trail[index]?.fork.taken.includes(false) === true;

export class Planner {
  /** By site, then by caller. */
  private readonly forks = new Map<string, Map<number, Fork>>();
  private readonly byRank: [Detour[], Detour[], Detour[]] = [[], [], []];
  private readonly combinations: Detour[] = [];
  private detour: Detour | undefined;
  private trail: Choice[] = [];
  private paths = 0;
  private isHurried = false;

  get hasCoveredAll(): boolean {
    return !this.byRank.some((detours) => detours.some(isOpen));
  }

  choose(describe: () => Branch): boolean {
    const { trail, detour } = this;
    const earlier = detour && trail.length <= detour.index ? detour.trail[trail.length] : undefined;
    const turned = earlier && trail.length === detour?.index ? { ...earlier, way: opposite(earlier.way) } : earlier;
    const choice = turned ?? this.preferred(describe());
    choice.fork.taken[choice.way] = true;
    trail.push(choice);
    return choice.way === 1;
  }

  /** Ends a path, and tells whether another follows. `spent` is the share of the budget that is gone. */
  next(spent: number): boolean {
    const { trail } = this;
    for (let index = this.detour?.index ?? 0; index < trail.length; index++) {
      const { fork, way } = trail[index] as Choice;
      if (index < trail.length - 1) fork.leadsOn[way] = true;
      if (index === this.detour?.index) continue;
      if (!fork.isPlanned) this.byRank[fork.rank].push({ trail, index });
      else if (this.combinations.length < MAX_PATHS_WITH_COMBINATIONS) this.combinations.push({ trail, index });
      fork.isPlanned = true;
    }
    if (spent >= 1 || ++this.paths >= MAX_PATHS) return false;
    this.isHurried = spent > HURRY_FROM;
    this.trail = [];
    this.detour = this.nextOpen();
    if (this.paths < MAX_PATHS_WITH_COMBINATIONS && !this.isHurried) this.detour ??= this.combinations.shift();
    return this.detour !== undefined;
  }

  private nextOpen(): Detour | undefined {
    for (const detours of this.byRank) {
      for (let detour; (detour = detours.shift());) {
        if (isOpen(detour)) return detour;
        this.combinations.push(detour);
      }
    }
    return undefined;
  }

  private preferred({ site, caller, usual, isRare }: Branch): Choice {
    const byCaller = this.forks.get(site) ?? new Map<number, Fork>();
    const rank = byCaller.size > 0 ? 2 : isRare ? 1 : 0;
    const fork = byCaller.get(caller) ?? { taken: [false, false], leadsOn: [false, false], rank, isPlanned: false };
    this.forks.set(site, byCaller.set(caller, fork));
    const [way, other] = usual ? ([1, 0] as const) : ([0, 1] as const);
    const endsEarly = !fork.leadsOn[way] && fork.leadsOn[other];
    const isNew = this.isHurried && fork.isPlanned && !fork.taken[other];
    return { fork, way: !isRare && (endsEarly || isNew) ? other : way };
  }
}
