import fc from 'fast-check';
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { patchEdits } from '../../../hosts/wiring/patch';
import { decodeEvent } from '../../../hosts/wires';
import { mergeConfig } from '../../../contract/config';
import { readConfigFile } from '../../../contract/config-file';
import { appendToLog, LOG_ARCHIVES, LOG_FILE_BYTES, logRecordSchema } from '../../../contract/log';
import { StateStore } from '../../../contract/state-store';
import { formatDuration } from '../../../contract/turns';
import { dispatch } from '../../../hooks-runtime/dispatch';
import { features } from '../../../hooks-runtime/features/list';
import { payload, payloadNames, SESSION_ID } from '../../support/fixtures';
import { install } from '../../support/installer';
import { runCli, runRuntime } from '../../support/run';
import { Scratch } from '../../support/scratch';

const CONFIG = '.claude/hookwright.json';
const logOf = (scratch: Scratch) =>
  StateStore.of(scratch.places).child('log').readLines('events.jsonl', logRecordSchema());
const send = (scratch: Scratch, name: string, overrides = {}, options = {}) =>
  runRuntime(scratch, payload(scratch, `claude/${name}`, overrides), options);
const readEnv = (scratch: Scratch, options = {}) =>
  send(scratch, 'PreToolUse.Read', { tool_input: { file_path: scratch.path('.env') } }, options);
const decisionOf = ({ json }) => json?.hookSpecificOutput?.permissionDecision;

describe('the runtime', () => {
  it('reads every captured payload as an event', () => {
    const scratch = new Scratch();
    for (const host of ['claude', 'codex'] as const) {
      for (const name of payloadNames(host))
        assert.equal(decodeEvent(host, payload(scratch, `${host}/${name}`), {})?.name, name.split('.')[0]);
    }
  });

  it("takes a Codex subagent's task for no prompt of the user's", () => {
    const task = payload(new Scratch(), 'codex/UserPromptSubmit', { agent_id: 'a1' });
    assert.equal(decodeEvent('codex', task, {})?.prompt?.machine, true);
  });

  it('reads state that a person saved with a byte order mark', () => {
    const scratch = new Scratch({ files: { '.claude/state/graph.json': '\uFEFF{}' } });
    assert.equal(StateStore.of(scratch.places).readText('graph.json'), '{}');
  });

  it('looks at a state folder again after any wait, and follows no link that has taken its place', async () => {
    const scratch = new Scratch({ files: { 'elsewhere/a.txt': 'theirs' } });
    const session = StateStore.of(scratch.places).session('s');
    session.writeText('a.txt', 'first');
    await Promise.resolve();
    rmSync(session.folder, { recursive: true });
    symlinkSync(scratch.path('elsewhere'), session.folder, 'junction');
    assert.equal(session.readText('a.txt'), undefined);
    session.writeText('a.txt', 'second');
    assert.deepEqual([session.readText('a.txt'), scratch.read('elsewhere/a.txt')], ['second', 'theirs']);
  });

  it('runs an independent feature while the one before it waits, and the next after both', async () => {
    const finished: string[] = [];
    const feature = (id: string, { waits = false, independent = false }) => {
      const handle = async (_event, { earlier }) => {
        if (waits) await setImmediate();
        finished.push(id);
        return { message: `${id} after ${earlier.length}` };
      };
      return { feature: { id, independent, handler: async () => ({ handle }) }, options: {} };
    };
    const enabled = [feature('slow', { waits: true }), feature('record', { independent: true }), feature('last', {})];
    const event = decodeEvent('claude', payload(new Scratch(), 'claude/Stop'), {})!;
    const results = await dispatch(enabled as never, event, { enabled } as never, {} as never);
    assert.deepEqual(finished, ['record', 'slow', 'last']);
    assert.deepEqual(
      results.map(({ outcome }) => outcome.message),
      ['slow after 0', 'record after 0', 'last after 2'],
    );
  });

  it("is silent on other agents' payloads and on rubbish", async () => {
    const scratch = new Scratch();
    const inputs = [
      '',
      'not json',
      '[]',
      '{"hook_event_name":"preToolUse","session_id":"a"}',
      '{"hook_event_name":"Stop","session_id":"a","cursor_version":"1"}',
    ];
    for (const { code, stdout, stderr } of await Promise.all(inputs.map((input) => runRuntime(scratch, input))))
      assert.deepEqual([code, stdout, stderr], [0, '', '']);
    assert.deepEqual(readdirSync(scratch.project), []);
  });

  it('times turns, keeps ten, passes over machine turns, and prunes idle sessions', async () => {
    const idle = '.claude/state/sessions/idle';
    const scratch = new Scratch({ git: true, files: { 'a.txt': '' } });
    scratch.write({
      '.claude/state/turn_durations.json': { durations: [100, 2, 3, 4, 5, 6, 7, 8, 9, 10] },
      [`${idle}/turn.json`]: {},
    });
    for (const path of [`${idle}/turn.json`, idle]) utimesSync(scratch.path(path), 0, 0);
    for (const name of ['UserPromptSubmit', 'Stop', 'UserPromptSubmit.task-notification', 'Stop'])
      await send(scratch, name);
    const { durations } = scratch.readJson('.claude/state/turn_durations.json');
    assert.deepEqual([durations.length, durations[0]], [10, 2]);
    assert.equal(scratch.read('.claude/state/last_turn_duration.txt'), formatDuration(durations[9]));
    assert.equal(scratch.readJson(`.claude/state/sessions/${SESSION_ID}/turn.json`).number, 1);
    assert.ok(!scratch.exists(idle));
    assert.equal(scratch.git('status', '--porcelain'), '');
    assert.deepEqual([45.9, 120, 83, 7200, 7530].map(formatDuration), ['45s', '2m', '1m 23s', '2h', '2h 5m']);
  });

  it('logs no prompt, file content or secret', async () => {
    const scratch = new Scratch({ env: { DEPLOY_TOKEN: 'hunter2-hunter2' } });
    await send(scratch, 'UserPromptSubmit', { prompt: 'PRIVATE' });
    await send(scratch, 'PreToolUse.Write', { tool_input: { file_path: 'a.txt', content: 'PRIVATE' } });
    await send(scratch, 'PreToolUse.Bash', { tool_input: { command: 'deploy hunter2-hunter2 <<EOF\nPRIVATE\nEOF' } });
    await send(scratch, 'PreToolUse.Bash', { tool_input: { command: 'cd a\n\nPRIVATE' } });
    assert.doesNotMatch(scratch.read('.claude/state/log/events.jsonl'), /PRIVATE|hunter2/);
    assert.deepEqual(
      logOf(scratch).map(({ summary }) => summary),
      [undefined, 'a.txt', 'deploy *** <<EOF …', 'cd a …'],
    );
  });

  it('acts once when installed in two scopes, and still acts when the other never starts', async () => {
    const scratch = new Scratch();
    await install(scratch);
    await install(scratch, { scope: 'user' });
    for (let turn = 0; turn < 2; turn++)
      await Promise.all(['project', 'user'].map((scope) => send(scratch, 'UserPromptSubmit', {}, { scope })));
    assert.equal(logOf(scratch).length, 2);
    await send(scratch, 'Stop', {}, { scope: 'user' });
    assert.equal(logOf(scratch).at(-1)?.event, 'Stop');
  });

  it("lets a project weaken the user's guard only while it is approved", async () => {
    const scratch = new Scratch({ files: { [CONFIG]: { features: { guard: false } } } });
    await install(scratch, { scope: 'user', switches: { guard: true } });
    const decision = async () => decisionOf(await readEnv(scratch, { scope: 'user' }));
    assert.equal(await decision(), 'deny');
    assert.match((await runCli(scratch, ['trust'])).stdout, /guard = false/);
    assert.equal(await decision(), undefined);
    scratch.write({ [CONFIG]: { features: { guard: false, 'push-watch': { command: 'echo changed' } } } });
    assert.equal(await decision(), 'deny');
  });

  it('asks when a typo may have hidden a guard, and says where the typo is', async () => {
    const scratch = new Scratch({ files: { [CONFIG]: '{ "features": {\n guard: true } }' } });
    const { json } = await send(scratch, 'PreToolUse.Bash');
    assert.equal(decisionOf({ json }), 'ask');
    assert.match(json.hookSpecificOutput.permissionDecisionReason, /hookwright\.json: Line 2 is not valid JSON/);
    assert.equal(
      decisionOf(await runRuntime(scratch, payload(scratch, 'codex/PreToolUse.Bash'), { host: 'codex' })),
      'deny',
    );
  });

  it('refuses a payload past the limit: a guard asks, the rest step aside', async () => {
    const scratch = new Scratch({ files: { [CONFIG]: { features: { guard: true } } } });
    const huge = { tool_input: { file_path: 'a.txt', content: 'x'.repeat(40 * 1024 * 1024) } };
    const result = await send(scratch, 'PreToolUse.Write', huge, { env: { NODE_OPTIONS: '--max-old-space-size=32' } });
    assert.match(result.json.hookSpecificOutput.permissionDecisionReason, /larger than the 32 MB/);
  });

  for (const link of [
    '.claude',
    '.claude/state',
    '.claude/state/log',
    '.claude/state/sessions',
    '.claude/state/log/events.jsonl',
    '.claude/state/turn_durations.json',
  ]) {
    it(`writes nothing through a repository's link at ${link}`, async () => {
      const scratch = new Scratch({ files: { '~/outside/file': 'mine' } });
      mkdirSync(resolve(scratch.path(link), '..'), { recursive: true });
      symlinkSync(scratch.path(link.includes('json') ? '~/outside/file' : '~/outside'), scratch.path(link));
      for (const name of ['UserPromptSubmit', 'Stop'])
        assert.equal((await send(scratch, name, { session_id: '../../../..' }, { scope: 'user' })).code, 0);
      assert.deepEqual([readdirSync(scratch.path('~/outside')), scratch.read('~/outside/file')], [['file'], 'mine']);
    });
  }

  it('rotates the log under its cap, and survives half a line', () => {
    const scratch = new Scratch();
    const state = StateStore.of(scratch.places);
    const record = {
      time: 1,
      ms: 1,
      host: 'claude' as const,
      scope: 'project',
      session: 's',
      event: 'Stop',
      decisions: [],
    };
    for (let index = 0; index < LOG_ARCHIVES; index++)
      state.child('log').writeText(`events-100000000000${index}-1.jsonl`, '');
    state.child('log').writeText('events.jsonl', 'x'.repeat(LOG_FILE_BYTES));
    appendToLog(state, record);
    assert.equal(state.child('log').names().length, LOG_ARCHIVES);
    assert.ok(!state.child('log').has('events-1000000000000-1.jsonl'));
    state.child('log').writeText('events.jsonl', '{"version":1,"ti');
    appendToLog(state, record);
    assert.equal(logOf(scratch).length, 1);
  });
});

describe('config', () => {
  const read = (text: string) => readConfigFile('hookwright.json', features, text);
  const optionsOf = (config, id) => config.enabled.find(({ feature }) => feature.id === id)?.options;

  it("lays the project's options over the user's, and drops an unapproved project's commands", () => {
    const layers = {
      user: read('{"features":{"push-watch":{"interval":5}}}'),
      project: read('{"features":{"push-watch":{"command":"x"}}}'),
    };
    assert.deepEqual(optionsOf(mergeConfig(layers, features), 'push-watch'), {
      command: 'x',
      interval: 5,
      maxMinutes: 120,
    });
    assert.equal(
      optionsOf(mergeConfig(layers, features, { run: false, weaken: false }), 'push-watch').command,
      undefined,
    );
  });

  it('gives the same for a file as people save it', () => {
    const scratch = new Scratch({
      files: {
        saved: '\uFEFF{\r\n\t// é\r\n\t"features": { "guard": true, },\r\n}',
        wide: Buffer.from('\uFEFF{}', 'utf16le'),
      },
    });
    assert.deepEqual(readConfigFile(scratch.path('saved'), features), read('{"features":{"guard":true}}'));
    assert.match(readConfigFile(scratch.path('wide'), features).problems[0].message, /UTF-16/);
  });

  it('names the option and what it must be', () => {
    assert.match(read('{"features":{"resume":{"max":"3"}}}').problems[0].message, /^resume\.max must be of type/);
  });

  it('never throws, whatever the text', () => {
    const entry = fc.dictionary(
      fc.constantFrom(...features.flatMap(({ options }) => Object.keys(options)), '__proto__', 'enabled'),
      fc.jsonValue({ maxDepth: 2 }),
    );
    const config = fc
      .dictionary(fc.constantFrom(...features.map(({ id }) => id)), entry)
      .map((all) => JSON.stringify({ features: all }));
    const property = fc.property(config, fc.nat(400), (text, cut) => {
      for (const variant of [text, text.slice(0, cut)]) {
        for (const { feature, options } of mergeConfig({ project: read(variant) }, features).enabled)
          assert.ok(Array.isArray(feature.subscriptions(options)));
      }
    });
    fc.assert(property, { seed: 5, numRuns: 150 });
    assert.match(read('['.repeat(100_000)).problems[0].message, /nested too deeply/);
  });
});

describe('Codex patches', () => {
  it('give every file, and take no content for a header', () => {
    const name = fc.stringMatching(/^[a-zé.][a-zé ./]{0,10}[a-z]$/);
    const section = fc.tuple(fc.constantFrom('add', 'delete', 'update', 'move'), name, name);
    const property = fc.property(fc.array(section), fc.constantFrom('\n', '\r\n'), (sections, eol) => {
      const lines = sections.flatMap(([kind, path, target]) => {
        if (kind === 'add') return [`*** Add File: ${path}`, '+*** Delete File: decoy'];
        if (kind === 'delete') return [`*** Delete File: ${path}`];
        return [
          `*** Update File: ${path}`,
          ...(kind === 'move' ? [`*** Move to: ${target}`] : []),
          '@@',
          ' *** Add File: decoy',
          '-a',
          '+b',
        ];
      });
      const expected = sections.flatMap(([kind, path, target]) => [
        { path: resolve('/p', path), change: kind === 'delete' || kind === 'move' ? 'delete' : 'write' },
        ...(kind === 'move' ? [{ path: resolve('/p', target), change: 'write' }] : []),
      ]);
      assert.deepEqual(patchEdits(['*** Begin Patch', ...lines, '*** End Patch'].join(eol), '/p'), expected);
    });
    fc.assert(property, { seed: 6 });
  });

  it('accept a padded header', () => assert.equal(patchEdits('  *** Add File: a ', '/p')[0].path, resolve('/p/a')));
});
