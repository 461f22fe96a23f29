import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { findCalls } from '../../../src/debug/history/find-calls';
import { playCalls } from '../../../src/debug/history/play-calls';
import { replayReport } from '../../../src/debug/history/replay-report';
import { loadInventory } from '../../../src/manifests/inventory';
import { recordCommands } from '../../support/past-calls';
import { runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';
import { group } from './project';

const GUARD = `#!/bin/sh
case $(cat) in *push*) echo 'No pushes' >&2; exit 2 ;; *crash*) exit 1 ;; *hang*) sleep 60 ;; esac
`;
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;

function project(handler = {}, more = {}) {
  const hooks = [{ type: 'command', command: '"$CLAUDE_PROJECT_DIR/guard.sh"', ...handler }];
  const settings = { hooks: { PreToolUse: [{ matcher: 'Bash', hooks }], ...more } };
  return new Scratch({ files: { '.claude/settings.json': settings, 'guard.sh': GUARD } });
}

function found(scratch: Scratch, limit?: number) {
  const inventory = loadInventory(scratch.places);
  return findCalls(inventory.hooks[0]!, inventory, { limit });
}

const commandsOf = ({ calls }) => calls.map(({ explanation }) => explanation.occurrence.payload.tool_input.command);

describe('trying a hook on past calls', () => {
  it('says that it runs the hook, and what it would have done', async () => {
    const scratch = project();
    const file = recordCommands(scratch, 'one', ['ls', `git push https://${TOKEN}@example.com/\u001b[2J`, 'crash']);
    appendFileSync(file, '{"type":"tool_use", half a row');
    const { stdout, stderr, code } = await runCli(scratch, ['run', '--history']);
    assert.match(stderr, /really runs guard\.sh on 3 recorded calls/);
    assert.match(
      stdout,
      /Blocked\n.*Bash: git push.*\n.*No pushes[^]*failed\n.*crash[^]*would have blocked 1 of 3 calls\nIt would have failed on 1\.\nIt took \d/,
    );
    assert.deepEqual([code, stdout.includes(TOKEN), stdout.includes('\u001b')], [0, false, false]);
    const { json } = await runCli(scratch, ['run', '--history', '--limit', '2', '--format', 'json']);
    assert.deepEqual(
      [json.calls.map(({ result }) => result), json.totals.blocked, json.limited],
      [['blocked', 'failed'], 1, true],
    );
  });

  it("takes a subfolder's sessions, no namesake's, and a repeated call once", async () => {
    const scratch = project();
    recordCommands(scratch, 'one', ['a']);
    recordCommands(scratch, 'one.forked', ['a', 'b']);
    recordCommands(scratch, 'sub', ['c'], scratch.path('2'));
    recordCommands(scratch, 'beside', ['d'], `${scratch.project}-2`);
    recordCommands(scratch, 'twin', ['e'], scratch.project.replace('é ', 'é_'));
    assert.deepEqual(commandsOf(await found(scratch)).sort(), ['a', 'b', 'c']);
  });

  it('keeps only the latest calls that fire the hook, however long the history', async () => {
    const scratch = project({ if: 'Bash(git *)' });
    recordCommands(
      scratch,
      'long',
      Array.from({ length: 200 }, (_, index) => (index % 2 ? `git show ${index}` : 'ls')),
    );
    const latest = await found(scratch, 3);
    assert.deepEqual([commandsOf(latest), latest.passedOver], [['git show 195', 'git show 197', 'git show 199'], 100]);
    assert.equal((await found(scratch, 100)).limited, false);
  });

  it('ends the running hook when cancelled, and reports the calls before it', async () => {
    const scratch = project();
    recordCommands(scratch, 'one', ['git push', 'hang', 'ls']);
    const controller = new AbortController();
    const onProgress = (done: number) => done === 1 && setImmediate(() => controller.abort());
    const report = replayReport(
      await playCalls(await found(scratch), { env: scratch.env, cancel: controller.signal, onProgress }),
    );
    assert.deepEqual(
      [report.headline, report.notes[0]],
      ['The hook would have blocked 1 of 1 call', 'Cancelled after 1 of 3 calls.'],
    );
  });

  it('says what is in the way', async () => {
    const scratch = project({}, { PostToolUse: [group('', 'true')], Stop: [group('', './stop.sh')] });
    const history = (...args: string[]) => runCli(scratch, ['run', '--history', ...args]);
    assert.match((await history()).stderr, /Several hooks fit.*\n.*guard\.sh/);
    assert.match((await history('--hook', 'stop.sh')).stderr, /only command and http hooks on PreToolUse/);
    assert.match((await history('--hook', 'guard.sh')).stdout, /has recorded no PreToolUse call/);
  });
});
