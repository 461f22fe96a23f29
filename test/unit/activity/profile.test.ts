import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { eventRow } from '../../../src/activity/views/events';
import { profileView } from '../../../src/activity/views/profile';
import { built } from '../../support/built';
import { eventually } from '../../support/eventually';
import { install } from '../../support/installer';
import { append, LOG, logLine, recordsOf, START, traceLine, tracePath } from '../../support/records';
import { runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';

function projectWith(hooks: Record<string, string[]>, env = {}): Scratch {
  const groups = Object.entries(hooks).map(([event, commands]) => [
    event,
    [{ hooks: commands.map((command) => ({ type: 'command', command })) }],
  ]);
  return new Scratch({ env, files: { '.claude/settings.json': { hooks: Object.fromEntries(groups) } } });
}

function tracedProject(): Scratch {
  const scratch = projectWith({ PreToolUse: ['lint', 'audit'], Stop: ['suite'], SessionEnd: ['tidy'] });
  const lines = [600, 700, 800].flatMap((ms, call) => [
    traceLine('PreToolUse:Bash', 'audit', call * 5000, 400, call === 2 ? 1 : 0),
    traceLine('PreToolUse:Bash', 'lint', call * 5000, ms),
  ]);
  append(scratch, tracePath(scratch), lines.join('') + traceLine('Stop', 'suite', 20_000, 900));
  return scratch;
}

async function profileOf(scratch: Scratch) {
  const sources = await recordsOf(scratch);
  return profileView(sources.sessions, sources);
}

describe('profile', () => {
  it('expects a Codex hook to have run only once it is reviewed', async () => {
    const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'suite' }] }] };
    const scratch = new Scratch({ files: { '~/.codex/hooks.json': { hooks } } });
    append(scratch, LOG, logLine({ host: 'codex' }));
    const outcomes = async () => {
      const sources = await recordsOf(scratch);
      return eventRow(sources.sessions[0]!.firings[0]!, sources, () => false).runs.map(({ outcome }) => outcome);
    };
    assert.deepEqual(await outcomes(), ['ok']);
    const key = JSON.stringify(`${scratch.path('~/.codex/hooks.json')}:stop:0:0`);
    scratch.write({ '~/.codex/config.toml': `[hooks.state.${key}]\ntrusted_hash = "sha256:0"\n` });
    assert.deepEqual(await outcomes(), ['ok', 'expected']);
  });

  it('charges each wait to the slowest hook, and flags only those on tool calls', async () => {
    const { hooks, waitedMs } = await profileOf(tracedProject());
    assert.equal(waitedMs, 3000);
    assert.deepEqual(
      hooks.map(({ name, runs, failures, medianMs, p95Ms, share, slow }) => [
        name,
        runs,
        failures,
        medianMs,
        p95Ms,
        share,
        slow,
      ]),
      [
        ['lint', 3, 0, 700, 800, 0.7, true],
        ['suite', 1, 0, 900, 900, 0.3, false],
        ['audit', 3, 1, 400, 400, 0, false],
        ['tidy', 0, 0, undefined, undefined, 0, false],
      ],
    );
  });

  it("names the host that reads a hook from another's file", async () => {
    const scratch = projectWith({ Stop: ['suite'] });
    scratch.write({ '.github/hooks/own.json': { version: 1, hooks: {} } });
    append(scratch, LOG, logLine() + logLine({ host: 'copilot', session: 't' }));
    const own = (await profileOf(scratch)).hooks.filter(({ name }) => name === 'suite');
    assert.deepEqual(
      own.map(({ reader }) => reader),
      [undefined, 'GitHub Copilot'],
    );
  });

  it('lets our own hook warm up before calling it slow', async () => {
    const scratch = new Scratch();
    await install(scratch);
    const verdicts: boolean[] = [];
    for (let call = 0; call < 5; call++) {
      append(scratch, LOG, logLine({ event: 'PostToolUse', tool: 'Write', time: START + call * 5000, ms: 900 }));
      verdicts.push((await profileOf(scratch)).hooks[0].slow);
    }
    assert.deepEqual(verdicts, [false, false, false, false, true]);
  });

  it('marks a hook that nobody saw as expected, without a time', async () => {
    const scratch = projectWith({ Stop: ['quiet'] });
    append(scratch, LOG, logLine());
    const sources = await recordsOf(scratch);
    const { runs } = eventRow(sources.sessions[0].firings[0], sources, () => false);
    assert.deepEqual(
      runs.map(({ name, outcome, ms }) => [name, outcome, ms]),
      [
        ['Hookwright', 'ok', 40],
        ['quiet', 'expected', undefined],
      ],
    );
  });
});

describe('hookwright log', () => {
  it('names Copilot, and shows the runtime once though two files register it', async () => {
    const scratch = new Scratch({ git: true, files: { '.github/hooks/own.json': { version: 1, hooks: {} } } });
    await runCli(scratch, ['install', '--host', 'all', '--runtime', 'shared']);
    append(scratch, LOG, logLine({ host: 'copilot' }));
    assert.match((await runCli(scratch, ['log'])).stdout, / Stop \(GitHub Copilot\)\n +Hookwright +40 ms +ok\n$/);
    assert.match((await runCli(scratch, ['list'])).stdout, /^ {2}GitHub Copilot, from Claude Code's file /m);
  });

  it('prints the profile, and events of one kind', async () => {
    const scratch = tracedProject();
    const stats = await runCli(scratch, ['log', '--stats']);
    assert.match(stats.stdout, /^lint +PreToolUse +3 +0 +700 ms +800 ms +70% .* SLOW$/m);
    const { json } = await runCli(scratch, ['log', '--only', 'failures', '--format', 'json']);
    assert.deepEqual(
      json.events.map(({ time }) => time),
      [START + 10_000],
    );
  });

  it('prints neither secrets nor escape sequences', async () => {
    const secret = 'correct-horse-battery';
    const scratch = projectWith({}, { API_TOKEN: secret });
    append(scratch, tracePath(scratch), traceLine('Stop', `post ${secret}`, 0, 5));
    append(scratch, LOG, logLine({ event: 'PreToolUse', summary: '\u001b[2Jwipe' }));
    const { stdout } = await runCli(scratch, ['log']);
    assert.match(stdout, /post.*wipe|wipe.*post/s);
    assert.ok(!stdout.includes(secret) && !stdout.includes('\u001b'), stdout);
  });

  it('follows, and prints each run once', async () => {
    const scratch = new Scratch({ files: { [LOG]: logLine({ event: 'SessionStart', time: Date.now() }) } });
    const args = [built('cli.cjs'), 'log', '--follow', '--format', 'json'];
    const child = spawn(process.execPath, args, { cwd: scratch.project, env: scratch.env });
    let output = '';
    child.stdout.on('data', (chunk) => (output += chunk));
    const printed = () =>
      output
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).event);
    try {
      await eventually(() => assert.deepEqual(printed(), ['SessionStart']));
      append(scratch, LOG, logLine({ time: Date.now() }));
      await eventually(() => assert.deepEqual(printed(), ['SessionStart', 'Stop']));
    } finally {
      child.kill();
    }
  });
});
