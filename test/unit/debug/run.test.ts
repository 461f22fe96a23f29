import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { HOST_IDS } from '../../../contract/places';
import { interpretAnswer } from '../../../hosts/answer/interpret';
import { runHooks } from '../../../src/debug/run/run';
import { hosts } from '../../../hosts/hosts';
import { eventually } from '../../support/eventually';
import { jsonFixture, payload } from '../../support/fixtures';
import { serveOnLoopback } from '../../support/loopback';
import { runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';
import { explained, group, ran } from './project';

const reported = (id: string) =>
  new Scratch({ files: jsonFixture('reports.json').find((report) => report.id === id).files });
const guarded = (...handlers: (string | object)[]) =>
  new Scratch({ files: { '.claude/settings.json': { hooks: { PreToolUse: [group('Bash', ...handlers)] } } } });

describe('run', () => {
  it('explains an answer that lacks its event name', async () => {
    const scratch = reported('output-missing-event-name');
    const input = JSON.stringify(payload(scratch, 'claude/PreToolUse.Write'));
    const { json } = await runCli(scratch, ['run', '--payload', '-', '--format', 'json'], { input });
    assert.equal(json.outcome, 'proceed');
    assert.equal(json.hooks[0].exitCode, 0);
    assert.equal(typeof json.hooks[0].ms, 'number');
    assert.match(json.hooks[0].notes.join('\n'), /^Not blocked[^]*lacks "hookEventName": "PreToolUse"/);
  });

  it("explains a profile's greeting before the JSON", async () => {
    const { outcome, hooks } = await ran(reported('profile-noise-before-json'));
    const { summary, notes } = hooks[0]!.result!.verdict;
    assert.equal(outcome, 'proceed');
    assert.equal(summary, 'Ignored: text comes before the JSON');
    assert.match(notes[0]!, /no effect.*"Good morning".*shell profile/);
  });

  it('explains exit 127 as node missing from PATH', async () => {
    const scratch = reported('node-not-on-path');
    const env = { ...scratch.env, PATH: scratch.managed };
    const { answer, verdict } = (await runHooks(explained(scratch, 'claude/SessionStart'), { env })).hooks[0]!.result!;
    assert.equal(answer.exitCode, 127);
    assert.match(verdict.notes[0]!, /node is not on the hook's PATH.*version manager.*desktop/);
    assert.doesNotMatch(verdict.notes.join(), /brief\.js/);
  });

  it('names why a script did not start', async () => {
    const scratch = guarded('./crlf.sh', './crlf-env.sh', './plain.sh', 'sh gone.sh', { command: '~/x', args: [] });
    scratch.write({ 'crlf.sh': '#!/bin/sh\r\n', 'crlf-env.sh': '#!/usr/bin/env sh\r\n', 'plain.sh': 'true' });
    const causes = (await ran(scratch)).hooks.map(({ result }) => result!.verdict.notes[0]!);
    [/CRLF/, /CRLF/, /not executable/, /gone\.sh/, /no shell splits or expands/].forEach((cause, index) =>
      assert.match(causes[index]!, cause),
    );
  });

  it("uses the host's environment, folder and placeholders", async () => {
    const scratch = guarded('echo "$CLAUDE_PROJECT_DIR|$PWD|$TEAM|$CLAUDECODE"; cat', {
      command: 'echo',
      args: ['${CLAUDE_PROJECT_DIR}', '$HOME'],
    });
    scratch.write({
      '~/.claude/settings.json': { env: { TEAM: 'user' } },
      '.claude/settings.local.json': { env: { TEAM: 'local' } },
      'sub/keep': '',
    });
    const { hooks, occurrence } = await ran(scratch, undefined, { cwd: scratch.path('sub') });
    assert.deepEqual(
      hooks.map(({ result }) => result!.answer.stdout),
      [
        `${scratch.project}|${scratch.path('sub')}|local|1\n${JSON.stringify(occurrence.payload)}\n`,
        `${scratch.project} $HOME\n`,
      ],
    );
  });

  it('runs hooks in parallel, and only describes those that need a host', async () => {
    const meet = (mine, theirs) => ({
      command: `touch ${mine}; until [ -f ${theirs} ]; do sleep 0.02; done; exit 2`,
      timeout: 30,
    });
    const { outcome, hooks } = await ran(guarded(meet('a', 'b'), meet('b', 'a'), { type: 'prompt', prompt: 'Safe?' }));
    assert.equal(outcome, 'blocked');
    assert.deepEqual(
      hooks.map(({ result }) => result?.answer.exitCode),
      [2, 2, undefined],
    );
    assert.match(hooks[2]!.description!, /Not run.*model/);
  });

  it('ends a hook and its children on cancellation, and survives floods and orphans', async () => {
    const scratch = guarded('sleep 100 & echo $! > child; wait');
    const controller = new AbortController();
    const running = runHooks(explained(scratch), { env: scratch.env, cancel: controller.signal });
    await eventually(() => assert.match(scratch.read('child'), /\d\n/));
    controller.abort(new Error('cancelled'));
    await assert.rejects(running, /cancelled/);
    await eventually(() => assert.throws(() => process.kill(Number(scratch.read('child')), 0)));

    const unruly = guarded({ command: 'yes', timeout: 0.5 }, { command: 'sleep 100 & echo $!', timeout: 3e6 });
    const [flood, orphan] = (await ran(unruly)).hooks.map(({ result }) => result!.answer);
    process.kill(Number(orphan!.stdout));
    assert.equal(flood!.timedOut, true);
    assert.ok(flood!.stdout.length <= 4 * 1024 * 1024);
    assert.equal(orphan!.exitCode, 0);
  });

  it('posts to an http hook with only the allowed variables', async () => {
    const seen: unknown[] = [];
    const server = await serveOnLoopback(async (request, response) => {
      seen.push(request.headers.authorization, JSON.parse(await text(request)).tool_name);
      response.end('{"decision":"block","reason":"No"}');
    });
    const scratch = guarded({
      type: 'http',
      url: server.url,
      headers: { Authorization: '$LANG/${HOME}' },
      allowedEnvVars: ['LANG'],
    });
    assert.equal((await ran(scratch).finally(server.close)).outcome, 'blocked');
    assert.deepEqual(seen, ['C.UTF-8/', 'Bash']);
  });

  it('keeps control characters away from the terminal', async () => {
    const { stdout } = await runCli(guarded(String.raw`printf '\033[2Jhi' >&2; exit 1`), [
      'run',
      '--event',
      'PreToolUse',
    ]);
    assert.match(stdout, /Not blocked: exit 1 is only a warning[^]*\\u001b\[2Jhi/);
    assert.equal(stdout.includes('\u001B'), false);
  });

  it('has a verdict for any answer, and never lets an async hook decide', () => {
    const answerer = fc.constantFrom(
      ...HOST_IDS.flatMap((host) => hosts[host].events.map(({ name }) => ({ host, event: name }))),
    );
    const value = fc.oneof(
      fc.constantFrom('block', 'deny', 'ask', 'allow', false, { behavior: 'deny' }),
      fc.jsonValue({ maxDepth: 1 }),
    );
    const fields = fc.dictionary(
      fc.constantFrom(
        'decision',
        'continue',
        'reason',
        'permissionDecision',
        'additionalContext',
        'updatedInput',
        'constructor',
      ),
      value,
      { maxKeys: 2 },
    );
    const property = fc.property(
      answerer,
      fields,
      fields,
      fc.constantFrom('', 'x', '{'),
      fc.constantFrom(0, 1, 2, 127, null),
      fc.boolean(),
      (hook, top, inner, noise, exitCode, async) => {
        const stdout = noise + JSON.stringify({ ...top, hookSpecificOutput: { hookEventName: hook.event, ...inner } });
        const { summary, outcome } = interpretAnswer(
          hosts[hook.host].answers,
          { ...hook, async },
          { exitCode, stdout, stderr: noise },
        );
        assert.notEqual(summary, '');
        if (async) assert.equal(outcome, 'proceed');
      },
    );
    fc.assert(property, { seed: 5, numRuns: 2000 });
  });
});
