import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { ON_WINDOWS } from '../../hosts/behaviour/running';
import { assertGuards, commandFor, shellCall, succeeds } from '../support/windows/hooks';
import { machineForSuite, POWERSHELLS, shellsOf, type Machine, type Options } from '../support/windows/machine';

const SCRIPT = '~/.claude/hookwright/hookwright.cjs';
const quoted = (path: string) => `'${path.replace(/['’]/g, '$&$&')}'`;

async function roundTrip(machine: Machine, options?: Options) {
  const { stdout } = await machine.cli(['doctor', '--format', 'json'], options);
  return JSON.parse(stdout).checks.find(({ topic }) => topic === 'round-trip');
}

/** Puts the runtime's commands in a file back to how release 4540201 began them, and dates the runtime likewise. */
function asReleased({ scratch }: Machine, file: string, launcher: string): string {
  const text = JSON.stringify(scratch.readJson(file), (key, value) =>
    key === 'command' ? launcher + / --host \w+ --scope \w+( --async)?/.exec(value)![0] : value,
  );
  scratch.write({ [file]: JSON.parse(text), '~/.claude/hookwright/runtime.json': { version: 1, runtime: '0.1.0' } });
  return scratch.read(file);
}

/** Only exit code 2 has Claude Code start the next turn. */
async function assertWakes(machine: Machine) {
  for (const shell of shellsOf('claude')) {
    const input = machine.payload('claude/StopFailure', { error: 'server_error', session_id: shell });
    const command = commandFor(machine, 'claude', 'local', 'StopFailure');
    const { code, stderr } = await machine.shell('claude', shell, command, { input });
    assert.equal(code, 2, `${shell}: ${stderr}`);
    assert.match(stderr, /continue where you stopped/);
  }
}

describe('starting the runtime on Windows', () => {
  describe('with Node', () => {
    const windows = machineForSuite();
    before(() => succeeds(windows().cli(['install', '--scope', 'local', '--enable', 'guard,resume'])));

    it('keeps exit code 2 in every shell', () => assertWakes(windows()));

    it("has Doctor blame the shell where PowerShell does not work, as Wine's does not", async () => {
      const { status, detail, fix } = await roundTrip(windows());
      if (ON_WINDOWS) return assert.equal(status, 'ok', detail);
      assert.match(detail, /starts hooks with powershell\.exe, which does not run even "echo"/);
      assert.equal(fix, 'Repair that shell, or install PowerShell 7 or Git for Windows.');
    });

    it('upgrades the released command, which PowerShell could not parse', async () => {
      const machine = windows();
      const forSh = (path: string) => `"${path.replaceAll('\\', '/').replaceAll('$', '\\$')}"`;
      asReleased(machine, '.claude/settings.local.json', `${forSh(machine.node)} ${forSh(machine.path(SCRIPT))}`);
      await assertGuards(machine, 'claude', 'local', 'Git Bash');
      await assert.rejects(assertGuards(machine, 'claude', 'local', 'pwsh'), /ParserError/);
      assert.match((await machine.cli(['check'])).stdout, /installed runtime is version 0\.1\.0/);

      await succeeds(machine.cli(['install', '--scope', 'local']));
      for (const shell of shellsOf('claude')) await assertGuards(machine, 'claude', 'local', shell);
    });

    it("upgrades Codex's runtime and leaves its registration byte for byte", async () => {
      const machine = windows();
      const install = ['install', '--scope', 'user', '--host', 'codex'];
      await succeeds(machine.cli(install));
      const file = '~/.codex/hooks.json';
      const released = asReleased(machine, file, `& ${quoted(machine.node)} ${quoted(machine.path(SCRIPT))}`);
      // The editor, or a terminal in it, may spell the drive in lower case.
      const USERPROFILE = machine.path('~/').replace(/^./, (drive) => drive.toLowerCase());
      await succeeds(machine.cli(install, { env: { USERPROFILE } }));
      assert.equal(machine.scratch.read(file), released);
      assert.notEqual(machine.scratch.readJson('~/.claude/hookwright/runtime.json').runtime, '0.1.0');
    });

    it('refuses no tool of Copilot once the runtime is gone, though it runs our Claude Code hooks', async () => {
      const machine = windows();
      rmSync(machine.scratch.path(SCRIPT));
      const command = commandFor(machine, 'claude', 'local', 'PreToolUse');
      for (const shell of POWERSHELLS) {
        const input = shellCall(machine, 'copilot', 'ls');
        const { code, stderr } = await machine.shell('copilot', shell, command, { input });
        assert.match(stderr, /Cannot find module/);
        assert.equal(code, 0);
      }
    });
  });

  describe('with the editor in the place of Node', () => {
    const windows = machineForSuite({ '~/electron.cjs': "process.versions.electron = '37.0.0';" });
    let editor: string;
    const withoutNode = () => ({ env: { PATH: windows().env.PATH!.replace(/^[^;]*;/, '') } });
    const install = (...args: string[]) =>
      succeeds(
        windows().run(
          [editor, '--require', windows().path('~/electron.cjs'), windows().cliScript, 'install', ...args],
          withoutNode(),
        ),
      );
    before(async () => {
      editor = windows().addEditor();
      await install('--scope', 'local', '--enable', 'guard,resume');
    });

    it('tells it to act as Node, and gets its answer and exit code in every shell', async () => {
      const machine = windows();
      machine.scratch.write({ '~/as-node.cjs': 'if (!process.env.ELECTRON_RUN_AS_NODE) process.exit(9);' });
      const env = { NODE_OPTIONS: `--require ${JSON.stringify(machine.path('~/as-node.cjs'))}` };
      assert.match(commandFor(machine, 'claude', 'local', 'PreToolUse'), /Code\.exe/);
      for (const shell of shellsOf('claude')) await assertGuards(machine, 'claude', 'local', shell, { env });
      await assertWakes(machine);
    });

    it('is kept by the next install, and draws no finding', async () => {
      const { scratch } = windows();
      const before = scratch.read('.claude/settings.local.json');
      await succeeds(windows().cli(['install', '--scope', 'local']));
      assert.equal(scratch.read('.claude/settings.local.json'), before);
      assert.deepEqual(JSON.parse(await succeeds(windows().cli(['check', '--format', 'json']))).findings, []);
    });

    it('serves Codex, whose released registration stays byte for byte', async () => {
      const machine = windows();
      await succeeds(machine.cli(['uninstall', '--scope', 'local']));
      await install('--scope', 'user', '--host', 'codex', '--enable', 'guard');
      for (const shell of POWERSHELLS) await assertGuards(machine, 'codex', 'user', shell);
      const launcher = `$env:ELECTRON_RUN_AS_NODE=1; & ${quoted(editor)} ${quoted(machine.path(SCRIPT))}`;
      const released = asReleased(machine, '~/.codex/hooks.json', launcher);
      await install('--scope', 'user', '--host', 'codex');
      assert.equal(machine.scratch.read('~/.codex/hooks.json'), released);
    });
  });
});
