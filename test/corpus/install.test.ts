import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifest } from '../../src/manifests/parse';
import { standardSource } from '../../src/manifests/sources/standard';
import { install, othersIn, uninstall } from '../support/installer';
import { CORPUS } from '../support/paths';
import { Scratch } from '../support/scratch';

const SETTINGS = '.claude/settings.json';

describe('installing into real settings files', () => {
  for (const name of readdirSync(join(CORPUS, 'settings'))) {
    it(name, async () => {
      const original = readFileSync(join(CORPUS, 'settings', name));
      const scratch = new Scratch({ files: { [SETTINGS]: original } });
      if (readManifest(standardSource(scratch.places, 'claude', 'project'))!.dropped) {
        await assert.rejects(install(scratch), /settings\.json:\d+:\d+: .*nothing was changed/s);
        assert.deepEqual(readdirSync(scratch.path('.claude')), ['settings.json']);
      } else {
        await install(scratch);
        assert.match(scratch.read(SETTINGS), /hookwright\.cjs/);
        assert.deepEqual(othersIn(scratch.read(SETTINGS)), othersIn(original.toString()));
        assert.deepEqual((await install(scratch)).changes, []);
        await uninstall(scratch);
      }
      assert.deepEqual(readFileSync(scratch.path(SETTINGS)), original);
    });
  }
});
