import assert from 'node:assert/strict';
import { editorForSuite } from '../support/editor/editor';
import { eventually } from '../support/eventually';
import { Scratch } from '../support/scratch';
import { oneHook } from '../unit/rules/marked';

describe('the Hooks view, when its last hook goes', () => {
  const scratch = new Scratch({ files: { '.claude/settings.json': oneHook('date', 'PreToolUse', 'Bash') } });
  const editor = editorForSuite(scratch);

  it('offers to add one, and shows the hook again after an undo', async () => {
    const view = await editor.view('Hooks');
    await view.contextMenu('date', 'Delete Hook');
    await view.welcome.getByRole('button', { name: 'Add Hook', exact: true }).waitFor();
    await editor.runCommand('Hookwright: Undo Last Hook Change');
    await eventually(async () => assert.equal((await view.rows()).length, 3));
  });
});
