import assert from 'node:assert/strict';
import { readdirSync, renameSync, truncateSync, utimesSync } from 'node:fs';
import { History } from '../../../src/activity/history';
import { traceFolder } from '../../../hosts/claude/records';
import { MAX_TRACE_BYTES, prepareTrace } from '../../../src/activity/traced-session';
import { append, traceLine, tracePath } from '../../support/records';
import { Scratch } from '../../support/scratch';

function writeTrace(scratch: Scratch, file: string, changedAt: number, bytes = 1): void {
  append(scratch, file, '');
  truncateSync(file, bytes);
  utimesSync(file, changedAt, changedAt);
}

describe('traces', () => {
  it('keeps the runs from before the host rotated its debug file', async () => {
    const scratch = new Scratch();
    const history = new History(scratch.places);
    append(scratch, tracePath(scratch), traceLine('SessionStart', 'a', 0, 5));
    await history.refresh();
    renameSync(tracePath(scratch), `${tracePath(scratch)}.1`);
    append(scratch, tracePath(scratch), traceLine('Stop', 'b', 1000, 5));
    await history.refresh();
    assert.deepEqual(
      history.sessions.map(({ firings }) => firings.map(({ event }) => event)),
      [['SessionStart', 'Stop']],
    );
  });

  it("makes room for a project's tenth session, rotated files included", () => {
    const scratch = new Scratch();
    const names = Array.from({ length: 10 }, (_, session) => [`${session}.log`, `${session}.log.1`]);
    for (const [index, name] of names.flat().entries())
      writeTrace(scratch, `${traceFolder(scratch.places)}/${name}`, 1000 + index);
    prepareTrace(scratch.places, 'claude');
    assert.deepEqual(readdirSync(traceFolder(scratch.places)).sort(), names.slice(1).flat());
  });

  it('removes the oldest of all projects beyond the size cap', () => {
    const scratch = new Scratch();
    const other = `${traceFolder(scratch.places)}-other`;
    const files = [`${other}/old.log`, tracePath(scratch), `${other}/new.log`];
    for (const [index, file] of files.entries()) writeTrace(scratch, file, 1000 + index, MAX_TRACE_BYTES / 2);
    append(scratch, `${other}/../.DS_Store`, '');
    prepareTrace(scratch.places, 'claude');
    assert.deepEqual(
      files.map((file) => scratch.exists(file)),
      [false, true, true],
    );
  });
});
