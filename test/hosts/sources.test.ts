import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { loadInventory } from '../../src/manifests/inventory';
import { runClaude } from '../support/claude';
import { trusting } from '../support/loading/codex-files';
import { listCodexFolders } from '../support/loading/codex-listing';
import { runCli } from '../support/run';
import { Scratch } from '../support/scratch';

const saying = (word: string) => ({ hooks: { Stop: [{ hooks: [{ type: 'command', command: `echo ${word}` }] }] } });

const activeIn = (scratch: Scratch, project = scratch.project) =>
  loadInventory({ ...scratch.places, project }).hooks.flatMap(({ active, command }) =>
    active ? [String(command)] : [],
  );

describe('the hooks that are listed as active', () => {
  it('are those of the plugins that Claude Code runs', async () => {
    const scratch = new Scratch();
    const market = scratch.path('~/market');
    const plugin = (root: string, name: string, word: string, more = {}) =>
      scratch.write({
        [`${root}/.claude-plugin/plugin.json`]: { name, ...more },
        [`${root}/hooks/hooks.json`]: saying(word),
      });
    const sources = { bare: 'bare', dotted: './dotted', listed: './listed' };
    for (const name of Object.keys(sources)) {
      plugin(`${market}/${name}`, name, `${name}-top`);
      plugin(`${market}/plugins/${name}`, name, `${name}-below`);
    }
    plugin('~/.claude/skills/mine', 'mine', 'user');
    plugin('~/.claude/skills/folder', 'off', 'switched-off');
    plugin('~/.claude/skills/opt-in', 'opt-in', 'opt-in', { defaultEnabled: false });
    plugin('~/.claude/skills/bare', 'bare', 'behind-marketplace');
    plugin('.claude/skills/mine', 'mine', 'behind-user');
    plugin('.claude/skills/ours', 'ours', 'project');
    scratch.write({
      [`${market}/.claude-plugin/marketplace.json`]: {
        name: 'm',
        owner: { name: 'Test' },
        metadata: { pluginRoot: './plugins' },
        plugins: Object.entries(sources).map(([name, source]) => ({ name, source })),
      },
      '~/.claude/plugins/known_marketplaces.json': {
        m: {
          source: { source: 'directory', path: market },
          installLocation: market,
          lastUpdated: new Date(0).toISOString(),
        },
      },
      '~/.claude/settings.json': {
        enabledPlugins: { 'bare@m': true, 'dotted@m': true, 'listed@m': ['1.0.0'], 'off@skills-dir': false },
      },
      '~/.claude/.claude.json': { projects: { [scratch.project]: { hasTrustDialogAccepted: true } } },
    });
    const expected = ['echo bare-below', 'echo dotted-top', 'echo project', 'echo user'];
    const { events } = await runClaude(scratch);
    const ran = events
      .filter(({ subtype }) => subtype === 'hook_response')
      .map(({ stdout }) => `echo ${stdout.trim()}`);
    assert.deepEqual(ran.sort(), expected);
    assert.deepEqual(activeIn(scratch).sort(), expected);
    const { json } = await runCli(scratch, ['check', '--format', 'json']);
    assert.ok(json.files.includes('.claude/skills/ours/hooks/hooks.json'));
  });

  it("are those of a project's skills plugin only once its repository is trusted", async () => {
    const scratch = new Scratch({
      git: true,
      files: {
        '.claude/skills/ours/.claude-plugin/plugin.json': { name: 'ours' },
        '.claude/skills/ours/hooks/hooks.json': saying('project'),
      },
    });
    for (const [trusted, expected] of [
      [scratch.root, []],
      [scratch.project, ['echo project']],
    ] as const) {
      scratch.write({ '~/.claude/.claude.json': { projects: { [trusted]: { hasTrustDialogAccepted: true } } } });
      const { events } = await runClaude(scratch);
      assert.equal(events.filter(({ subtype }) => subtype === 'hook_response').length, expected.length);
      assert.deepEqual(activeIn(scratch), expected);
    }
  });

  it('are those of the folders that Codex trusts, through links and in other letter case', async () => {
    const scratch = new Scratch();
    const CASES = [
      ['a', 'a', 'a-link'],
      ['b', 'b-link', 'b-link'],
      ['c', 'c-link', 'c'],
      ['d', 'D', 'd'],
    ] as const;
    for (const [name] of CASES) {
      scratch.write({ [`${name}/.codex/hooks.json`]: saying(name) });
      symlinkSync(scratch.path(name), scratch.path(`${name}-link`), 'junction');
    }
    const opened = CASES.map(([, , folder]) => scratch.path(folder));
    const config = trusting(CASES.map(([, key]) => scratch.path(key)));
    const listings = await listCodexFolders(scratch, opened, { config, trustProject: false });
    const loaded = listings.map(({ hooks }) => hooks.map(({ command }) => command));
    assert.deepEqual(loaded.slice(0, 3), [['echo a'], ['echo b'], []]);
    assert.deepEqual(
      opened.map((folder) => activeIn(scratch, folder)),
      loaded,
    );
  });
});
