import assert from 'node:assert/strict';
import { editorForSuite } from '../support/editor/editor';
import { eventually } from '../support/eventually';
import { Scratch } from '../support/scratch';

const SETTINGS = '.claude/settings.json';
const group = (command: string) => [{ hooks: [{ type: 'command', command }] }];
const hooks = { Stop: group('npm run lint'), SessionEnd: group('whoami') };

describe('a hook file with unsaved edits', () => {
  const scratch = new Scratch({ files: { [SETTINGS]: { hooks } } });
  const original = scratch.read(SETTINGS);
  const editor = editorForSuite(scratch);
  const type = async (text: string) => {
    await editor.openFile(SETTINGS);
    await editor.replaceText(text);
  };
  const saveAndContinue = () => editor.dialog.getByRole('button', { name: 'Save and Continue' }).click();

  it('is not saved while it is broken', async () => {
    const view = await editor.view('Hooks');
    await view.row('whoami').waitFor();
    await type(original.replace('{', '{ "half": '));
    await view.contextMenu('whoami', 'Delete Hook');
    await editor.toast(/left alone/).waitFor();
    assert.equal(scratch.read(SETTINGS), original);
  });

  it('is edited once it is repaired, though the saved file is broken', async () => {
    await editor.openFile(SETTINGS);
    await editor.save();
    await type(original);
    await editor.runCommand('Hookwright: Delete Hook');
    await editor.quickInput.pick('whoami');
    await saveAndContinue();
    await eventually(() => assert.deepEqual(scratch.readJson(SETTINGS), { hooks: { Stop: hooks.Stop } }));
    await eventually(async () => assert.doesNotMatch((await editor.visibleLines()).join(), /whoami/));
  });

  it('gets its hook back, and keeps what was typed since', async () => {
    await type(scratch.read(SETTINGS).replace('{', '{ "model": "mine",'));
    await editor.runCommand('Hookwright: Undo Last Hook Change');
    await saveAndContinue();
    await eventually(() => assert.deepEqual(scratch.readJson(SETTINGS), { model: 'mine', hooks }));
  });
});
