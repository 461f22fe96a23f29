import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { features } from '../../../hooks-runtime/features/list';
import { resetState } from '../../../src/activity/state-files';
import { readProjectState, sparkline, type StateRow } from '../../../src/activity/state-rows';
import { payload } from '../../support/fixtures';
import { install } from '../../support/installer';
import { runRuntime } from '../../support/run';
import { Scratch } from '../../support/scratch';

describe('state inspector', () => {
  it('tells a working session from a stale and a corrupt one', async () => {
    const scratch = new Scratch();
    await install(scratch);
    await runRuntime(scratch, payload(scratch, 'claude/UserPromptSubmit'));
    const read = (now?: number) => readProjectState(scratch.places, features, now);
    const { latest, rows, nextChange } = await read();
    assert.deepEqual([latest!.status, latest!.turn], ['working', 1]);
    assert.equal((await read(nextChange! + 1)).latest!.status, 'stale');

    scratch.write({ [`.claude/state/${rows[0].resets!.join('/')}/turn.json`]: '[' });
    const [session] = (await read()).rows;
    assert.match(session.description!, /^corrupt/);
    assert.equal(session.children![0].label, 'Corrupt: turn.json');
    resetState(scratch.places, session.resets!);
    assert.equal((await read()).latest, undefined);
  });

  it('resets nothing through a link', () => {
    const scratch = new Scratch({ files: { '~/work/s/thesis.txt': 'mine', '.claude/state/.gitignore': '*' } });
    symlinkSync(scratch.path('~/work'), scratch.path('.claude/state/sessions'));
    resetState(scratch.places, ['sessions', 's']);
    resetState(scratch.places, ['sessions']);
    assert.equal(scratch.read('~/work/s/thesis.txt'), 'mine');
  });

  it('opens no file outside the project, whatever the state or the config names', async () => {
    const scratch = new Scratch({ files: { '~/secret': '', 'own.py': '' } });
    symlinkSync(scratch.home, scratch.path('link'));
    symlinkSync('loop', scratch.path('loop'));
    const files = ['own.py', '~/secret', 'link/secret', '../home/secret', 'loop'].map((file) => scratch.path(file));
    scratch.write({
      '.claude/hookwright.json': { features: { format: true, context: { file: 'link/secret' } } },
      '.claude/state/sessions/s/format.jsonl': [...files, 'a\0b']
        .map((file) => `${JSON.stringify({ at: 1, label: 'a.py', file })}\n`)
        .join(''),
    });
    const opened = ({ open, children = [] }: StateRow) => [...(open ? [open.file] : []), ...children.flatMap(opened)];
    const { rows } = await readProjectState(scratch.places, features);
    assert.deepEqual(rows.flatMap(opened), [scratch.path('own.py')]);
  });

  it('draws durations from zero to the longest', () => {
    assert.equal(sparkline([0, 1, 7]), '▁▂█');
    assert.equal(sparkline([0, 0]), '▁▁');
  });
});
