import assert from 'node:assert/strict';
import { mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { History } from '../../../src/activity/history';
import { LiveHistory } from '../../../src/activity/live-history';
import { eventually } from '../../support/eventually';
import { readFixture } from '../../support/fixtures';
import { append, LOG, logLine, recordsOf, START } from '../../support/records';
import { Scratch } from '../../support/scratch';

const eventsOf = ({ sessions }) => sessions.flatMap(({ firings }) => firings.map(({ event }) => event));

describe('history', () => {
  it('reads each line once: in halves, across a rotation, and until the log is deleted', async () => {
    const scratch = new Scratch();
    const history = new History(scratch.places);
    const line = logLine({ event: 'SessionStart' });
    append(scratch, LOG, line.slice(0, 30));
    assert.equal(await history.refresh(), false);
    append(scratch, LOG, line.slice(30));
    assert.equal(await history.refresh(), true);

    renameSync(scratch.path(LOG), scratch.path('.claude/state/log/events-1-1.jsonl'));
    append(scratch, LOG, `not JSON\n${logLine({ time: START + 1000 })}`);
    await history.refresh();
    assert.deepEqual(eventsOf(history), ['SessionStart', 'Stop']);
    assert.equal(await history.refresh(), false);

    rmSync(scratch.path('.claude'), { recursive: true });
    await history.refresh();
    assert.deepEqual(history.sessions, []);
  });

  it('reads a log with a byte order mark and CRLF', async () => {
    const scratch = new Scratch({ files: { [LOG]: `\uFEFF${logLine().replace('\n', '\r\n')}` } });
    assert.deepEqual(eventsOf(await recordsOf(scratch)), ['Stop']);
  });

  it('counts only typed prompts as turns', async () => {
    const prompts = [false, true, false].map((continues, index) =>
      logLine({ event: 'UserPromptSubmit', continues, time: START + index * 1000 }),
    );
    const { sessions } = await recordsOf(new Scratch({ files: { [LOG]: prompts.join('') } }));
    assert.deepEqual(
      sessions[0].firings.map(({ turn }) => turn),
      [1, 1, 2],
    );
  });

  it('shows the latest log file first, and then all of them', async () => {
    const earlier = logLine({ event: 'SessionStart', time: START - 1000 });
    const scratch = new Scratch({ files: { '.claude/state/log/events-1-1.jsonl': earlier, [LOG]: logLine() } });
    const history = new LiveHistory(scratch.places, () => {});
    try {
      await history.loaded;
      assert.deepEqual([history.partial, eventsOf(history)], [true, ['Stop']]);
      await history.catchUp();
      assert.deepEqual([history.partial, eventsOf(history)], [false, ['SessionStart', 'Stop']]);
    } finally {
      history.dispose();
    }
  });

  it('follows a log that does not exist yet', async () => {
    const scratch = new Scratch();
    let seen: string[] = [];
    const history = new LiveHistory(scratch.places, () => (seen = eventsOf(history)));
    try {
      await history.loaded;
      append(scratch, LOG, logLine());
      await eventually(() => assert.deepEqual(seen, ['Stop']));
    } finally {
      history.dispose();
    }
  });
});

describe('a log that a repository supplies', () => {
  const transcript = readFixture('payloads/claude/transcript-hook-records.jsonl');
  for (const [file, isRead] of [
    ['~/.claude/projects/subfolder/s.jsonl', true],
    ['~/.claude/projects/subfolder/other.jsonl', false],
    ['~/.claude/projects/../s.jsonl', false],
    ['~/private/s.jsonl', false],
    ['projects/any/s.jsonl', false],
  ] as const) {
    it(`${isRead ? 'may' : 'may not'} name ${file} as its transcript`, async () => {
      const scratch = new Scratch({ files: { [file]: transcript } });
      append(scratch, LOG, logLine({ transcript: scratch.path(file) }));
      assert.equal(eventsOf(await recordsOf(scratch)).includes('SessionStart'), isRead);
    });
  }

  for (const [link, target] of [
    [LOG, '~/elsewhere/events.jsonl'],
    ['.claude/state/log', '~/elsewhere'],
  ]) {
    it(`is not read through a link at ${link}`, async () => {
      const scratch = new Scratch({ files: { '~/elsewhere/events.jsonl': logLine() } });
      mkdirSync(scratch.path(`${link}/..`), { recursive: true });
      symlinkSync(scratch.path(target), scratch.path(link));
      assert.deepEqual((await recordsOf(scratch)).sessions, []);
    });
  }
});
