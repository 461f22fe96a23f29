import assert from 'node:assert/strict';
import type { Firing } from '../../../src/activity/session';
import { recordedExample } from '../../../src/debug/examples';
import { explain } from '../../../src/debug/explain';
import { occurrenceOf } from '../../../src/debug/occurrence';
import { loadInventory } from '../../../src/manifests/inventory';
import { runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';
import { group } from './project';

describe('explaining an event that is recorded only in part', () => {
  const conditions = ['Bash(touch *)', 'Edit(*.py)'].map((rule) => ({ command: `echo '${rule}'`, if: rule }));
  const hooks = { PreToolUse: [group(undefined, ...conditions)] };
  const scratch = new Scratch({ files: { '.claude/settings.json': { hooks } } });

  async function answerTo(known: Partial<Firing>) {
    const firing = { host: 'claude', session: 'gone', event: 'PreToolUse', subject: 'Bash', callId: 'a', ...known };
    const { payload, origin } = await recordedExample(firing as Firing, scratch.places);
    const inventory = loadInventory(scratch.places);
    const { hooks: answers, notes } = explain({ ...occurrenceOf(payload, '', inventory), origin }, inventory);
    return { note: notes[0], fires: answers.map(({ fires, certain }) => (certain ? fires : 'maybe')) };
  }

  it("uses the log's summary, and says so", async () => {
    const { note, fires } = await answerTo({ summary: 'touch c.txt' });
    assert.match(note, /rebuilt from the log's summary, “touch c\.txt”/);
    assert.deepEqual(fires, [true, false]);
  });

  it("never judges a condition by a sample's input", async () => {
    const { note, fires } = await answerTo({});
    assert.match(note, /not recorded, so a sample stands in for it: “git status”/);
    assert.deepEqual(fires, ['maybe', false]);
  });

  it('names the sample in a terminal too, unless the input is given', async () => {
    const said = async (...more: string[]) =>
      (await runCli(scratch, ['explain', '--event', 'PreToolUse', ...more])).stdout;
    assert.match(await said(), /made-up sample call: “git status”/);
    assert.doesNotMatch(await said('--input', '{"command": "touch a"}'), /sample/);
  });
});
