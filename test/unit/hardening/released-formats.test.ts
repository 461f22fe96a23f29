// Never change these fixtures to make this pass: users have such files. Migrate instead.
import assert from 'node:assert/strict';
import { loadConfig, readConfigLayers } from '../../../contract/config';
import { logRecordSchema } from '../../../contract/log';
import { StateStore } from '../../../contract/state-store';
import { approvalOf } from '../../../contract/trust';
import { features } from '../../../hooks-runtime/features/list';
import { readProjectState } from '../../../src/activity/state-rows';
import { installations } from '../../../src/install/installations';
import { readFixture } from '../../support/fixtures';
import { decisionOn, gatedProject } from '../../support/gates';
import { install, uninstall } from '../../support/installer';
import { runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';
import { released } from '../../support/released';

const words = (rows): string[] =>
  rows.flatMap((row) => [`${row.label} ${row.description ?? ''}`, ...words(row.children ?? [])]);

describe('files in format version 1', () => {
  it('config and approvals open whole', () => {
    const { places } = released('v1');
    const { enabled, problems } = loadConfig(places, features);
    assert.deepEqual([enabled.length, problems], [19, []]);
    assert.equal(approvalOf(places, readConfigLayers(places, features), features), 'approved');
  });

  it('state and log open whole', async () => {
    const { places } = released('v1');
    const shown = words((await readProjectState(places, features)).rows).join('\n');
    for (const row of [
      /^Turn 1 /m,
      /^Turn durations/m,
      /^app\.py:1:9 F821/m,
      /^\.\/run-tests passed/m,
      /^Design plan\.md/m,
      /^commit-gate waiting/m,
    ])
      assert.match(shown, row);
    assert.doesNotMatch(shown, /corrupt/i);
    assert.equal(StateStore.of(places).child('log').readLines('events.jsonl', logRecordSchema()).length, 11);
  });

  it('a receipt still opens the gate for the content that was tested, and for no other', async () => {
    const scratch = gatedProject({ 'commit-gate': true }, { '.gitattributes': '*.txt text\n' });
    scratch.write({ 'notes/é new.txt': 'one\r\n', 'answer.txt': '42\n43\n' });
    const receipt = JSON.parse(readFixture('released/receipt.json'));
    const decision = async () => (await decisionOn(scratch, 'git add -A && git commit -m x')).decision;
    assert.equal(await decision(), 'deny');
    // Only where and when are this test's. The tree's id is as the release worked it out for these files.
    StateStore.of(scratch.places)
      .child('evidence')
      .write('1-1-0.json', { ...receipt, root: scratch.project, at: Date.now() });
    assert.equal(await decision(), 'allow');
    scratch.write({ 'notes/é new.txt': 'two\r\n' });
    assert.equal(await decision(), 'deny');
  });

  it("a new install writes Codex's registration as released, byte for byte, whatever features are on", async () => {
    const scratch = new Scratch({ git: true, files: { '.claude/hookwright.json': '{"features":{"trace":false}}' } });
    await install(scratch, { host: 'codex', scope: 'project' });
    assert.equal(scratch.read('.codex/hooks.json'), readFixture('released/v1/project/dot-codex/hooks.json'));
    await install(scratch, { host: 'codex', scope: 'user' });
    const users = scratch.read('~/.codex/hooks.json');
    assert.equal(
      users.replaceAll(scratch.home, '/home/user').replaceAll(scratch.bin, '/usr/local/bin'),
      readFixture('released/codex-user-hooks.json'),
    );
  });

  it("registrations are recognised and upgraded, Codex's without a change; test cases run, and pauses end", async () => {
    const scratch = released('v1');
    const targets = installations(scratch.places).map(({ host, scope }) => ({ host, scope }));
    assert.deepEqual(
      targets.map(({ host, scope }) => `${host} ${scope}`),
      ['claude local', 'claude project', 'codex project'],
    );
    const codex = scratch.read('.codex/hooks.json');
    for (const target of targets) await install(scratch, target);
    assert.equal(scratch.read('.codex/hooks.json'), codex);
    assert.equal((await runCli(scratch, ['test', '--format', 'json'])).json.passed, 1);

    await runCli(scratch, ['resume', 'echo waiting']);
    for (const target of targets) await uninstall(scratch, target);
    const hooks = { Notification: [{ hooks: [{ type: 'command', command: 'echo waiting' }] }] };
    assert.deepEqual(scratch.readJson('.claude/settings.json'), { model: 'opus', hooks });
  });
});
