import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { relative } from 'node:path';
import { loadInventory } from '../../../src/manifests/inventory';
import { classify, sourceAt } from '../../../src/manifests/sources/classify';
import { manifestsIn } from '../../../src/manifests/sources/folder';
import { Scratch, type Files } from '../../support/scratch';

const named = (command: string, more: object = {}, fields: object = {}) => ({
  hooks: { Stop: [{ hooks: [{ type: 'command', command, ...fields }] }] },
  ...more,
});
const markdown = (command: string) =>
  `---\nname: a\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: ${command}\n---\n`;
const POLICY = '../managed/managed-settings.json';

function states(files: Files | ((scratch: Scratch) => Files)): Record<string, string> {
  const scratch = new Scratch();
  scratch.write(typeof files === 'function' ? files(scratch) : files);
  const { hooks } = loadInventory(scratch.places);
  for (const { active, reason } of hooks) assert.equal(active, !reason);
  return Object.fromEntries(
    hooks.map(({ command, source, inactivity }) => [command, `${source.scope} ${inactivity ?? 'active'}`]),
  );
}

const installed = (scratch: Scratch, ...names: string[]): Files => ({
  '~/.claude/plugins/installed_plugins.json': {
    version: 2,
    plugins: Object.fromEntries(
      names.map((name) => [`${name}@m`, [{ scope: 'user', installPath: scratch.path(`~/${name}`) }]]),
    ),
  },
});

describe('the inventory', () => {
  it("finds each of Claude Code's sources", () => {
    const found = states((scratch) => ({
      ...installed(scratch, 'on', 'off'),
      '~/.claude/settings.json': named('user', { enabledPlugins: { 'on@m': true, 'off@m': false } }),
      '.claude/settings.json': named('paused', {}, { if: 'HookwrightPaused' }),
      '.claude/settings.local.json': named('dead', {}, { if: 'Bash' }),
      '../managed/managed-settings.d/10-team.json': named('policy'),
      '~/on/hooks/hooks.json': named('plugin', { modules: ['./mod.js'] }),
      '~/on/agents/a.md': markdown('plugin-agent'),
      '~/off/hooks/hooks.json': named('off'),
      '.claude/skills/a/SKILL.md': markdown('skill'),
      '~/.claude/agents/team/a.md': markdown('agent'),
      '.claude/hooks.json': named('stray'),
    }));
    assert.deepEqual(found, {
      user: 'user active',
      paused: 'project paused',
      dead: 'local never-matches',
      policy: 'managed active',
      plugin: 'plugin active',
      './mod.js': 'plugin active',
      'plugin-agent': 'agent unread',
      off: 'plugin plugin-disabled',
      skill: 'skill active',
      agent: 'agent active',
      stray: 'project unread',
    });
  });

  it("holds the policy's http hooks to a list of URLs only when the policy has one", () => {
    const http = (name: string, more: object) => named(name, more, { type: 'http', url: `https://${name}.invalid/` });
    const under = (policy: object, allowedHttpHookUrls: string[]) =>
      states({ [POLICY]: http('theirs', policy), '.claude/settings.json': http('mine', { allowedHttpHookUrls }) });
    assert.deepEqual(under({}, []), { theirs: 'managed active', mine: 'project policy' });
    assert.equal(under({ allowedHttpHookUrls: [] }, []).theirs, 'managed policy');
    assert.equal(under({ allowedHttpHookUrls: [] }, ['https://theirs.*']).theirs, 'managed active');
  });

  it('applies policy', () => {
    const under = (policy: object, project: object = {}) =>
      states({ [POLICY]: named('theirs', policy), '.claude/settings.json': named('mine', project) });
    assert.deepEqual(under({ allowManagedHooksOnly: true }), { theirs: 'managed active', mine: 'project policy' });
    assert.deepEqual(under({ strictPluginOnlyCustomization: ['hooks'] }), {
      theirs: 'managed active',
      mine: 'project policy',
    });
    assert.deepEqual(under({ disableAllHooks: true }), { theirs: 'managed policy', mine: 'project policy' });
    assert.deepEqual(under({}, { disableAllHooks: true }), { theirs: 'managed active', mine: 'project disabled' });
  });

  it("follows Codex's trust, switches and plugins", () => {
    const files = { '.codex/hooks.json': named('project'), '~/.codex/hooks.json': named('user') };
    assert.deepEqual(states(files), { user: 'user active', project: 'project untrusted' });
    assert.deepEqual(states({ ...files, '~/.codex/config.toml': 'features.hooks = false' }), {
      user: 'user disabled',
      project: 'project disabled',
    });
    assert.deepEqual(states({ ...files, '~/.codex/config.toml': 'model =' }), {
      user: 'user file-dropped',
      project: 'project file-dropped',
    });
    const plugin = (version: string) => ({
      [`~/.codex/plugins/cache/m/p/${version}/hooks/hooks.json`]: named(version),
    });
    assert.deepEqual(
      states({ ...plugin('1.9.0'), ...plugin('1.10.0'), '~/.codex/config.toml': '[plugins."p@m"]\nenabled = true' }),
      { '1.10.0': 'plugin active' },
    );
  });

  it('lists a file once when the project is the home folder', () => {
    const scratch = new Scratch({
      files: { '~/.claude/settings.json': named('a'), '~/.codex/hooks.json': named('b') },
    });
    assert.deepEqual(
      loadInventory({ ...scratch.places, project: scratch.home }).hooks.map(({ source }) => source.scope),
      ['user', 'user'],
    );
  });

  it('prefers unsaved text, and keeps what a half-typed file has', () => {
    const scratch = new Scratch({ files: { '.claude/settings.json': named('saved') } });
    const typed = '{\n"hooks": {"Stop": [{"hooks": [\n{"type": "command", "command": "typed"}, {"ty';
    const { hooks, watchPaths } = loadInventory(
      scratch.places,
      new Map([[scratch.path('.claude/settings.json'), typed]]),
    );
    assert.deepEqual([hooks[0]!.command, hooks[0]!.line, hooks[0]!.inactivity], ['typed', 3, 'file-dropped']);
    assert.ok(watchPaths.includes(scratch.path('.claude/settings.local.json')));
  });

  it('names the cause when a file cannot be read', () => {
    const causeFor = (files: Files) => loadInventory(new Scratch({ files }).places).manifests[0]!.problems[0]!.cause;
    assert.match(causeFor({ '.claude/settings.json': Buffer.from('\uFEFF{}', 'utf16le') }), /UTF-16/);
    assert.match(causeFor({ '.claude/settings.json': ' '.repeat(5 * 2 ** 20) }), /4 MB/);
    assert.match(causeFor({ '.claude/settings.json/inside': '' }), /not a regular file/);
    assert.match(causeFor({ '.codex/hooks.json': '\uFEFF{}' }), /byte order mark/);
  });

  it('gets out of folders that link to themselves', () => {
    const scratch = new Scratch({ files: { '.claude/agents/a.md': markdown('agent') } });
    for (let link = 0; link < 10; link++)
      symlinkSync(scratch.path('.claude/agents'), scratch.path(`.claude/agents/${link}`), 'junction');
    assert.equal(loadInventory(scratch.places).hooks.length, 1);
  });
});

describe('files named to be checked', () => {
  const scratch = new Scratch({
    files: {
      '~/.claude/settings.json': named('user'),
      '.claude/settings.json': named('project'),
      '.claude-plugin/marketplace.json': {
        plugins: [
          { name: 'a', source: './plugins/a' },
          { name: 'out', source: '../home' },
        ],
      },
      'plugins/a/.claude-plugin/plugin.json': { name: 'a', hooks: './more.json' },
      'plugins/a/more.json': named('more'),
    },
  });

  it("are a folder's own", () => {
    const files = manifestsIn(scratch.project, scratch.places).map(({ source }) =>
      relative(scratch.project, source.file).replaceAll('\\', '/'),
    );
    assert.deepEqual(files, ['.claude/settings.json', 'plugins/a/.claude-plugin/plugin.json', 'plugins/a/more.json']);
  });

  it('are told apart by path, then by content', () => {
    const kindOf = (file: string, content: object) =>
      classify(scratch.path(file), JSON.stringify(content), scratch.places).kind;
    assert.equal(kindOf('plugins/a/more.json', {}), 'plugin-hooks');
    assert.equal(kindOf('a.json', named('true')), 'settings');
    assert.equal(kindOf('a.json', named('${CLAUDE_PLUGIN_ROOT}/a')), 'plugin-hooks');
    assert.equal(kindOf('a.json', named('${CLAUDE_PLUGIN_ROOT}/a', { permissions: {} })), 'settings');
    assert.equal(kindOf('a.json', named('true', { name: 'a', version: '1' })), 'plugin-manifest');
    assert.equal(kindOf('a.json', named('.codex/a.sh')), 'codex-hooks');
    assert.equal(kindOf('codex/a.json', named('true')), 'codex-hooks');
  });

  it("leave other tools' files alone", () => {
    for (const file of [
      '.vscode/settings.json',
      '.cursor/mcp.json',
      '.github/labels.json',
      'docs/agents/a.md',
      'config.toml',
    ]) {
      assert.equal(sourceAt(scratch.path(file), scratch.places), undefined, file);
    }
  });
});
