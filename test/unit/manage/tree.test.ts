import assert from 'node:assert/strict';
import { projectRows } from '../../../src/hook-tree/project-rows';
import { reconcile } from '../../../src/hook-tree/reconcile';
import type { Row } from '../../../src/hook-tree/row';
import { loadInventory } from '../../../src/manifests/inventory';
import { checkInventory, findingsByHook } from '../../../src/rules/check';
import { Scratch } from '../../support/scratch';

const onStop = (...commands: string[]) => ({
  hooks: { Stop: [{ hooks: commands.map((command) => ({ type: 'command', command })) }] },
});

function rowsIn({ places, env }: Scratch, filter = ''): Row[] {
  const inventory = loadInventory(places);
  const health = findingsByHook(checkInventory(inventory, env));
  return projectRows(inventory, ({ id }) => ({ findings: health.get(id) ?? [] }), { groupBy: 'event', filter });
}

const outline = (rows: Row[] = []): string[] =>
  rows.flatMap(({ label, description, tone, children }) => [`${label} (${description}) ${tone}`, ...outline(children)]);

describe("the Hooks view's rows", () => {
  it('show the faults of a plugin that is being written, though it is not enabled', () => {
    const scratch = new Scratch({
      name: 'net',
      files: {
        '.claude-plugin/plugin.json': { name: 'net' },
        'hooks/hooks.json': onStop('"${CLAUDE_PLUGIN_ROOT}/lost.sh"', 'true'),
      },
    });
    const faulty = 'lost.sh (1 error · plugin disabled · plugin net · command) error';
    assert.deepEqual(outline(rowsIn(scratch)), [
      'Stop (0 of 2 active · 1 with errors) error',
      faulty,
      'true (plugin disabled · plugin net · command) inactive',
    ]);
    assert.deepEqual(outline(rowsIn(scratch, 'error inactive')).slice(1), [faulty]);
  });

  it('are drawn again only where they differ', () => {
    const scratch = new Scratch({ files: { '.claude/settings.json': onStop('date', 'true') } });
    const shown = rowsIn(scratch);
    assert.deepEqual(reconcile(shown, rowsIn(scratch)), []);

    scratch.write({ '.claude/settings.json': onStop('date', 'pwd') });
    assert.deepEqual(
      reconcile(shown, rowsIn(scratch))?.map(({ label }) => label),
      ['pwd'],
    );
    assert.deepEqual(shown, rowsIn(scratch));
    assert.equal(reconcile(shown, []), undefined);
  });
});
