import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { recipes } from '../../src/recipes/gallery';
import { planRecipe } from '../../src/recipes/recipe';
import { applyChanges } from '../../src/manifests/edit/file-change';
import { standardSource } from '../../src/manifests/sources/standard';
import { runClaude } from '../support/claude';
import { eventually } from '../support/eventually';
import { serveOnLoopback } from '../support/loopback';
import { ROOT } from '../support/paths';
import { runCli } from '../support/run';
import { Scratch } from '../support/scratch';

describe('managed hooks in Claude Code', () => {
  it('skips a paused hook, and runs it again from the same bytes', async () => {
    const hook = (name, more = {}) => ({ type: 'command', command: `echo ${name} >> ran`, ...more });
    const hooks = {
      PreToolUse: [{ hooks: [hook('one', { if: 'Bash(true)' }), hook('two')] }],
      Stop: [{ hooks: [hook('three')] }],
    };
    const scratch = new Scratch({ files: { '.claude/settings.json': { hooks } } });
    const original = scratch.read('.claude/settings.json');
    const ranAfter = async (...args: string[]) => {
      assert.equal((await runCli(scratch, args)).code, 0);
      scratch.write({ ran: '' });
      await runClaude(scratch, { turns: [{ tool: 'Bash', input: { command: 'true' } }] });
      return scratch.read('ran').split('\n').filter(Boolean).sort();
    };
    assert.deepEqual(await ranAfter('pause', 'one', 'Stop', '--for', '1h'), ['two']);
    const listed = (await runCli(scratch, ['list', '--format', 'json'])).json.hooks;
    assert.deepEqual(
      listed.map(({ active }) => active),
      [false, true, false],
    );
    assert.deepEqual(await ranAfter('pause', '--all'), []);
    assert.deepEqual(await ranAfter('resume'), ['one', 'three', 'two']);
    assert.deepEqual(
      [scratch.read('.claude/settings.json'), scratch.exists('.claude/settings.local.json')],
      [original, false],
    );
  });

  it('does the job of each recipe', async () => {
    const tokens: unknown[] = [];
    const server = await serveOnLoopback(async (request, response) => {
      tokens.push(request.headers.authorization);
      response.end('{}');
    });
    // There is no desktop here, so the notifier only records its arguments.
    const scratch = new Scratch({
      files: { 'bin/notify-send': '#!/bin/sh\necho "$@" > "$CLAUDE_PROJECT_DIR/notified"\n' },
    });
    mkdirSync(scratch.path('node_modules'));
    symlinkSync(join(ROOT, 'node_modules/prettier'), scratch.path('node_modules/prettier'));
    const env = { PATH: `${scratch.path('bin')}:${scratch.env.PATH}`, HOOK_TOKEN: 'abc' };
    const site = {
      source: standardSource(scratch.places, 'claude', 'project'),
      places: scratch.places,
      env,
      platform: 'linux' as const,
    };
    const answers = { command: 'echo 1 failing', url: server.url, variable: 'HOOK_TOKEN' };
    for (const recipe of recipes)
      await applyChanges(planRecipe(recipe, answers, site, join(ROOT, 'media/recipes')).changes);

    const write = (file, content) => ({ tool: 'Write', input: { file_path: scratch.path(file), content } });
    const askAndWait = async (host) => {
      host.send({ type: 'user', message: { role: 'user', content: 'go' } });
      const { request_id } = await host.next((event) => event.type === 'control_request');
      scratch.write({ '.claude/settings.local.json': { env: { A: '1' } } });
      await eventually(() => assert.match(scratch.read('notified'), /needs your input/));
      await eventually(() => assert.match(scratch.read('~/.claude/config-audit.jsonl'), /local_settings/));
      host.send({
        type: 'control_response',
        response: { subtype: 'success', request_id, response: { behavior: 'deny', message: 'no' } },
      });
      await host.next((event) => event.type === 'result');
    };
    const { told, requests } = await runClaude(scratch, {
      env,
      permissions: ['--permission-mode', 'acceptEdits', '--permission-prompt-tool', 'stdio'],
      turns: [write('.env', 'A=1'), write('a b.js', 'let   a=1'), { tool: 'Bash', input: { command: 'node -e 0' } }],
      // A hook's prompt is quoted to the main thread too, so these markers come from what the host wraps it in.
      threads: {
        'following stopping condition': [
          { text: '{"ok":false,"reason":"README-LEFT"}' },
          { text: '{"ok":true,"reason":"done"}' },
        ],
        '"hook_event_name":"Stop"': [
          { tool: 'Bash', input: { command: answers.command } },
          (request) => ({ tool: 'StructuredOutput', input: { ok: false, reason: `TESTS ${request.told}` } }),
        ],
      },
      steps: [askAndWait, '/compact', 'go on'],
    }).finally(server.close);

    assert.match(told[1]!, /\.env is protected/);
    assert.equal(scratch.exists('.env'), false);
    assert.equal(scratch.read('a b.js'), 'let a = 1;\n');
    assert.equal(tokens[0], 'Bearer abc');
    assert.match(told.join(), /README-LEFT/);
    assert.match(told.join(), /TESTS 1 failing/);
    assert.ok(requests.some(({ body }) => JSON.stringify(body).includes('The conversation was just compacted')));
  });
});
