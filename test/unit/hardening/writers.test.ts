import assert from 'node:assert/strict';
import { readdirSync, rmSync } from 'node:fs';
import { applyChanges, ConcurrentChange, planAndApply, readForEdit } from '../../../src/manifests/edit/file-change';
import { setValue } from '../../../src/manifests/edit/json-edit';
import { runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';
import { ORIGINAL, SETTINGS } from './project';

describe('several writers of one settings file', () => {
  it('lose nothing', async () => {
    const scratch = new Scratch({ files: { [SETTINGS]: ORIGINAL } });
    const file = scratch.path(SETTINGS);
    const addKey = (key: string) =>
      planAndApply(() => {
        const before = readForEdit(file)!;
        return { changes: [{ file, before, after: setValue(before, ['env', key], '1') }] };
      });
    const keys = ['A', 'B', 'C', 'D', 'E', 'F'];
    const [first, second] = await Promise.all([
      runCli(scratch, ['install']),
      runCli(scratch, ['install']),
      ...keys.map(addKey),
    ]);
    assert.deepEqual([first.code, second.code], [0, 0]);
    const { env, hooks, permissions } = scratch.readJson(SETTINGS);
    assert.deepEqual([Object.keys(env).sort(), hooks.Stop.length, permissions], [keys, 1, { deny: ['Bash(rm *)'] }]);
  });

  it('leave alone a file that a host, which takes no lock, wrote since it was read', async () => {
    const scratch = new Scratch({ files: { [SETTINGS]: '{"byHost":1}' } });
    await assert.rejects(
      applyChanges([{ file: scratch.path(SETTINGS), before: ORIGINAL, after: '{}' }]),
      ConcurrentChange,
    );
    assert.equal(scratch.read(SETTINGS), '{"byHost":1}');
    rmSync(scratch.path(SETTINGS));
    assert.deepEqual(readdirSync(scratch.path('.claude')), []);
  });
});
