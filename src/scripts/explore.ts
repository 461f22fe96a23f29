// Runs a hook's code once for each path, within a budget.
import { Path, PathAbandoned, type Exploration } from './path';
import { Planner } from './planner';
import { untilExit, type Process, type System } from './process';
import { startProgram } from './programs';
import { Scope } from './scope';
import { runShell } from './shell/shell';
import { keyOf, wholeSource, type Code } from './source';
import type { Ending, Files, Setting, Summary } from './summary';
import { jsonOf, known, PAYLOAD, scalarOf } from './values';

/** For all paths together, so that a long script costs its parsing and little more. */
const MAX_COST = 80_000;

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
  } while (planner.next(endings.at(-1) === undefined ? 1 : cost / MAX_COST));
  return {
    endings: endings.filter((ending) => ending !== undefined),
    effects: [...exploration.effects.values()],
    isCutShort: !planner.hasCoveredAll || endings.includes(undefined),
    isComplete: planner.hasCoveredAll && endings.every((ending) => ending?.isOpaque === false),
  };
}
