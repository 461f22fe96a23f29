// Runs the modules in benches/, or those named, and holds each figure against its target.
import { cpus } from 'node:os';
import { built } from '../test/support/built';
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

runScript(async () => {
  const benches = selectedModules<{ bench: Bench }>('benches');
  setUp(['hosts', 'ruff', 'code-server', 'chromium']);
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
      console.error('  MISS It could not be measured.', error);
      missed++;
    }
  }
  console.log(missed === 0 ? '\nEvery target is met.' : `\nTargets missed: ${missed}`);
  return missed === 0;
});
