import fc from 'fast-check';
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, utimesSync, watch } from 'node:fs';
import { join } from 'node:path';
import { StateStore } from '../../../contract/state-store';
import { readDurations, readTurn } from '../../../contract/turns';
import { built } from '../../support/built';
import { payload, SESSION_ID } from '../../support/fixtures';
import { install, uninstall } from '../../support/installer';
import { runRuntime } from '../../support/run';
import { Scratch } from '../../support/scratch';
import { ORIGINAL, RUNTIME_ARGS, SETTINGS } from './project';

const KILLS_EACH = 100;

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
