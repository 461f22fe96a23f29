// Runs a hook's code once for each path, choosing the branches so that a bounded number of paths covers them all.
import { Path, PathAbandoned, type Branch, type Exploration } from './path';
import { untilExit, type Process, type System } from './process';
import { startProgram } from './programs';
import { Scope } from './scope';
import { runShell } from './shell/shell';
import { keyOf, wholeSource, type Code } from './source';
import type { Ending, Files, Setting, Summary } from './summary';
import { jsonOf, known, PAYLOAD, scalarOf } from './values';

const MAX_PATHS = 300;
/** Once every branch has gone both ways, combinations of branches are tried up to this many paths. */
const MAX_PATHS_WITH_COMBINATIONS = 24;
/** For all paths together, so that a long script costs its parsing and little more. */
const MAX_COST = 80_000;

interface Choice {
  site: string;
  outcome: boolean;
}

/** Follow an earlier path up to one branch, and go the other way there. */
interface Detour {
  trail: Choice[];
  index: number;
}

class Planner {
  private readonly uncovered: Detour[] = [];
  private readonly combinations: Detour[] = [];
  private readonly planned = new Set<string>();
  /** The ways that have led on to further branches, unlike an early exit. */
  private readonly leadOn = { true: new Set<string>(), false: new Set<string>() };
  private detour: Detour | undefined;
  private trail: Choice[] = [];
  private paths = 0;

  get hasCoveredAll(): boolean {
    return this.uncovered.length === 0;
  }

  choose(describe: () => Branch): boolean {
    const { trail, detour } = this;
    const earlier = detour && trail.length <= detour.index ? detour.trail[trail.length] : undefined;
    const turned =
      earlier && trail.length === detour?.index ? { site: earlier.site, outcome: !earlier.outcome } : earlier;
    const choice = turned ?? this.preferred(describe());
    trail.push(choice);
    return choice.outcome;
  }

  /** Ends a path, and tells whether another follows. */
  next(mayGoOn: boolean): boolean {
    const { trail } = this;
    for (let index = this.detour?.index ?? 0; index < trail.length; index++) {
      const { site, outcome } = trail[index] as Choice;
      if (index < trail.length - 1) this.leadOn[`${outcome}`].add(site);
      if (index === this.detour?.index) continue;
      if (!this.planned.has(site)) this.uncovered.push({ trail, index });
      else if (this.combinations.length < MAX_PATHS_WITH_COMBINATIONS) this.combinations.push({ trail, index });
      this.planned.add(site);
    }
    if (!mayGoOn || ++this.paths >= MAX_PATHS) return false;
    this.trail = [];
    this.detour = this.uncovered.shift();
    if (this.paths < MAX_PATHS_WITH_COMBINATIONS) this.detour ??= this.combinations.shift();
    return this.detour !== undefined;
  }

  private preferred({ site, usual, isRare }: Branch): Choice {
    const endsEarly = !isRare && !this.leadOn[`${usual}`].has(site) && this.leadOn[`${!usual}`].has(site);
    return { site, outcome: usual !== endsEarly };
  }
}

function systemOn(files: Files): System {
  const opened = new Map<string, Code | undefined>();
  const trees = new Map<string, { text: string; parse: unknown; tree: unknown }[]>();
  return {
    files,
    start: startProgram,
    open(file) {
      if (!opened.has(file)) {
        const text = files.script(file)?.replace(/^\uFEFF/, '');
        opened.set(file, text === undefined ? undefined : wholeSource({ file, text }));
      }
      return opened.get(file);
    },
    parsed<Tree>(code: Code, parse: (code: Code) => Tree): Tree {
      const key = code.file ?? keyOf(code.placeOf(0, code.text.length));
      const earlier = trees.get(key) ?? [];
      const found = earlier.find((entry) => entry.text === code.text && entry.parse === parse);
      const entry = found ?? { text: code.text, parse, tree: parse(code) };
      if (!found) trees.set(key, [...earlier, entry]);
      return entry.tree as Tree;
    },
  };
}

function follow(command: Code, path: Path, system: System): Ending | undefined {
  const process: Process = {
    path,
    system,
    stdin: { value: jsonOf(PAYLOAD), isFromHost: true },
    stdout: [],
    stderr: [],
    env: new Scope(),
    args: [known('sh')],
    cwd: path.setting.cwd,
    isBackground: false,
    depth: 0,
  };
  try {
    const { code, at } = untilExit(() => runShell(command, process));
    const circumstances = { ...path.circumstances };
    const given = Number(scalarOf(path.settled(code)));
    const exitCode = Number.isInteger(given) ? given & 255 : path.truth(code) ? undefined : 0;
    return {
      ...circumstances,
      code: exitCode,
      at,
      stdout: process.stdout,
      stderr: process.stderr,
      effects: path.effects,
    };
  } catch (error) {
    // Code that is nested very deeply overflows the stack.
    if (error instanceof PathAbandoned || error instanceof RangeError) return undefined;
    throw error;
  }
}

/** What a shell command and the scripts that it starts read and answer. Nothing is run. */
export function summarize(command: string, setting: Setting, files: Files): Summary {
  const [code, system, planner] = [wholeSource({ text: command }), systemOn(files), new Planner()];
  const exploration: Exploration = { setting, effects: new Map(), choose: (describe) => planner.choose(describe) };
  const endings: (Ending | undefined)[] = [];
  let cost = 0;
  do {
    const path = new Path(exploration, code.placeOf(0, command.length));
    endings.push(follow(code, path, system));
    cost += path.cost;
  } while (planner.next(cost < MAX_COST && endings.at(-1) !== undefined));
  return {
    endings: endings.filter((ending) => ending !== undefined),
    effects: [...exploration.effects.values()],
    isCutShort: !planner.hasCoveredAll || endings.includes(undefined),
    isComplete: planner.hasCoveredAll && endings.every((ending) => ending?.isOpaque === false),
  };
}
