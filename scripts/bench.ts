// Runs the modules in benches/, or those named, or a replay, and holds each figure against its target.
import { cpus } from 'node:os';
import { UserError } from '../base/errors';
import { built } from '../test/support/built';
import { readOptions } from './benches/replay/options';
import { replay } from './benches/replay/replay';
import type { Bench, Figure } from './support/measure';
import { selectedModules } from './support/modules';
import { runScript } from './support/script';
import { setUp } from './support/set-up';

const meetsTarget = ({ value, atMost = Infinity, atLeast = -Infinity }: Figure) => value <= atMost && value >= atLeast;

function lineOf(figure: Figure): string {
  const { name, value, unit, atMost, atLeast, detail } = figure;
  const targets = [atLeast !== undefined && `at least ${atLeast}`, atMost !== undefined && `at most ${atMost}`].filter(
    Boolean,
  );
  const verdict = meetsTarget(figure) ? (targets.length > 0 ? 'ok' : '') : 'MISS';
  const notes = [...targets, detail].filter(Boolean).join('; ');
  return `  ${verdict.padEnd(5)}${name}: ${Number(value.toFixed(2))} ${unit}${notes && ` (${notes})`}`;
}

/** Also sets up what they need. A replay needs a repository, so it runs only when it is asked for. */
function chosenBenches(): { name: string; load: () => { bench: Bench } }[] {
  const [first, ...rest] = process.argv.slice(2);
  if (first === 'replay') {
    const options = readOptions(rest);
    setUp(['hosts', 'ruff', 'mypy', 'go', 'rust', 'shellcheck']);
    return [{ name: `replay ${options.repository}`, load: () => ({ bench: () => replay(options) }) }];
  }
  const benches = selectedModules<{ bench: Bench }>('benches');
  setUp(['hosts', 'ruff', 'code-server', 'chromium']);
  return benches;
}

runScript(async () => {
  const benches = chosenBenches();
  built();
  console.log(`Node ${process.version}, ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}`);
  let missed = 0;
  for (const { name, load } of benches) {
    console.log(`\n${name}`);
    try {
      const figures = await load().bench();
      for (const figure of figures) console.log(lineOf(figure));
      missed += figures.filter((figure) => !meetsTarget(figure)).length;
    } catch (error) {
      console.error('  MISS It could not be measured.', error instanceof UserError ? error.message : error);
      missed++;
    }
  }
  console.log(missed === 0 ? '\nEvery target is met.' : `\nTargets missed: ${missed}`);
  return missed === 0;
});
