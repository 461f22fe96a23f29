import assert from 'node:assert/strict';
import { editorForSuite } from '../support/editor/editor';
import { eventually } from '../support/eventually';
import { Scratch } from '../support/scratch';

describe("the installed host's release in the editor", () => {
  const hooks = { StopFailure: [{ hooks: [{ type: 'command', command: 'echo failed' }] }] };
  const scratch = new Scratch({
    files: {
      '.claude/settings.json': { hooks },
      '../bin/claude': '#!/bin/sh\necho > "$HOME/asked"\necho "2.1.77 (Claude Code)"\n',
    },
  });
  const editor = editorForSuite(scratch, { trusted: false });

  it('judges the files, but only once the workspace is trusted', async () => {
    const view = await editor.view('Hooks');
    await eventually(async () => (await view.rows()).length > 0);
    assert.equal(scratch.exists('~/asked'), false);
    await editor.grantTrust();
    await eventually(async () => assert.match((await editor.problems()).join(), /2\.1\.77 has no event StopFailure/));
  });
});
