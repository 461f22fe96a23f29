import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { runClaude } from '../support/claude';
import { runCodex } from '../support/codex';
import { runCli } from '../support/run';
import { Scratch } from '../support/scratch';

const FIELDS = [
  'hook_event_name',
  'tool_name',
  'tool_input',
  'cwd',
  'agent_id',
  'agent_type',
  'error',
  'tool_response',
];

/** A project whose hooks keep each payload. */
function recording(file: string, events: string[]) {
  const scratch = new Scratch({ git: true, files: { 'sub/a.txt': '' } });
  const hooks = [{ hooks: [{ type: 'command', command: '(cat; echo) >> "$HOME/payloads"' }] }];
  scratch.write({ [file]: { hooks: Object.fromEntries(events.map((event) => [event, hooks])) } });
  const take = () => {
    const lines = scratch.read('~/payloads').split('\n').filter(Boolean);
    rmSync(scratch.path('~/payloads'));
    const payloads = lines.map((line) => JSON.parse(line));
    // A subagent's transcript has only the text of a result.
    for (const payload of payloads) if (payload.agent_id) payload.tool_response &&= payload.tool_response.stdout;
    const keyed = payloads.map((one) => [
      `${one.hook_event_name} ${one.tool_use_id}`,
      FIELDS.map((field) => one[field]),
    ]);
    return Object.fromEntries(keyed);
  };
  const replay = async () => {
    for (const event of events) assert.equal((await runCli(scratch, ['run', '--history', '--event', event])).code, 0);
    return take();
  };
  return { scratch, take, replay };
}

describe('run --history', () => {
  it("gives a hook what Claude Code gave it, a subagent's calls included", async () => {
    const { scratch, take, replay } = recording('.claude/settings.json', [
      'PreToolUse',
      'PostToolUse',
      'PostToolUseFailure',
    ]);
    const bash = (command: string) => ({ tool: 'Bash', input: { command } });
    await runClaude(scratch, {
      turns: [
        { tool: 'Write', input: { file_path: 'b.txt', content: 'b\n' } },
        { tool: 'Edit', input: { file_path: scratch.path('b.txt'), old_string: 'b', new_string: 'c' } },
        bash('cd sub'),
        bash('echo no; exit 3'),
        { tool: 'Read', input: {} },
        {
          tool: 'Agent',
          input: { description: 'Look', prompt: 'SUBTASK', subagent_type: 'general-purpose', run_in_background: false },
        },
      ],
      threads: { SUBTASK: [bash('echo inner'), { text: 'Done.' }] },
    });
    const live = take();
    assert.equal(Object.keys(live).length, 12);
    assert.deepEqual(await replay(), live);
  });

  it('gives a hook what Codex gave it', async () => {
    const { scratch, take, replay } = recording('.codex/hooks.json', ['PreToolUse', 'PostToolUse']);
    await runCodex(scratch, {
      bypassHookTrust: true,
      sandbox: 'danger-full-access',
      turns: [{ shell: 'echo no; exit 3' }, { patch: '*** Begin Patch\n*** Add File: n.txt\n+a\n*** End Patch\n' }],
    });
    const live = take();
    assert.equal(Object.keys(live).length, 4);
    assert.deepEqual(await replay(), live);
  });
});
