import assert from 'node:assert/strict';
import { editorForSuite } from '../support/editor/editor';
import { eventually } from '../support/eventually';
import { Scratch } from '../support/scratch';

describe('the installed hosts in the editor', () => {
  const hooks = { StopFailure: [{ hooks: [{ type: 'command', command: 'echo failed' }] }] };
  const scratch = new Scratch({
    files: {
      '.claude/settings.json': { hooks },
      '../bin/claude': '#!/bin/sh\necho > "$HOME/asked"\necho "2.1.77 (Claude Code)"\n',
    },
  });
  const editor = editorForSuite(scratch, { trusted: false });

  it("judges the files by the host's release, but only once the workspace is trusted", async () => {
    const view = await editor.view('Hooks');
    await eventually(async () => (await view.rows()).length > 0);
    assert.equal(scratch.exists('~/asked'), false);
    await editor.grantTrust();
    await eventually(async () => assert.match((await editor.problems()).join(), /2\.1\.77 has no event StopFailure/));
  });

  it("does not call a hook active that Codex has not reviewed, though Codex isn't on PATH", async () => {
    const file = '~/.codex/hooks.json';
    const commands = ['date', 'whoami'].map((command) => ({ type: 'command', command }));
    scratch.write({
      [file]: { hooks: { Stop: [{ hooks: commands }] } },
      '~/.codex/config.toml': `[hooks.state.${JSON.stringify(`${scratch.path(file)}:stop:0:0`)}]\ntrusted_hash = "sha256:0"\n`,
    });
    const view = await editor.view('Hooks');
    await eventually(async () =>
      assert.match(
        (await view.rows()).join('\n'),
        /^Stop 1 of 2 active\nwhoami needs review.*\ndate trust unconfirmed/m,
      ),
    );
  });
});
