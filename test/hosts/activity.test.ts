import assert from 'node:assert/strict';
import { prepareTrace } from '../../src/activity/traced-session';
import { profileView } from '../../src/activity/views/profile';
import { runClaude } from '../support/claude';
import { install } from '../support/installer';
import { recordsOf } from '../support/records';
import { Scratch } from '../support/scratch';

const EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'SubagentStart',
  'SubagentStop',
  'Stop',
];
const bash = (command) => ({ tool: 'Bash', input: { command } });
const hooks = (...commands) => [{ hooks: commands.map((command) => ({ type: 'command', command })) }];

describe('the history of a traced session of Claude Code', () => {
  it('counts each event as often as its hook really ran, though the log, transcript and trace all tell of it', async () => {
    const counters = Object.fromEntries(EVENTS.map((event) => [event, hooks(`echo >> ${event}.count`)]));
    counters.Stop.push(...hooks('mkdir once 2>/dev/null || exit 0; echo Go on >&2; exit 2'));
    const scratch = new Scratch({ files: { 'a.txt': 'a', '.claude/settings.json': { hooks: counters } } });
    await install(scratch);
    const read = { tool: 'Read', input: { file_path: scratch.path('a.txt') } };
    const agent = { tool: 'Agent', input: { description: 'Look', prompt: 'LOOK', run_in_background: false } };
    await runClaude(scratch, {
      args: prepareTrace(scratch.places, 'claude'),
      steps: ['first', 'second'],
      turns: [
        { tools: [read, read, bash('echo a')] },
        bash('false'),
        agent,
        { text: 'Done.' },
        { text: 'Really.' },
        { text: 'Yes.' },
      ],
      threads: { LOOK: [bash('echo b'), { text: 'Seen.' }] },
    });

    const sources = await recordsOf(scratch);
    assert.equal(sources.sessions.length, 1);
    const [{ firings }] = sources.sessions;
    const profile = profileView(sources.sessions, sources).hooks;
    const perEvent = (count) => Object.fromEntries(EVENTS.map((event) => [event, count(event)]));
    const real = perEvent((event) => scratch.read(`${event}.count`).length);
    assert.deepEqual(
      perEvent((event) => firings.filter((firing) => firing.event === event).length),
      real,
    );
    assert.deepEqual(
      perEvent((event) => profile.find(({ command }) => command.endsWith(` ${event}.count`))!.runs),
      real,
    );
    assert.equal(firings.at(-1)!.turn, 2);
    assert.deepEqual(
      profile.filter(({ failures, hookId }) => failures > 0 || !hookId),
      [],
    );
  });
});
