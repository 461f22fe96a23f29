import assert from 'node:assert/strict';
import { rmSync, utimesSync } from 'node:fs';
import { eventRow } from '../../../src/activity/views/events';
import { timelineView } from '../../../src/activity/views/timeline';
import { install } from '../../support/installer';
import { append, LOG, logLine, recordsOf, START, traceLine, tracePath } from '../../support/records';
import { Scratch } from '../../support/scratch';
import { oneHook } from '../rules/marked';

const SETTINGS = '.claude/settings.json';
/** After every file of a test has been written. */
const later = () => Date.now() + 60_000;

async function rowsOf(scratch: Scratch) {
  const sources = await recordsOf(scratch);
  return sources.sessions[0]!.firings.map((firing) => eventRow(firing, sources, () => false));
}

describe('hooks that nobody saw', () => {
  const guarded = async (condition: string, calls: object[]) => {
    const scratch = new Scratch({
      files: { [SETTINGS]: oneHook({ command: 'guard', if: condition }, 'PreToolUse', '*') },
    });
    for (const [at, call] of calls.entries())
      append(scratch, LOG, logLine({ event: 'PreToolUse', time: later() + at * 5000, ...call }));
    return (await rowsOf(scratch)).map(({ runs, untimed }) => [runs[1]?.words, untimed]);
  };

  it('are expected only on the calls that their condition may fit', async () => {
    const commands = ['ls', 'cd a && git push', 'ls …'].map((summary) => ({ tool: 'Bash', summary }));
    assert.deepEqual(await guarded('Bash(git push *)', [...commands, { tool: 'Read' }]), [
      [undefined, false],
      ['expected', true],
      ['expected, if its condition held', true],
      [undefined, false],
    ]);
    const edits = ['src/a.ts', 'a.py'].map((summary) => ({ tool: 'Edit', summary }));
    assert.deepEqual(await guarded('Edit(*.py)', edits), [
      [undefined, false],
      ['expected', true],
    ]);
  });

  it('leave the wait open for an event from before the files last changed, unless it was traced', async () => {
    const scratch = new Scratch({ files: { [SETTINGS]: {} } });
    append(scratch, LOG, logLine() + logLine({ time: START + 5000 }) + logLine({ time: later() }));
    append(scratch, tracePath(scratch), traceLine('Stop', 'date', 5000, 10));
    assert.deepEqual(
      (await rowsOf(scratch)).map(({ untimed }) => untimed),
      [true, false, false],
    );
  });

  it("leave the wait open once a hook's file is gone, or a skill has lost its hooks", async () => {
    const [local, skill] = ['.claude/settings.local.json', '.claude/skills/a/SKILL.md'];
    const changes = [
      (scratch: Scratch) => rmSync(scratch.path(local)),
      (scratch: Scratch) => scratch.write({ [skill]: 'New' }),
    ];
    for (const change of changes) {
      const scratch = new Scratch({ files: { [local]: {}, [skill]: 'Text', [LOG]: logLine() } });
      for (const path of [local, skill, '.claude/skills/a', '.claude/skills', '.claude'])
        utimesSync(scratch.path(path), 1, 1);
      assert.equal((await rowsOf(scratch))[0].untimed, false);
      change(scratch);
      assert.equal((await rowsOf(scratch))[0].untimed, true);
    }
  });

  it("leave the wait open where an agent's own hook may have run, without a row for it", async () => {
    const agent =
      '---\nname: a\nhooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - { type: command, command: slow }\n---\n';
    const scratch = new Scratch({ files: { '.claude/agents/a.md': agent } });
    for (const [at, tool] of ['Bash', 'Read'].entries())
      append(scratch, LOG, logLine({ event: 'PreToolUse', tool, time: later() + at * 5000 }));
    assert.deepEqual(
      (await rowsOf(scratch)).map(({ runs, untimed }) => [runs.length, untimed]),
      [
        [1, true],
        [1, false],
      ],
    );
  });

  it('are expected without a review where Codex ran another hook that has none', async () => {
    const scratch = new Scratch({ files: { '~/.codex/hooks.json': oneHook('slow', 'Stop') } });
    await install(scratch, { host: 'codex', scope: 'user' });
    append(scratch, LOG, logLine({ host: 'codex', scope: 'user', time: later() }));
    const [{ runs, untimed }] = await rowsOf(scratch);
    assert.deepEqual([runs.map(({ name }) => name), untimed], [['Hookwright', 'slow'], true]);
  });
});

describe("a turn's length and wait", () => {
  it('leave out what follows its Stop, such as a resumed session', async () => {
    const scratch = new Scratch();
    const events = { UserPromptSubmit: 0, Stop: 2000, SessionEnd: 30_000, SessionStart: 80_000 };
    for (const [event, at] of Object.entries(events)) append(scratch, LOG, logLine({ event, time: START + at }));
    const { sessions } = timelineView({ kind: 'all', text: '', open: {}, more: {} }, await recordsOf(scratch));
    const [{ ms, waitedMs, events: count }] = sessions.items[0].content!.items;
    assert.deepEqual([ms, waitedMs, count], [2040, 80, 4]);
  });

  it('are a lower bound while a hook waits on an event that nothing records', async () => {
    const isUntimed = async (event: string) => {
      const scratch = new Scratch({ files: { '.gemini/settings.json': oneHook('slow', event) } });
      append(scratch, LOG, logLine({ host: 'gemini', event: 'BeforeAgent', time: later() }));
      const { sessions } = timelineView({ kind: 'all', text: '', open: {}, more: {} }, await recordsOf(scratch));
      return sessions.items[0].content!.items[0].untimed;
    };
    assert.deepEqual([await isUntimed('BeforeModel'), await isUntimed('SessionEnd')], [true, false]);
  });
});
