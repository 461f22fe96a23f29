import assert from 'node:assert/strict';
import { eventRow } from '../../../src/activity/views/events';
import { append, LOG, logLine, recordsOf } from '../../support/records';
import { Scratch } from '../../support/scratch';

/** Whether Copilot's one hook is expected at an event that the runtime logged. */
async function isExpected(event: string, matcher: string, logged: object): Promise<boolean> {
  const hooks = { [event]: [{ type: 'command', bash: 'sleep 1', powershell: 'sleep 1', matcher }] };
  const scratch = new Scratch({ files: { '.github/hooks/mine.json': { version: 1, hooks } } });
  append(scratch, LOG, logLine({ host: 'copilot', time: Date.now() + 60_000, ...logged }));
  const sources = await recordsOf(scratch);
  const { runs, untimed } = eventRow(sources.sessions[0]!.firings[0]!, sources, () => false);
  assert.equal(untimed, runs[1]?.words === 'expected');
  return untimed;
}

describe("a matcher under either of Copilot's spellings of an event", () => {
  const cases: [event: string, matcher: string, tool: string, expected: boolean][] = [
    ['preToolUse', 'bash', 'Bash', true],
    ['preToolUse', 'bash', 'Write', false],
    ['preToolUse', 'Bash', 'Bash', false],
    ['preToolUse', 'apply_.*', 'Edit', true],
    ['preToolUse', 'github-.*', 'github-get_issue', true],
    ['postToolUse', 'bash|create', 'Bash', true],
    ['postToolUse', 'bash|create', 'Write', true],
    ['postToolUse', 'bash|create', 'Read', false],
    ['permissionRequest', 'view', 'Read', true],
    ['PostToolUse', 'Bash', 'Bash', true],
    ['PostToolUse', 'create', 'Write', true],
  ];
  for (const [event, matcher, tool, expected] of cases) {
    it(`${expected ? 'expects' : 'does not expect'} ${event} with ${matcher} on ${tool}`, async () => {
      const logged = { event: event.charAt(0).toUpperCase() + event.slice(1), tool };
      assert.equal(await isExpected(event, matcher, logged), expected);
    });
  }

  it("does not take an agent's name for a tool's", async () => {
    assert.ok(await isExpected('subagentStart', 'edit', { event: 'SubagentStart', agentType: 'edit' }));
  });
});
