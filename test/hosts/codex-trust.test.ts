import assert from 'node:assert/strict';
import { hosts } from '../../hosts/hosts';
import { askTrust } from '../../src/debug/host-program';
import { loadInventory } from '../../src/manifests/inventory';
import { listCodexHooks, prepareCodex, runCodex } from '../support/codex';
import { trustInCodex } from '../support/interactive-codex';
import { skipUnlessIsolated } from '../support/isolated';
import { serveOnLoopback, type LoopbackServer } from '../support/loopback';
import { runCli } from '../support/run';
import { Scratch } from '../support/scratch';

describe("Codex's trust, and hooks ported to it", () => {
  let model: LoopbackServer;
  before(async () => (model = await serveOnLoopback((_request, response) => response.writeHead(404).end())));
  after(() => model.close());

  it('reports each review state as Codex has it, and writes none', async () => {
    const names = ['trusted', 'modified', 'disabled', 'untrusted'];
    const hooks = { PreToolUse: [{ hooks: names.map((name) => ({ type: 'command', command: `echo ${name}` })) }] };
    const scratch = new Scratch({ tools: ['codex'], git: true, files: { '.codex/hooks.json': { hooks } } });
    const [trusted, modified, disabled] = (await listCodexHooks(scratch)).hooks;
    const review = (key, hash, enabled = true) =>
      `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${hash}"\nenabled = ${enabled}\n`;
    const config =
      review(trusted.key, trusted.currentHash) +
      review(modified.key, 'sha256:0') +
      review(disabled.key, disabled.currentHash, false);
    const env = prepareCodex(scratch, model.url, { config });
    const before = scratch.read('~/.codex/config.toml');

    const trustOf = (await askTrust('codex', scratch.places, env))!;
    assert.deepEqual(
      loadInventory(scratch.places).hooks.map((hook) => trustOf(hook).status),
      names,
    );
    const { hooks: listed, manifests } = loadInventory(scratch.places);
    assert.deepEqual(
      listed.map((hook) => hosts.codex.trust!.read(manifests)(hook).status),
      ['unconfirmed', 'unconfirmed', 'disabled', 'untrusted'],
      'without asking Codex',
    );

    const { json } = await runCli(
      scratch,
      'explain --host codex --event PreToolUse --ask-codex --format json'.split(' '),
      { env },
    );
    assert.deepEqual(
      json.hooks.map(({ fires }) => fires),
      [true, false, false, false],
    );
    assert.match(json.hooks[1].reason, /Codex skips new or changed hooks until they are trusted in \/hooks/);

    const { checks } = (await runCli(scratch, ['doctor', '--format', 'json'], { env })).json;
    const trust = checks.find(({ topic }) => topic === 'trust');
    assert.equal(trust.status, 'error');
    assert.match(trust.fix, /\/hooks/);
    assert.equal(checks.find(({ topic }) => topic === 'host').status, 'ok');
    assert.equal(scratch.read('~/.codex/config.toml'), before);
  });

  it("runs our guard once it is trusted in Codex's own /hooks, also after another feature is turned on", async function () {
    skipUnlessIsolated(this);
    const scratch = new Scratch({ tools: ['codex'], git: true });
    await runCli(scratch, ['install', '--host', 'codex', '--enable', 'guard']);
    const turns = [{ patch: '*** Begin Patch\n*** Add File: .env\n+A=1\n*** End Patch\n' }];
    const trustStatus = async (config: string) => {
      const env = prepareCodex(scratch, model.url, { config });
      const { checks } = (await runCli(scratch, ['doctor', '--format', 'json'], { env })).json;
      return checks.find(({ topic }) => topic === 'trust').status;
    };
    assert.equal(await trustStatus(''), 'error');

    const config = await trustInCodex(scratch);
    await runCli(scratch, ['install', '--host', 'codex', '--enable', 'format']);
    assert.equal(await trustStatus(config), 'ok');
    const { told } = await runCodex(scratch, { turns, config, bypassHookTrust: false });
    assert.match(told[1]!, /Hookwright guard/);
    assert.equal(scratch.exists('.env'), false);
  });

  it('runs a ported guard from a subfolder', async () => {
    const guard = {
      type: 'command',
      command: 'sh',
      args: ['${CLAUDE_PROJECT_DIR}/my guard.sh', "it's $frozen"],
      timeout: 20.5,
    };
    const files = {
      '.claude/settings.json': { hooks: { PreToolUse: [{ matcher: 'Edit, Write', hooks: [guard] }] } },
      'my guard.sh': 'echo "$1" >&2; exit 2',
      'sub/keep': '',
    };
    const scratch = new Scratch({ git: true, files });
    assert.equal((await runCli(scratch, ['port', '--write'])).code, 0);
    const patch = '*** Begin Patch\n*** Add File: new.txt\n+1\n*** End Patch\n';
    const { told } = await runCodex(scratch, { cwd: 'sub', turns: [{ patch }, { shell: 'echo shell-ran' }] });
    assert.match(told[1]!, /it's \$frozen/);
    assert.equal(scratch.exists('sub/new.txt'), false);
    assert.match(told[2]!, /shell-ran/);
  });
});
