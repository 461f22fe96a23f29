import assert from 'node:assert/strict';
import { built } from '../support/built';
import { claudeEnv, runClaude } from '../support/claude';
import { editorForSuite, type Editor } from '../support/editor/editor';
import { eventually } from '../support/eventually';
import { serveOnLoopback } from '../support/loopback';
import { run, runCli } from '../support/run';
import { Scratch } from '../support/scratch';
import { toolPath } from '../support/tools';
import { group } from '../unit/debug/project';

const SETTINGS = '.claude/settings.json';
const permissions = { deny: ['Bash(rm *)'] };

describe('two windows, two sessions and the host on one settings file', () => {
  const scratch = new Scratch({
    files: {
      [SETTINGS]: {
        permissions,
        hooks: { Notification: [group(undefined, 'date', 'sync', 'uname', 'whoami', 'tty')] },
      },
      'market/.claude-plugin/marketplace.json': {
        name: 'market',
        owner: { name: 'Test' },
        plugins: [{ name: 'tidy', source: './tidy' }],
      },
      'market/tidy/.claude-plugin/plugin.json': { name: 'tidy' },
    },
  });
  const first = editorForSuite(scratch);
  let second: Editor;
  before(async () => {
    await eventually(() => first.profile.keptCode().length > 0);
    second = await first.anotherWindow();
  });
  after(() => second?.close());

  async function hostWrites(...args: string[]) {
    const model = await serveOnLoopback((_request, response) => response.writeHead(404).end());
    const options = { env: claudeEnv(scratch, model.url) };
    const result = await run(scratch, toolPath('claude'), ['plugin', ...args, '--scope', 'project'], options);
    model.close();
    assert.equal(result.code, 0, result.stderr);
  }

  it("start the second window from the first one's compiled code", () =>
    eventually(() => assert.match(first.profile.logs().join(), /Started in \d+ ms, from kept code/)));

  it('lose nothing', async () => {
    const windows = [first, second];
    for (const [index, window] of windows.entries()) {
      await window.runCommand('Hookwright: Pause Hook');
      await window.quickInput.pick(['date', 'sync'][index]);
      await window.quickInput.waitFor('For how long?');
    }
    // Both windows have read the file by now.
    await hostWrites('marketplace', 'add', './market');

    let waiting = 0;
    const bothSessionsWait = () => eventually(() => waiting === 2);
    const session = (hook: string) => {
      const turn = async () => {
        waiting++;
        await bothSessionsWait();
        return { tool: 'Bash', input: { command: `node "${built('cli.cjs')}" pause ${hook}` } };
      };
      return runClaude(scratch, { turns: [turn] });
    };
    await Promise.all([
      ...['uname', 'whoami'].map(session),
      ...windows.map((window) => bothSessionsWait().then(() => window.quickInput.pick('1 hour'))),
    ]);
    const paused = async () => {
      const { hooks } = (await runCli(scratch, ['list', '--format', 'json'])).json;
      return hooks.map(({ command, active }) => `${command} ${active ? 'on' : 'paused'}`).join(', ');
    };
    const expected = 'date paused, sync paused, uname paused, whoami paused, tty on';
    await eventually(async () => assert.equal(await paused(), expected));

    await hostWrites('install', 'tidy@market');
    const settings = scratch.readJson(SETTINGS);
    assert.equal(await paused(), expected);
    assert.deepEqual(
      [settings.permissions, Object.keys(settings.extraKnownMarketplaces), settings.enabledPlugins],
      [permissions, ['market'], { 'tidy@market': true }],
    );
  });
});
