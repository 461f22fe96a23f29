import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { decodeEvent } from '../../../hosts/wires';
import { payload, payloadNames } from '../../support/fixtures';
import { install, uninstall } from '../../support/installer';
import { runCli, runRuntime } from '../../support/run';
import { Scratch } from '../../support/scratch';
import { oneHook } from '../rules/marked';

const FILE = '.github/hooks/hooks.json';

describe('the command line, for GitHub Copilot', () => {
  it('installs beside the team’s files, passes Doctor, and uninstalls without a trace', async () => {
    const scratch = new Scratch({
      git: true,
      files: { '.github/hooks/team.json': { version: 1, hooks: {} }, '~/.copilot/config.json': {} },
    });
    assert.match(
      (await runCli(scratch, ['install', '--host', 'all'])).stdout,
      /\.github\/hooks\/hookwright-hooks\.json/,
    );
    const doctor = async () => {
      const { checks } = (await runCli(scratch, ['doctor', '--format', 'json'])).json;
      return checks.filter(({ group, title }) => /Copilot, |Copilot trust/.test(group + title));
    };
    const ailing = (checks) => checks.filter(({ status }) => status !== 'ok').map(({ title }) => title);
    const before = await doctor();
    assert.ok(before.length > 3);
    assert.deepEqual(ailing(before), ['GitHub Copilot trust']);
    scratch.write({ '~/.copilot/config.json': { trustedFolders: [scratch.root] } });
    assert.deepEqual(ailing(await doctor()), []);
    for (const host of ['copilot', 'codex', 'claude'] as const) await uninstall(scratch, { host });
    assert.deepEqual(readdirSync(scratch.path('.github/hooks')), ['team.json']);
    assert.equal(scratch.git('status', '--porcelain'), '');
  });

  it('says that an install in a subfolder of the repository will not run', async () => {
    const scratch = new Scratch({ git: true, files: { 'app/keep': '' } });
    const { stdout } = await runCli(scratch, ['install', '--host', 'copilot'], { cwd: 'app' });
    assert.match(stdout, /will not run yet\. Copilot reads hooks only at the top of the repository/);
  });

  it('adds a script whose example refuses with a reason that the model gets, and saves no second hooks folder', async () => {
    const scratch = new Scratch({ git: true });
    await runCli(scratch, [
      'add',
      '--host',
      'copilot',
      '--event',
      'preToolUse',
      '--matcher',
      'bash',
      '--script',
      'guard.mjs',
    ]);
    const script = '.github/hooks/guard.mjs';
    scratch.write({ [script]: scratch.read(script).replace('// if (', 'if (') });
    const run = (command: string) =>
      runCli(scratch, ['run', '--event', 'preToolUse', '--input', JSON.stringify({ command })]);
    assert.match((await run('echo something')).stdout, /Blocked by a deny decision[^]*Say why/);
    assert.doesNotMatch((await run('echo else')).stdout, /Blocked/);
    assert.deepEqual((await runCli(scratch, ['check', '--format', 'json'])).json.findings, []);
  });

  it('runs a script that lacks the execute bit in its own folder, as Copilot does', async () => {
    const hooks = { preToolUse: [{ bash: './deny.sh', cwd: 'scripts' }] };
    const script = Buffer.from(`#!/bin/sh\necho '{"permissionDecision":"deny"}'\n`);
    const scratch = new Scratch({ files: { [FILE]: { hooks }, 'scripts/deny.sh': script } });
    assert.match((await runCli(scratch, ['run', '--event', 'preToolUse'])).stdout, /Blocked by a deny decision/);
  });

  it("ports Copilot's own spelling to Claude Code, and then finds no drift", async () => {
    const hooks = {
      preToolUse: [{ bash: 'date >>a', matcher: 'bash', timeoutSec: 5 }],
      postToolUse: [{ bash: 'date >>b', matcher: 'github-.*' }],
      agentStop: [{ bash: 'date >>c' }],
    };
    const scratch = new Scratch({ files: { [FILE]: { version: 1, hooks } } });
    const { stdout } = await runCli(scratch, ['port', '--from', 'copilot', '--to', 'claude', '--write']);
    assert.match(stdout, /may run twice/);
    const ported = Object.entries<any>(scratch.readJson('.claude/settings.json').hooks);
    assert.deepEqual(
      ported.map(
        ([
          event,
          [
            {
              matcher,
              hooks: [handler],
            },
          ],
        ]) => [event, matcher, handler.command, handler.timeout],
      ),
      [
        ['PreToolUse', 'Bash', 'date >>a', 5],
        ['PostToolUse', '^(mcp__github__.*)$', 'date >>b', undefined],
        ['Stop', undefined, 'date >>c', undefined],
      ],
    );
    const { findings } = (await runCli(scratch, ['check', '--parity', '--format', 'json'])).json;
    assert.deepEqual(
      findings.filter(({ rule, severity }) => rule === 'host-parity' && severity !== 'hint'),
      [],
    );
  });

  it('ports to Copilot in the spelling that keeps the payload', async () => {
    const scratch = new Scratch({ files: { '.codex/hooks.json': oneHook('date >>a', 'PreToolUse', 'Bash|mcp__.*') } });
    await runCli(scratch, ['port', '--from', 'codex', '--to', 'copilot', '--write']);
    assert.deepEqual(scratch.readJson(FILE), {
      version: 1,
      hooks: { PreToolUse: [{ matcher: '^(Bash|.*-.*)$', type: 'command', bash: 'date >>a' }] },
    });
  });
});

describe("the runtime, on Copilot's payloads", () => {
  const scratch = new Scratch();
  const decoded = (name: string) => decodeEvent('claude', payload(scratch, `copilot/${name}`), {});

  it("knows each captured one for Copilot's, though it came through Claude Code's registration", () => {
    const names = payloadNames('copilot').filter((name) => !/\.own$|^Stop\.in-subagent$|^PreMcp/.test(name));
    assert.deepEqual(new Set(names.map((name) => decoded(name)?.wire.id)), new Set(['copilot']));
  });

  it("reads the files of a patch, a command's exit code, and that a subagent's task is not the user's prompt", () => {
    assert.equal(decoded('PreToolUse.Edit.apply_patch')!.tool!.edits.length, 1);
    assert.equal(decoded('PostToolUse.Bash.exit3')!.tool!.result!.exitCode, 3);
    assert.equal(decoded('PreToolUse.mcp')!.tool!.kind, 'mcp');
    assert.equal(decoded('UserPromptSubmit.in-subagent')!.prompt!.machine, true);
  });

  // Written from VS Code's documentation, not captured.
  it("answers VS Code's Local agent in the nested form that it reads", async () => {
    await install(scratch, { host: 'copilot', switches: { guard: true } });
    const call = { tool_name: 'editFiles', tool_input: { files: ['.env'] }, tool_use_id: 'tool-1' };
    const common = { timestamp: new Date().toISOString(), cwd: scratch.project, session_id: 'local' };
    const { json } = await runRuntime(
      scratch,
      { hook_event_name: 'PreToolUse', ...common, ...call },
      { host: 'copilot' },
    );
    assert.equal(json.hookSpecificOutput.permissionDecision, 'deny');
  });
});
