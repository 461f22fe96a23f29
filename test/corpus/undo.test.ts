import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { planDelete } from '../../src/editing/hook-changes';
import { planUndo } from '../../src/editing/undo';
import { removeValue, setValue } from '../../src/manifests/edit/json-edit';
import { readManifest } from '../../src/manifests/parse';
import { standardSource } from '../../src/manifests/sources/standard';
import { CORPUS } from '../support/paths';
import { Scratch } from '../support/scratch';

const SETTINGS = '.claude/settings.json';

describe('undoing a deletion in real settings files, after a key was added', () => {
  it('brings back each hook, and every byte', () => {
    const scratch = new Scratch();
    const differing: string[] = [];
    let count = 0;
    for (const name of readdirSync(join(CORPUS, 'settings'))) {
      const original = readFileSync(join(CORPUS, 'settings', name));
      scratch.write({ [SETTINGS]: original });
      const { hooks, dropped, text } = readManifest(standardSource(scratch.places, 'claude', 'project'))!;
      for (const hook of dropped ? [] : hooks) {
        scratch.write({ [SETTINGS]: original });
        const { changes } = planDelete(hook);
        scratch.write({ [SETTINGS]: setValue(changes[0]!.after!, ['typed'], 1) });
        const restored = planUndo(changes).changes[0]!.after!;
        assert.deepEqual(JSON.parse(restored), { ...JSON.parse(text), typed: 1 }, name);
        if (removeValue(restored, ['typed']) !== text) differing.push(`${name} ${hook.path.join('.')}`);
        count += 1;
      }
    }
    assert.ok(count > 100, `${count} hooks`);
    assert.deepEqual(differing, []);
  });
});
