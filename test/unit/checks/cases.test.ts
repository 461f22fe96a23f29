import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { playCase, type CheckCase } from '../../support/check-cases';
import { Agent, configureChecks, openFindings, reported, USER_CONFIG } from '../../support/checks';
import { eventually } from '../../support/eventually';
import { ROOT } from '../../support/paths';
import { Scratch } from '../../support/scratch';

const CASES: CheckCase[] = JSON.parse(readFileSync(join(ROOT, 'test/fixtures/check-cases.json'), 'utf8'));

async function hangOnce() {
  const scratch = new Scratch({ files: { 'a.txt': 'BAD old\n' } });
  const script = 'test -e "$HOME/again" || { touch "$HOME/again"; sleep 600; }; grep -n BAD "$1"; true';
  const command = ['sh', '-c', script, 'sh', '{file}'];
  const commands = [{ name: 'once', command, files: ['*.txt'], pattern: '^(?<line>\\d+):(?<message>.*)' }];
  configureChecks(scratch, { commands, budgetMs: 10_000 });
  const agent = new Agent(scratch);
  try {
    await agent.prompt();
    await agent.write('a.txt', 'BAD old\nBAD new\n');
    assert.match(JSON.stringify(await agent.send('claude/Stop')), /skipped once: it did not answer/);
    await eventually(() => assert.equal(openFindings(scratch).length, 1), 120_000);
    assert.deepEqual(reported(await agent.prompt()), ['a.txt:2:1 BAD']);
  } finally {
    scratch.remove();
  }
}

describe('cases on which the checks once went wrong', function () {
  this.timeout(180_000);
  // It waits half a minute for a checker that hangs, so it plays beside the others.
  const slow = CASES.find(({ id }) => id === 'stop-timeout-stale-finding')!;
  // The edit must give up first, and leave the hang to Stop.
  const files = { ...slow.files, [USER_CONFIG]: { features: { checks: { budgetMs: 10_000 } } } };
  let playing: Promise<void>;
  before(
    () => void (playing = playCase({ ...slow, files, expect: { ...slow.expect, told: ['skipped'] } })).catch(() => {}),
  );

  // The same, and then its pause of another half minute.
  let catchingUp: Promise<void>;
  before(() => void (catchingUp = hangOnce()).catch(() => {}));

  for (const item of CASES.filter((one) => one !== slow)) it(item.id, () => playCase(item));
  it(slow.id, () => playing);
  it('checks an edit on which a checker hung once its pause is over', () => catchingUp);
});
