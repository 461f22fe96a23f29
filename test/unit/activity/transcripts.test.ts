import assert from 'node:assert/strict';
import spawn from 'cross-spawn';
import { join } from 'node:path';
import { utimesSync } from 'node:fs';
import { claudeRecords } from '../../../hosts/claude/records';
import { History } from '../../../src/activity/history';
import { lifecycleView } from '../../../src/activity/views/lifecycle';
import { timelineView } from '../../../src/activity/views/timeline';
import { built } from '../../support/built';
import { eventually } from '../../support/eventually';
import { install } from '../../support/installer';
import { append, LOG, logLine, recordsOf, START, traceLine, tracePath } from '../../support/records';
import { runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';

const transcriptOf = ({ places }: Scratch, session = 's') =>
  join(claudeRecords.transcriptFolder(places), `${session}.jsonl`);
const row = (type: string, at: number, content: unknown) =>
  `${JSON.stringify({ type, timestamp: new Date(START + at).toISOString(), message: { content } })}\n`;
const call = (id: string, at: number, name: string, input: object) =>
  row('assistant', at, [{ type: 'tool_use', id, name, input }]);
const result = (id: string, at: number, content = '') =>
  row('user', at, [{ type: 'tool_result', tool_use_id: id, content }]);
const turnInLog = (scratch: Scratch, session = 's', at = 0, transcript = transcriptOf(scratch, session)) =>
  logLine({ session, event: 'UserPromptSubmit', time: START + at, transcript }) +
  logLine({ session, time: START + at + 900, transcript });
const shown = ({ sessions }) =>
  sessions.flatMap(({ id, firings }) =>
    firings.map(({ event, subject, summary }) => [id, event, subject, summary].filter(Boolean).join(' ')),
  );

describe('tool calls from a transcript', () => {
  it('show as they start, with secrets masked, and go again if the host refuses them as invalid', async () => {
    const scratch = new Scratch();
    const history = new History(scratch.places);
    append(scratch, transcriptOf(scratch), call('a', 0, 'Bash', { command: 'login --password hunter2222\nmore' }));
    await history.refresh();
    assert.deepEqual(shown(history), ['s PreToolUse Bash login --password *** …']);
    append(scratch, transcriptOf(scratch), result('a', 5, '<tool_use_error>No'));
    assert.equal(await history.refresh(), true);
    assert.deepEqual(shown(history), []);
  });

  it('are found in a session older than the latest ten', async () => {
    const scratch = new Scratch();
    for (let age = 0; age < 12; age++) {
      const [session, at] = [`s${age}`, -age * 10_000];
      const file = transcriptOf(scratch, session);
      append(scratch, LOG, turnInLog(scratch, session, at));
      append(scratch, file, call(session, at + 100, 'Read', { file_path: scratch.path(`${session}.txt`) }));
      utimesSync(file, new Date(START + at), new Date(START + at));
    }
    assert.ok(!shown(await recordsOf(scratch)).includes('s11 PreToolUse Read s11.txt'));
    assert.match((await runCli(scratch, ['log', 's11.txt'])).stdout, /s11 +PreToolUse Read s11\.txt/);
  });

  it('are printed once by log --follow', async () => {
    const scratch = new Scratch();
    const at = Date.now() - START;
    append(scratch, transcriptOf(scratch), row('user', at, 'go'));
    const follower = spawn(process.execPath, [built('cli.cjs'), 'log', '--follow'], {
      cwd: scratch.project,
      env: scratch.env,
    });
    let printed = '';
    for (const stream of [follower.stdout!, follower.stderr!]) stream.on('data', (text) => (printed += text));
    try {
      await eventually(() => printed.includes('Following'));
      append(scratch, transcriptOf(scratch), call('a', at + 1, 'Read', { file_path: scratch.path('a.txt') }));
      await eventually(() => printed.includes('PreToolUse'));
      append(scratch, transcriptOf(scratch), result('a', at + 2));
      await eventually(() => printed.includes('PostToolUse'));
      assert.deepEqual(printed.match(/\w+ToolUse.*/g), ['PreToolUse Read a.txt', 'PostToolUse Read a.txt']);
    } finally {
      follower.kill();
    }
  });
});

describe('a transcript that cannot be read', () => {
  const scratch = new Scratch();
  before(() => install(scratch));
  const bash = (session: string) =>
    logLine({ session, event: 'PreToolUse', tool: 'Bash', toolUseId: 'b', time: START + 100 });
  const cases: [session: string, transcript: string | undefined, said: RegExp | undefined][] = [
    ['whole', row('user', 0, 'go') + call('b', 90, 'Bash', { command: 'ls' }), undefined],
    ['absent', undefined, /absent\.jsonl cannot be found/],
    ['foreign', '{"kind":"turn"}\n', /not in a form that this Hookwright knows/],
    ['other-calls', row('user', 0, 'go') + row('assistant', 90, [{ type: 'call' }]), /not in a form/],
    ['long', `${' '.repeat(33 * 1024 * 1024)}\n`, /only the last 32 MB/],
  ];
  for (const [session, transcript, said] of cases) {
    it(`is ${said ? 'named' : 'not suspected'} in both views: ${session}`, async () => {
      scratch.write({ [LOG]: turnInLog(scratch, session) + bash(session) });
      if (transcript) append(scratch, transcriptOf(scratch, session), transcript);
      const sources = await recordsOf(scratch);
      const [group] = timelineView({ session, kind: 'all', text: '', open: {}, more: {} }, sources).sessions.items;
      for (const { missingCalls } of [group, lifecycleView({ session }, sources, () => ({ findings: [] }))])
        assert.match(missingCalls?.cause ?? '', said ?? /^$/);
    });
  }

  it("is named when it lies outside the host's folder, but not while its first row may be on its way", async () => {
    const [prompt, stop] = turnInLog(scratch, 'away', 0, scratch.path('~/other/away.jsonl')).split(/(?<=\n)/);
    const cause = async () =>
      lifecycleView({ session: 'away' }, await recordsOf(scratch), () => ({ findings: [] })).missingCalls?.cause;
    scratch.write({ [LOG]: prompt });
    assert.equal(await cause(), undefined);
    append(scratch, LOG, stop);
    assert.match((await cause())!, /it is not in .*projects\.$/);
  });
});

describe('a trace that has left its first session', () => {
  const left = `${new Date(START).toISOString()} [DEBUG] Cleared all session hooks for session ${'a'.repeat(36)}\n`;
  const turn = traceLine('UserPromptSubmit', 'h', 5000, 5) + traceLine('Stop', 'h', 5900, 5);
  const traced = ({ sessions }) => sessions.filter((session) => session.traced).map(({ id }) => id);

  it('goes to the session that had its events, though another ran beside it', async () => {
    const scratch = new Scratch();
    const history = new History(scratch.places);
    append(scratch, tracePath(scratch), left + turn);
    await history.refresh();
    assert.deepEqual(history.sessions, []);
    append(scratch, LOG, turnInLog(scratch, 'beside', 5200) + turnInLog(scratch, 'next', 5000));
    await history.refresh();
    assert.deepEqual(traced(history), ['next']);
  });

  it('stays with that session when the host starts the file again', async () => {
    const scratch = new Scratch();
    append(scratch, `${tracePath(scratch)}.1`, left);
    append(scratch, tracePath(scratch), turn);
    append(scratch, LOG, turnInLog(scratch, 'next', 5000));
    assert.deepEqual(traced(await recordsOf(scratch)), ['next']);
  });
});
