// Each input is far larger than the heap that its process gets, or would overflow the stack if it were followed.
import assert from 'node:assert/strict';
import { truncateSync } from 'node:fs';
import { MEGABYTE } from '../../../base/text-file';
import { payload, SESSION_ID } from '../../support/fixtures';
import { runCli, runRuntime } from '../../support/run';
import { Scratch, type Files } from '../../support/scratch';
import { group } from '../debug/project';
import { SETTINGS } from './project';

const CAPPED = { env: { NODE_OPTIONS: '--max-old-space-size=64' } };
const CONFIG = '.claude/hookwright.json';
const CASE = '.claude/hook-tests/case.json';
const HUGE = Symbol('3 GB of nothing, which takes no room on disk');
const DEEP = '['.repeat(200_000) + ']'.repeat(200_000);

function projectWith(file: string, content: Files[string] | typeof HUGE, others: Files = {}): Scratch {
  const scratch = new Scratch({ files: { ...others, [file]: content === HUGE ? '' : content } });
  if (content === HUGE) truncateSync(scratch.path(file), 3000 * MEGABYTE);
  return scratch;
}

describe('input past a limit, under a memory cap', () => {
  const refusals: [file: string, content: Files[string] | typeof HUGE, command: string, message: RegExp][] = [
    [SETTINGS, HUGE, 'check', /settings\.json is larger than the 4 MB/],
    [SETTINGS, HUGE, 'install', /settings\.json is larger than the 4 MB/],
    [SETTINGS, DEEP, 'check', /settings\.json[^]*more than 100 levels/],
    [SETTINGS, DEEP, 'install', /settings\.json[^]*more than 100 levels/],
    ['.codex/config.toml', HUGE, 'check', /config\.toml is larger than the 4 MB/],
    ['.codex/config.toml', `a = ${DEEP}`, 'check', /config\.toml[^]*more than 100 levels/],
    ['.claude/skills/a/SKILL.md', `---\nhooks: ${DEEP}\n---\n`, 'check', /SKILL\.md[^]*more than 100 levels/],
    [
      '.claude/skills/b/SKILL.md',
      `---\nhooks:\n${'- '.repeat(400_000)}\n---\n`,
      'check',
      /SKILL\.md[^]*more than 100 levels/,
    ],
    [CONFIG, HUGE, 'check', /hookwright\.json.* is larger than the 1 MB/],
    [CONFIG, DEEP, 'check', /hookwright\.json[^]*nested/],
    [CASE, HUGE, 'test', /case\.json is larger than the 16 MB/],
    [CASE, `{"payload":${DEEP}}`, 'test', /case\.json nests deeper/],
    ['event.json', HUGE, 'explain --payload event.json', /event\.json is larger than the 16 MB/],
    ['event.json', `{"a":${DEEP}}`, 'explain --payload event.json', /event\.json nests deeper/],
  ];
  for (const [file, content, command, message] of refusals) {
    it(`${command} refuses a ${content === HUGE ? 'huge' : 'deep'} ${file}`, async () => {
      const { code, stdout, stderr } = await runCli(projectWith(file, content), command.split(' '), CAPPED);
      assert.match(stdout + stderr, message);
      assert.equal(code, 1);
      assert.ok(stdout.length + stderr.length < 2000, 'The message repeats the input.');
    });
  }

  it('check says that it leaves a very long command unread', async () => {
    const scratch = projectWith(SETTINGS, { hooks: { Stop: [group(undefined, '$(x'.repeat(100_000))] } });
    assert.match((await runCli(scratch, ['check'], CAPPED)).stdout, /command-too-long.*64,?000 characters/);
  });

  for (const file of ['log/events.jsonl', 'turn_durations.json', `sessions/${SESSION_ID}/turn.json`]) {
    it(`a huge ${file} stops neither the runtime nor the log`, async () => {
      const scratch = projectWith(`.claude/state/${file}`, HUGE, { [CONFIG]: { features: { checks: false } } });
      for (const event of ['UserPromptSubmit', 'Stop']) {
        const { code, stdout } = await runRuntime(scratch, payload(scratch, `claude/${event}`), CAPPED);
        assert.deepEqual([code, stdout], [0, '']);
      }
      const { code, stdout, stderr } = await runCli(scratch, ['log'], CAPPED);
      assert.match(stdout, /UserPromptSubmit[^]*Stop/, stderr);
      assert.equal(code, 0);
    });
  }

  it('the guard asks about an event or a command that it cannot read whole', async () => {
    const scratch = projectWith(CONFIG, { features: { guard: true } });
    for (const command of [
      'x'.repeat(40 * MEGABYTE),
      'x'.repeat(2 * MEGABYTE),
      '$('.repeat(100_000),
      'a;'.repeat(20_000),
    ]) {
      const event = payload(scratch, 'claude/PreToolUse.Bash', { tool_input: { command } });
      const { json, stderr } = await runRuntime(scratch, event, CAPPED);
      assert.equal(json?.hookSpecificOutput.permissionDecision, 'ask', `${command.slice(0, 4)}: ${stderr}`);
    }
  });
});
