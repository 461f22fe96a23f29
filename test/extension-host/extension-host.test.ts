import assert from 'node:assert/strict';
import { join } from 'node:path';
import { runInExtensionHost } from '../support/editor/extension-host';
import { Scratch } from '../support/scratch';

describe('the extension host', () => {
  it('passes the suite that runs inside it', async function () {
    // The first run may download VS Code.
    this.timeout(600_000);
    const scratch = new Scratch({ files: { '.claude/settings.json': {} } });
    await runInExtensionHost(scratch, join(__dirname, 'index.ts'));
    const { passes, failures } = scratch.readJson('~/report.json');
    assert.deepEqual(
      failures.map(({ title, err }) => `${title}: ${err.message}`),
      [],
    );
    assert.notEqual(passes.length, 0);
  });
});
