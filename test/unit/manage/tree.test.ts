import assert from 'node:assert/strict';
import { projectRows } from '../../../src/hook-tree/project-rows';
import { attentionFirst, type Row } from '../../../src/hook-tree/row';
import { keyedUnder, ShownRows } from '../../../src/hook-tree/shown-rows';
import { loadInventory } from '../../../src/manifests/inventory';
import { checkInventory, findingsByHook } from '../../../src/rules/check';
import { install } from '../../support/installer';
import { Scratch } from '../../support/scratch';

const onStop = (...commands: string[]) => ({
  hooks: { Stop: [{ hooks: commands.map((command) => ({ type: 'command', command })) }] },
});

function rowsIn({ places, env }: Scratch, filter = ''): Row[] {
  const inventory = loadInventory(places);
  const health = findingsByHook(checkInventory(inventory, env));
  const statusOf = ({ id }) => ({ findings: health.get(id) ?? [] });
  return keyedUnder('', attentionFirst(projectRows(inventory, statusOf, { groupBy: 'event', filter })));
}

const outline = (rows: Row[] = []): string[] =>
  rows.flatMap(({ label, description, tone, children }) => [`${label} (${description}) ${tone}`, ...outline(children)]);

/** The labels that show before the user opens anything. */
const inSight = (rows: Row[] = [], margin = ''): string[] =>
  rows.flatMap(({ label, collapsed, children }) => [
    margin + label,
    ...(collapsed ? [] : inSight(children, `${margin} `)),
  ]);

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

  it('hold Hookwright in one row, which is unfolded only while it is alone', async () => {
    const scratch = new Scratch();
    await install(scratch);
    const alone = rowsIn(scratch);
    assert.match(inSight(alone).join('\n'), /^Hookwright\n Events\n Features(\n  [\w-]+)+$/);
    assert.ok(inSight(alone[0].children![0].children).includes('PostToolUse'));

    scratch.write({ '.claude/settings.local.json': onStop('date') });
    const beside = rowsIn(scratch);
    assert.deepEqual(inSight(beside), ['Stop', ' date', 'Hookwright']);
    assert.notEqual(beside[1].key, alone[0].key, 'the editor would keep it open');
    assert.deepEqual(inSight(rowsIn(scratch, 'hookwright sessionstart')), ['Hookwright', ' Events', '  SessionStart']);

    await install(scratch, { host: 'codex' });
    const [ours] = rowsIn(scratch);
    assert.equal(ours.description, 'Claude Code · Codex: not trusted');
    assert.deepEqual(inSight(ours.children), ['Codex', 'Claude Code']);
  });

  it('put what needs attention first, and keep the rest in lifecycle order', () => {
    const on = (command: string, matcher?: string) => ({ matcher, hooks: [{ type: 'command', command }] });
    const hooks = {
      SessionStart: [on('date')],
      PreToolUse: [on('pwd', 'Read'), on('whoami', 'bash')],
      Stop: [on('tty')],
      SessionEnd: [on('id'), on('"$CLAUDE_PROJECT_DIR"/lost.sh')],
    };
    const files = { '.claude/settings.json': { hooks }, '.claude/settings.local.json': '{ "hooks": {}, }' };
    assert.deepEqual(
      rowsIn(new Scratch({ files })).map((row) => inSight([row]).join('').replace(/ +/g, ' ')),
      [
        '.claude/settings.local.json is ignored',
        'PreToolUse bash whoami Read pwd',
        'SessionEnd Any reason lost.sh id',
        'SessionStart Any source date',
        'Stop tty',
      ],
    );
  });

  describe('once shown', () => {
    const scratch = new Scratch();
    const rowsWith = (settings: object) => () => {
      scratch.write({ '.claude/settings.json': settings });
      return rowsIn(scratch);
    };
    const labelsOf = (changed: Row[] | 'all') => (changed === 'all' ? changed : changed.map(({ label }) => label));

    it('are drawn again only where they differ, and each keeps its hook', () => {
      const shown = new ShownRows<Row>();
      const [stop] = shown.show(rowsWith(onStop('date', 'true'))());
      const [, { key }] = shown.childrenOf(stop);
      assert.deepEqual(shown.update(rowsWith(onStop('date', 'true'))), []);
      assert.deepEqual(labelsOf(shown.update(rowsWith({ model: 'opus', ...onStop('date', 'true') }))), [
        'date',
        'true',
      ]);
      assert.deepEqual(labelsOf(shown.update(rowsWith(onStop('true', 'true')))), ['Stop']);
      assert.deepEqual(
        stop.children!.map((row) => row.key === key),
        [true, false],
      );
      assert.equal(shown.update(rowsWith({})), 'all');
    });

    it('keep the list of features in place while one is switched or put back', async () => {
      const scratch = new Scratch();
      await install(scratch);
      const shown = new ShownRows<Row>();
      const [ours] = shown.show(rowsIn(scratch));
      const [, guard] = shown.childrenOf(shown.childrenOf(ours)[1]);
      await install(scratch, { switches: { guard: true } });
      assert.deepEqual(labelsOf(shown.update(() => rowsIn(scratch))), ['Events', 'guard']);
      shown.stale.add(guard.key);
      assert.deepEqual(labelsOf(shown.update(() => rowsIn(scratch))), ['guard']);
      assert.deepEqual(labelsOf(shown.update(() => rowsIn(scratch))), []);
    });

    it('count as being drawn until the editor has asked for the children of each open row', () => {
      const shown = new ShownRows<Row>();
      const [stop] = shown.show(rowsWith(onStop('date'))());
      assert.equal(shown.isBeingDrawn, true);
      shown.childrenOf(stop);
      assert.equal(shown.isBeingDrawn, false);
      shown.update(rowsWith(onStop('date', 'pwd')));
      assert.equal(shown.isBeingDrawn, true);
    });

    it('do not wait for the children of a row that lies under a shut one', () => {
      const inFolder = (...commands: string[]) =>
        [{ key: 'folder', children: rowsWith(onStop(...commands))() }] as Row[];
      const shown = new ShownRows<Row>();
      const [folder] = shown.show(inFolder('date'));
      const [stop] = shown.childrenOf(folder);
      shown.childrenOf(stop);
      shown.opened.set('folder', false);
      assert.deepEqual([shown.update(() => inFolder('date', 'pwd')), shown.isBeingDrawn], [[stop], false]);
      shown.opened.set('folder', true);
      assert.deepEqual([shown.update(() => inFolder('date')), shown.isBeingDrawn], [[stop], true]);
    });

    it('are never announced one by one before the editor has fetched them', () => {
      const shown = new ShownRows<Row>();
      assert.deepEqual(shown.update(rowsWith(onStop('date'))), []);
      shown.show(rowsWith(onStop('date'))());
      assert.equal(shown.update(rowsWith(onStop('date', 'pwd'))), 'all');
    });
  });
});
