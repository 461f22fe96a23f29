import assert from 'node:assert/strict';
import { editorForSuite } from '../support/editor/editor';
import { eventually } from '../support/eventually';
import { install } from '../support/installer';
import { Scratch } from '../support/scratch';

const CONFIG = '.claude/hookwright.json';

describe("the features' checkboxes", () => {
  const scratch = new Scratch({ git: true });
  before(() => install(scratch, { scope: 'project' }));
  const editor = editorForSuite(scratch);
  const boxOf = async (id: string) => (await editor.view('Hooks')).row(id).getByRole('checkbox');

  it('lose no tick that is made while the one before is being written', async () => {
    const ids = ['guard', 'format', 'context', 'config-audit', 'compact-output', 'delegation'];
    for (const id of ids) await (await boxOf(id)).click();
    await eventually(() =>
      assert.deepEqual(
        ids.filter((id) => scratch.readJson(CONFIG).features[id] !== true),
        [],
      ),
    );
    for (const id of ids) await eventually(async () => (await boxOf(id)).isChecked());
  });

  it('take back a tick whose change is refused', async () => {
    await editor.openFile(CONFIG, 1);
    await editor.replaceText(`${scratch.read(CONFIG)}\n`);
    await (await boxOf('guard')).click();
    await editor.dialog.waitFor();
    await editor.dialog.getByRole('button', { name: 'Cancel' }).click();
    await eventually(async () => (await boxOf('guard')).isChecked());
    assert.equal(scratch.readJson(CONFIG).features.guard, true);
  });
});
