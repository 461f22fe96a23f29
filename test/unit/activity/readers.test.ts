import fc from 'fast-check';
import assert from 'node:assert/strict';
import { Attribution } from '../../../src/activity/attribution';
import { Profiler } from '../../../src/activity/profile';
import { readLogLine } from '../../../src/activity/records/runtime-log';
import { traceReader } from '../../../hosts/claude/trace';
import { transcriptReader as readerWith } from '../../../hosts/claude/transcript';
import { sessionOf } from '../../../src/activity/session';
import { eventLines, profileTable } from '../../../src/activity/terminal-text';
import { eventRow } from '../../../src/activity/views/events';
import { lifecycleView } from '../../../src/activity/views/lifecycle';
import { timelineView } from '../../../src/activity/views/timeline';
import { loadInventory } from '../../../src/manifests/inventory';
import { readFixture } from '../../support/fixtures';
import { logLine, START, traceLine } from '../../support/records';
import { Scratch } from '../../support/scratch';

const transcriptReader = (session: string) => readerWith(session, ({ tool }) => tool?.command);
const TRANSCRIPT = readFixture('payloads/claude/transcript-hook-records.jsonl').trim().split('\n');
const STAMP = new Date(START).toISOString();
const debugLine = (message) => `${STAMP} [DEBUG] ${message}`;
const TRACE = [
  traceLine('PreToolUse:Bash', 'test [a] b', 0, 712),
  traceLine('PostToolUse:Bash', 'crash', 800, 5, 1),
  debugLine(JSON.stringify('Hook PostToolUse:Bash (PostToolUse) error:\nbad config')),
  debugLine('Hooks: Stop [hang] timed out (1000ms)'),
  debugLine('Hooks: PreToolUse:Read [index] moved to the background (3ms)'),
];
const runsIn = (lines, read) =>
  lines.flatMap(read).flatMap(({ event, run }) => (run ? [[event, run.label, run.outcome, run.ms]] : []));

describe('readers of records', () => {
  it('takes no built-in command for a prompt', () => {
    const prompts = (content: string) =>
      transcriptReader('s')(JSON.stringify({ type: 'user', timestamp: STAMP, message: { content } })).filter(
        ({ event }) => event === 'UserPromptSubmit',
      ).length;
    assert.equal(prompts('<command-name>/clear</command-name>\n<command-message>clear</command-message>'), 0);
    assert.equal(prompts('<command-message>mine</command-message>\n<command-name>/mine</command-name>'), 1);
  });

  it('reads the hook rows of a real transcript, and times none that the host did not', () => {
    assert.deepEqual(runsIn(TRANSCRIPT, transcriptReader('s')), [
      ['SessionStart', 'sh .claude/hooks/start.sh', 'context', 9],
      ['PreToolUse', 'sh .claude/hooks/note.sh', 'context', 29],
      ['PreToolUse', 'sh .claude/hooks/nudge.sh', 'ok', 30],
      ['PreToolUse', 'sh .claude/hooks/crash.sh', 'failed', 31],
      ['PreToolUse', 'sh .claude/hooks/slow.sh', 'timed-out', 1015],
      ['PostToolUse', 'sh .claude/hooks/lint.sh', 'blocked', undefined],
      ['Stop', 'sh .claude/hooks/silent.sh', 'ok', 5],
    ]);
  });

  it('reads a trace, with the output that follows a run', () => {
    assert.deepEqual(runsIn(TRACE, traceReader('s')), [
      ['PreToolUse', 'test [a] b', 'ok', 712],
      ['PostToolUse', 'crash', 'failed', 5],
      ['Stop', 'hang', 'timed-out', 1000],
      ['PreToolUse', 'index', 'background', undefined],
    ]);
    assert.equal(TRACE.flatMap(traceReader('s'))[1].run!.stderr, 'bad config');
  });

  it('gives a recorded answer the meaning that run gives it', () => {
    const halt = '{"continue":false}';
    const permission = (permissionDecision: string, more = {}) =>
      JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, ...more } });
    for (const [name, exitCode, stdout, stderr, expected] of [
      ['Stop', 0, halt, '', 'stopped'],
      ['Stop', 0, '{"continue":false,"decision":"block","reason":"r"}', '', 'stopped'],
      ['Stop', 1, '{"decision":"block","reason":"r"}', '', 'blocked'],
      ['Stop', 2, '', 'x: No such file or directory', 'failed'],
      ['Stop', 2, 'out', 'x: No such file or directory', 'blocked'],
      ['PreToolUse:Bash', 0, halt, '', 'stopped'],
      ['PreToolUse:Bash', 0, permission('defer'), '', 'blocked'],
      ['PreToolUse:Edit', 0, permission('allow', { updatedInput: {} }), '', 'blocked'],
      ['UserPromptSubmit', 0, halt, '', 'blocked'],
      ['SessionStart:startup', 0, halt, '', 'ok'],
      ['SessionStart:startup', 0, '{"decision":"block"}', '', 'ok'],
      ['SessionStart:startup', 2, '', 'No', 'failed'],
    ] as const) {
      const output = exitCode
        ? `error: status code ${exitCode}${stdout && `\nstdout:\n${stdout}`}${stderr && `\nstderr:\n${stderr}`}`
        : `success:\n${stdout}`;
      const trace = [traceLine(name, 'h', 0, 5, exitCode), debugLine(JSON.stringify(`Hook ${name} (Event) ${output}`))];
      assert.equal(runsIn(trace, traceReader('s'))[0][2], expected, `trace: ${name} ${output}`);
      if (exitCode !== 0) continue;
      const attachment = { type: 'hook_success', hookName: name, stdout, exitCode };
      const row = JSON.stringify({ type: 'attachment', timestamp: STAMP, attachment });
      assert.equal(runsIn([row], transcriptReader('s'))[0][2], expected, `transcript: ${name} ${output}`);
    }
  });

  it("gives one of the runtime's decisions the meaning that it had on its host", () => {
    const outcome = (host: string, event: string, decision: string) =>
      readLogLine(logLine({ host, event, decisions: [{ decision }] }))[0].run!.outcome;
    assert.equal(outcome('claude', 'PreToolUse', 'ask'), 'asked');
    assert.equal(outcome('codex', 'PreToolUse', 'ask'), 'blocked');
    assert.equal(outcome('codex', 'PostToolUse', 'block'), 'context');
    assert.equal(outcome('claude', 'Stop', 'context'), 'blocked');
  });

  it("takes a log line's weightiest decision, and passes over a later format", () => {
    const decisions = [
      { feature: 'context', decision: 'context' },
      { feature: 'guard', decision: 'deny', rule: 'force-push' },
    ];
    const run = readLogLine(logLine({ event: 'PreToolUse', decisions }))[0].run!;
    assert.deepEqual([run.outcome, run.decisions], ['blocked', 'context: context\nguard: deny · force-push']);
    assert.deepEqual(readLogLine(logLine({ version: 2 })), []);
  });
});

describe('damaged records', () => {
  const oddValue = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(-1, 1e308, 8e15, '__proto__', 'constructor'),
  );
  const slotsIn = (value) =>
    typeof value === 'object' && value
      ? Object.keys(value).flatMap((key) => [[value, key], ...slotsIn(value[key])])
      : [];
  const withOddField = (lines) =>
    fc.tuple(fc.constantFrom<string>(...lines), fc.nat(), oddValue).map(([line, pick, value]) => {
      const row = JSON.parse(line);
      const slots = slotsIn(row);
      const [owner, key] = slots[pick % slots.length];
      owner[key] = value;
      return JSON.stringify(row);
    });
  const spliced = (lines) =>
    fc
      .tuple(fc.constantFrom<string>(...lines), fc.nat(120), fc.nat(8), fc.string({ unit: 'binary', maxLength: 6 }))
      .map(([line, at, cut, text]) => line.slice(0, at) + text + line.slice(at + cut));
  const LOG_LINES = [
    logLine(),
    logLine({ event: 'PreToolUse', tool: 'Bash', toolUseId: 't', decisions: [{ decision: 'ask' }] }),
  ];
  const some = (...kinds) => fc.array(fc.oneof(...kinds), { maxLength: 12 });

  it('never break a view or give it an impossible figure', () => {
    const log = some(withOddField(LOG_LINES), spliced(LOG_LINES));
    const transcript = some(withOddField(TRANSCRIPT), spliced(TRANSCRIPT));
    const trace = some(fc.constantFrom(...TRACE), spliced(TRACE));
    const inventory = loadInventory(new Scratch().places);
    const property = fc.property(log, transcript, trace, (...files) => {
      const readers = [readLogLine, transcriptReader('s'), traceReader('s')];
      const session = sessionOf(
        files.flatMap((lines, index) => lines.flatMap((line) => readers[index](line as string))),
      );
      fc.pre(session !== undefined);
      const sources = {
        sessions: [session],
        problems: [],
        profiler: new Profiler(new Attribution(inventory)),
        env: {},
      };
      const timeline = timelineView({ kind: 'all', text: '', open: {}, more: {} }, sources);
      const rows = session.firings.map((firing) => eventRow(firing, sources, () => true));
      JSON.stringify([timeline, rows, lifecycleView({}, sources, () => ({ findings: [] }))], (key, value) => {
        if (typeof value === 'number') assert.ok(Number.isFinite(value) && (value >= 0 || !/ms$/i.test(key)), key);
        return value;
      });
      assert.doesNotMatch([profileTable(timeline.profile), ...rows.map(eventLines)].join('\n'), /NaN|Infinity/);
    });
    fc.assert(property, { seed: 5, numRuns: 200 });
  });
});
