import assert from 'node:assert/strict';
import { allHosts, eventOf, hosts } from '../../hosts/hosts';
import { answerFields, payloadFields } from '../../src/authoring/event-fields';
import { addCommand } from '../../src/cli/commands/add';
import { loadInventory } from '../../src/manifests/inventory';
import { checkPaths } from '../../src/rules/check-paths';
import { scaffold } from '../../src/scaffold/scaffold';
import { runCli } from '../support/run';
import { Scratch } from '../support/scratch';

/** The command without a process of its own. */
async function add(scratch: Scratch, options: Record<string, string>) {
  const given = { text: (name: string) => options[name], list: () => [], flag: (name: string) => name in options };
  return addCommand.run({ cwd: scratch.project, env: scratch.env, format: 'text', positionals: [], ...given });
}

describe('hookwright add', () => {
  it('adds a script and a recipe that pass the check and run, and keeps the rest of the file', async () => {
    const scratch = new Scratch({ files: { '.claude/settings.json': '{\r\n\t"model": "opus"\r\n}\r\n' } });
    const script = await runCli(
      scratch,
      'add --event PreToolUse --matcher Bash --script guard.mjs --timeout 5'.split(' '),
    );
    assert.match(script.stdout, /create +\.claude\/hooks\/guard\.mjs\n +update +\.claude\/settings\.json/);
    assert.equal((await runCli(scratch, ['add', '--recipe', 'protect'])).code, 0);
    assert.match(scratch.read('.claude/settings.json'), /^\{\r\n\t"model": "opus",\r\n\t"hooks"[^]*"timeout": 5\r/);
    assert.deepEqual((await runCli(scratch, ['check', '--format', 'json'])).json.findings, []);
    const input = JSON.stringify({ file_path: scratch.path('.env'), content: '' });
    assert.match(
      (await runCli(scratch, ['run', '--event', 'PreToolUse', '--tool', 'Write', '--input', input])).stdout,
      /\nBlocked$/m,
    );
  });

  it('writes nothing in a dry run, and warns of a matcher that cannot work', async () => {
    const scratch = new Scratch();
    const { text } = await add(scratch, { event: 'PreToolUse', matcher: 'bash', command: 'true', 'dry-run': '' });
    assert.match(text, /\+ +"command": "true"[^]*Nothing was written\.\nWarning: .*Bash/);
    assert.equal(scratch.exists('.claude'), false);
  });

  it('takes another host, scope and handler type, and no hook twice', async () => {
    const scratch = new Scratch();
    await add(scratch, { event: 'Stop', prompt: 'Done?', fields: '{"type":"agent"}', scope: 'local' });
    assert.deepEqual(scratch.readJson('.claude/settings.local.json').hooks.Stop, [
      { hooks: [{ type: 'agent', prompt: 'Done?' }] },
    ]);
    const codex = { event: 'Stop', command: 'date', host: 'codex', scope: 'user' };
    assert.match((await add(scratch, codex)).text, /\/hooks/);
    assert.equal(scratch.readJson('~/.codex/hooks.json').hooks.Stop[0].hooks[0].command, 'date');
    await assert.rejects(add(scratch, codex), /already has this hook/);
  });

  it('adds a script for each host, in each of its scopes, that the check finds sound', async () => {
    for (const host of Object.values(hosts)) {
      const scratch = new Scratch({ git: true });
      const { name } = host.events.find(({ name }) => /^(?:preToolUse|BeforeTool)$/i.test(name))!;
      for (const scope of ['project', 'user'])
        await add(scratch, { host: host.id, scope, event: name, script: `${scope}.mjs`, timeout: '7' });
      const { hooks } = loadInventory(scratch.places);
      assert.deepEqual(hooks.map(({ source }) => `${source.host} ${source.scope}`).sort(), [
        `${host.id} project`,
        `${host.id} user`,
      ]);
      const files = hooks.map(({ source }) => source.file);
      assert.deepEqual(
        checkPaths(files, scratch.project, scratch.env).findings.map(({ message }) => message),
        [],
      );
    }
  });

  it("writes an example that reads a field of the event's own payload, on every host", () => {
    for (const { id, events, commonInputFields } of allHosts)
      for (const event of events) {
        const field = /String\(payload\.([^?)]+)/.exec(scaffold('node', id, event))![1]!;
        assert.ok([...event.inputFields, ...commonInputFields].includes(field), `${id} ${event.name} ${field}`);
      }
    assert.match(scaffold('node', 'cursor', eventOf('cursor', 'sessionStart')!), /"additional_context": text/);
  });

  it('says what is wrong with a request', async () => {
    const scratch = new Scratch();
    const stop = { event: 'Stop', command: 'date' };
    const refusals: [Record<string, string>, RegExp][] = [
      [{}, /Give --event/],
      [{ event: 'Stop' }, /Say what the hook runs/],
      [{ ...stop, event: 'PreTooluse' }, /closest is PreToolUse/],
      [{ ...stop, event: 'PreToolUse', host: 'gemini' }, /closest is BeforeTool/],
      [{ ...stop, matcher: 'Bash' }, /ignores a matcher/],
      [{ ...stop, timeout: 'soon' }, /timeout: Enter a positive/],
      [{ ...stop, url: 'http://localhost' }, /no field "url"/],
      [{ ...stop, fields: '{"async":"yes"}' }, /true or false/],
      [{ ...stop, host: 'codex', scope: 'local' }, /no local scope/],
      [{ event: 'SessionStart', prompt: 'Hello' }, /does not run prompt handlers/],
      [{ event: 'Stop', script: '../a.sh' }, /Use letters/],
      [{ event: 'Stop', script: 'a.rb' }, /\.sh, \.mjs, \.py/],
      [{ recipe: 'http', url: 'example' }, /--url: Enter a URL/],
      [{ recipe: 'format', event: 'Stop' }, /--event does not go with/],
    ];
    for (const [options, refusal] of refusals) await assert.rejects(add(scratch, options), refusal);
    assert.equal(scratch.exists('.claude'), false);
  });
});

describe('hookwright events', () => {
  it("lists a host's events, and shows one's payload, answer and exit codes", async () => {
    const scratch = new Scratch();
    const { json } = await runCli(scratch, ['events', '--host', 'codex', '--format', 'json']);
    assert.deepEqual(
      json.events.map(({ name }) => name),
      hosts.codex.events.map(({ name }) => name),
    );
    const { stdout } = await runCli(scratch, ['events', 'PreToolUse', '--tool', 'Edit']);
    assert.match(
      stdout,
      /tool_input .*\n +file_path[^]*permissionDecision .*"deny" \| "ask"[^]*Exit codes\n +0 .*\n +2 .*model/,
    );
  });

  it('names only the answers that the host takes on the event', () => {
    const flat = (fields) =>
      fields.flatMap((one) => [
        ...(one.values?.map((value) => `${one.name}=${value}`) ?? [one.name]),
        ...flat(one.fields ?? []),
      ]);
    const taken = (host: 'claude' | 'codex', event: string) => flat(answerFields(hosts[host], eventOf(host, event)!));
    const has = (host, event, names: string[]) => names.filter((name) => taken(host, event).includes(name));
    const decisions = ['permissionDecision=deny', 'permissionDecision=ask'];
    assert.deepEqual(has('claude', 'PreToolUse', decisions), decisions);
    assert.deepEqual(has('codex', 'PreToolUse', [...decisions, 'suppressOutput']), ['permissionDecision=deny']);
    assert.deepEqual(has('claude', 'Stop', ['decision=block', 'reason', ...decisions]), ['decision=block', 'reason']);
    assert.deepEqual(
      has('claude', 'Notification', ['decision=block', 'reason', 'additionalContext', 'systemMessage']),
      ['systemMessage'],
    );
    assert.deepEqual(has('claude', 'PermissionRequest', ['behavior=allow']), ['behavior=allow']);
  });

  it('has payload fields for every event of every host', () => {
    for (const host of allHosts)
      for (const event of host.events) assert.notEqual(payloadFields(host, event, host.tools).length, 0, event.name);
  });
});
