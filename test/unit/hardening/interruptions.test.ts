import fc from 'fast-check';
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, readdirSync, rmSync, utimesSync, watch } from 'node:fs';
import { join } from 'node:path';
import { StateStore } from '../../../hooks-runtime/contract/state-store';
import { readDurations, readTurn } from '../../../hooks-runtime/contract/turns';
import { applyChanges, ConcurrentChange, planAndApply, readForEdit } from '../../../src/manifests/edit/file-change';
import { setValue } from '../../../src/manifests/edit/json-edit';
import { built } from '../../support/built';
import { payload, SESSION_ID } from '../../support/fixtures';
import { install, uninstall } from '../../support/installer';
import { DIST } from '../../support/paths';
import { runCli, runRuntime } from '../../support/run';
import { Scratch } from '../../support/scratch';

const SETTINGS = '.claude/settings.json';
const ORIGINAL = '{\n\t"permissions": { "deny": ["Bash(rm *)"] }\n}\n';
const KILLS_EACH = 100;
const RUNTIME_ARGS = ['--host', 'claude', '--scope', 'project'];

/** Kills a process at its nth change to some folders, which is in mid-write however fast the machine is. */
async function killAtChange(
  scratch: Scratch,
  args: string[],
  folders: string[],
  nth: number,
  input = '',
): Promise<boolean> {
  const child = spawn(process.execPath, args, {
    cwd: scratch.project,
    env: { ...scratch.env, CLAUDE_PROJECT_DIR: scratch.project },
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  let seen = 0;
  const watchers = folders.map((folder) => watch(scratch.path(folder), () => ++seen >= nth && child.kill('SIGKILL')));
  child.stdin.on('error', () => {}).end(input);
  const [, signal] = await once(child, 'close');
  for (const watcher of watchers) watcher.close();
  return signal === 'SIGKILL';
}

describe('a kill at any moment', function () {
  this.timeout(400_000);

  it('never damages the settings, and the next install works', async () => {
    const scratch = new Scratch({ files: { [SETTINGS]: ORIGINAL } });
    await install(scratch);
    const installed = scratch.read(SETTINGS);
    let killed = 0;
    for (const [round, nth] of fc.sample(fc.integer({ min: 1, max: 12 }), { seed: 7, numRuns: KILLS_EACH }).entries()) {
      const removing = round % 4 === 3;
      if (!removing) scratch.write({ [SETTINGS]: ORIGINAL, '.claude/hooks/hookwright/hookwright.cjs': 'older' });
      const args = [built('cli.cjs'), removing ? 'uninstall' : 'install'];
      if (await killAtChange(scratch, args, ['.claude', '.claude/hooks/hookwright'], nth)) killed++;
      assert.ok([ORIGINAL, installed].includes(scratch.read(SETTINGS)));
      // The first rounds wait for a dead process's lock to go stale; the rest age it to save that time.
      const locks = readdirSync(scratch.path('.claude'), { recursive: true, encoding: 'utf8' }).filter((name) =>
        name.endsWith('.lock'),
      );
      if (round > 2) for (const lock of locks) utimesSync(scratch.path(join('.claude', lock)), 0, 0);
      await install(scratch);
      assert.equal(scratch.read(SETTINGS), installed);
    }
    assert.ok(killed > KILLS_EACH / 2, `only ${killed} were killed`);
    await uninstall(scratch);
    assert.equal(scratch.read(SETTINGS), ORIGINAL);
  });

  it("never damages the runtime's state, and the next run works", async () => {
    const scratch = new Scratch({ files: { '.claude/hookwright.json': { features: { checks: false } } } });
    const events = ['UserPromptSubmit', 'Stop'].map((name) => payload(scratch, `claude/${name}`));
    await runRuntime(scratch, events[0]);
    const state = StateStore.of(scratch.places);
    const session = state.session(SESSION_ID);
    let killed = 0;
    for (const [round, nth] of fc.sample(fc.integer({ min: 1, max: 8 }), { seed: 8, numRuns: KILLS_EACH }).entries()) {
      const args = [built('runtime/hookwright.cjs'), ...RUNTIME_ARGS];
      if (await killAtChange(scratch, args, [state.folder, session.folder], nth, JSON.stringify(events[round % 2])))
        killed++;
      readDurations(state);
      assert.ok(readTurn(session));
      assert.deepEqual([...state.damaged], []);
    }
    assert.ok(killed > KILLS_EACH / 4, `only ${killed} were killed`);
    const before = readTurn(session)!.number;
    assert.equal((await runRuntime(scratch, events[0])).stdout, '');
    assert.equal(readTurn(session)!.number, before + 1);
  });
});

describe('a disk that takes no writes', () => {
  const NOBODY = 65534;

  /** Root may write anywhere, so then it runs as another user, on a copy of the build that this user can read. */
  function runOn(trouble: 'read-only' | 'full', scratch: Scratch, [script, ...args]: string[], input = {}) {
    built(script);
    cpSync(DIST, join(scratch.root, 'dist'), { recursive: true });
    chmodSync(scratch.root, 0o755);
    chmodSync(scratch.path('.claude'), trouble === 'read-only' ? 0o555 : 0o755);
    const limit = trouble === 'full' ? 'ulimit -f 0; ' : '';
    const result = spawnSync(
      '/bin/sh',
      ['-c', `${limit}exec "$@"`, 'sh', process.execPath, join(scratch.root, 'dist', script), ...args],
      {
        cwd: scratch.project,
        env: scratch.env,
        input: JSON.stringify(input),
        encoding: 'utf8',
        ...(trouble === 'read-only' && process.getuid?.() === 0 && { uid: NOBODY }),
      },
    );
    chmodSync(scratch.path('.claude'), 0o755);
    return result;
  }

  for (const [trouble, cause] of [
    ['read-only', /read-only\. Change the permissions/],
    ['full', /leaves no room/],
  ] as const) {
    it(`${trouble}: install says why, the agent goes on, and the guard still guards`, () => {
      const scratch = new Scratch({
        files: { [SETTINGS]: ORIGINAL, '.claude/hookwright.json': { features: { guard: true } } },
      });
      const installing = runOn(trouble, scratch, ['cli.cjs', 'install']);
      assert.equal(installing.status, 1);
      assert.match(installing.stderr, cause);
      assert.equal(scratch.read(SETTINGS), ORIGINAL);

      const answerTo = (name: string, overrides = {}) => {
        const { status, stdout } = runOn(
          trouble,
          scratch,
          ['runtime/hookwright.cjs', ...RUNTIME_ARGS],
          payload(scratch, `claude/${name}`, overrides),
        );
        assert.equal(status, 0);
        return stdout;
      };
      assert.match(JSON.parse(answerTo('UserPromptSubmit')).systemMessage, cause);
      assert.equal(answerTo('PreToolUse.Bash', { tool_input: { command: 'npm test' } }) + answerTo('Stop'), '');
      assert.match(answerTo('PreToolUse.Read', { tool_input: { file_path: scratch.path('.env') } }), /"deny"/);
    });
  }
});

describe('several writers of one settings file', () => {
  it('lose nothing', async () => {
    const scratch = new Scratch({ files: { [SETTINGS]: ORIGINAL } });
    const file = scratch.path(SETTINGS);
    const addKey = (key: string) =>
      planAndApply(() => {
        const before = readForEdit(file)!;
        return { changes: [{ file, before, after: setValue(before, ['env', key], '1') }] };
      });
    const keys = ['A', 'B', 'C', 'D', 'E', 'F'];
    const [first, second] = await Promise.all([
      runCli(scratch, ['install']),
      runCli(scratch, ['install']),
      ...keys.map(addKey),
    ]);
    assert.deepEqual([first.code, second.code], [0, 0]);
    const { env, hooks, permissions } = scratch.readJson(SETTINGS);
    assert.deepEqual([Object.keys(env).sort(), hooks.Stop.length, permissions], [keys, 1, { deny: ['Bash(rm *)'] }]);
  });

  it('leave alone a file that a host, which takes no lock, wrote since it was read', async () => {
    const scratch = new Scratch({ files: { [SETTINGS]: '{"byHost":1}' } });
    await assert.rejects(
      applyChanges([{ file: scratch.path(SETTINGS), before: ORIGINAL, after: '{}' }]),
      ConcurrentChange,
    );
    assert.equal(scratch.read(SETTINGS), '{"byHost":1}');
    rmSync(scratch.path(SETTINGS));
    assert.deepEqual(readdirSync(scratch.path('.claude')), []);
  });
});
