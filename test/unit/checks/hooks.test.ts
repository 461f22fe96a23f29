import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Agent, configureChecks, reported } from '../../support/checks';
import { runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';
import { oneHook } from '../rules/marked';

const LOCAL = '.claude/settings.local.json';
const GUARD = '.claude/hooks/guard.sh';
const text = (settings: object) => JSON.stringify(settings, null, 2);
const guarding = (matcher = 'Bash') => text(oneHook(`"$CLAUDE_PROJECT_DIR/${GUARD}"`, 'PreToolUse', matcher));
const script = (code: number) =>
  `#!/bin/sh\nif grep -q push; then\n  echo "Blocked: no pushes" >&2\n  exit ${code}\nfi\n`;
const rules = (told: string) => reported(told).map((line) => line.replace(/:\d+ /, ' '));

async function started(files: ConstructorParameters<typeof Scratch>[0] & object) {
  const scratch = new Scratch(files);
  const agent = new Agent(scratch);
  await agent.prompt();
  return { scratch, agent };
}

describe('an agent that edits hooks', () => {
  it('hears of a new fault at once, with its rule and remedy, and not of an old one', async () => {
    const { agent } = await started({
      files: { [LOCAL]: text(oneHook({ command: 'date', timeout: 5000 }, 'PreToolUse', 'Bash')) },
    });
    const told = await agent.edit(LOCAL, '"Bash"', '"bash"');
    assert.deepEqual(rules(told), [`${LOCAL}:5 dead-matcher`]);
    assert.match(told, /The hook never runs\. Write "Bash"\./);
    assert.equal(await agent.edit(LOCAL, '"bash"', '"Bash"'), '');
    assert.equal(await agent.stop(), '');
  });

  it("hears of a registered script's fault on its own line, also when a change of the settings causes it", async () => {
    const { agent } = await started({ files: { [LOCAL]: guarding(), [GUARD]: script(2) } });
    assert.deepEqual(rules(await agent.edit(GUARD, 'exit 2', 'exit 1')), [`${GUARD}:4 exit-1-does-not-block`]);
    assert.equal(await agent.edit(GUARD, 'exit 1', 'exit 2'), '');
    const told = (await agent.edit(LOCAL, 'PreToolUse', 'SessionEnd')) + (await agent.stop());
    assert.match(told, /guard\.sh:4:\d+ event-cannot-block .*after your edit of \.claude\/settings\.local\.json/);
  });

  it('hears of a registered script that has no extension, wherever it lies', async () => {
    const settings = guarding().replace(GUARD, 'tools/guard');
    const { agent } = await started({ files: { [LOCAL]: settings, 'tools/guard': script(2) } });
    assert.deepEqual(rules(await agent.edit('tools/guard', 'exit 2', 'exit 1')), [
      'tools/guard:4 exit-1-does-not-block',
    ]);
    assert.equal(await agent.write('tools/other', script(1)), '');
  });

  it('is left alone while it writes the hook, then the script, then makes that executable', async () => {
    const { scratch, agent } = await started({ files: { [LOCAL]: '{}' } });
    assert.equal(await agent.edit(LOCAL, '{}', guarding()), '');
    const call = agent.writeCall(GUARD, '');
    rmSync(scratch.path(GUARD));
    scratch.write({ [GUARD]: Buffer.from(script(2)) });
    assert.equal((await agent.send('claude/PostToolUse.Write', call)).told, '');
    assert.deepEqual(rules(await agent.stop()), [`${LOCAL}:9 not-executable`]);
    assert.equal(await agent.shell(`chmod +x ${GUARD}`), '');
    await agent.prompt();
    assert.equal(await agent.stop(), '');
  });

  it("hears of what a command wrote, of the user's settings, a skill, a plugin and another host's file", async () => {
    const { scratch, agent } = await started({ files: { '~/.claude/settings.json': '{}' } });
    assert.deepEqual(rules(await agent.shell(`mkdir -p .claude && echo '{"hooks": {},}' > ${LOCAL}`)), [
      `${LOCAL}:1 invalid-syntax`,
    ]);
    assert.match(
      await agent.edit('~/.claude/settings.json', '{}', '{"hooks": {"stop": []}}'),
      /settings\.json:1:12 misspelled-event/,
    );
    const skill = '---\nhooks:\n  PreToolUse:\n    - matcher: *\n      hooks: []\n---\n';
    assert.match(await agent.write('.claude/skills/a/SKILL.md', skill), /SKILL\.md:4:16 invalid-syntax/);
    scratch.write({ 'plugins/a/.claude-plugin/plugin.json': { name: 'a' } });
    assert.match(await agent.write('plugins/a/hooks/hooks.json', '{"Stop": []}'), /hooks\.json:1:2 misplaced-hooks/);
    assert.match(
      await agent.write('.codex/config.toml', '[hooks.Stop]\nhooks = []\n'),
      /config\.toml:2:1 invalid-structure/,
    );
  });

  it('hears nothing once that is switched off', async () => {
    const scratch = new Scratch({});
    configureChecks(scratch, { disable: ['hooks'] });
    assert.equal(await new Agent(scratch).write(LOCAL, '{,}'), '');
  });

  it('is the only one for whom the validator is loaded', async () => {
    const scratch = new Scratch({ files: { [LOCAL]: guarding(), [GUARD]: script(2) } });
    await runCli(scratch, ['install']);
    const runtime = scratch.path('.claude/hooks/hookwright');
    rmSync(join(runtime, 'validator.cjs'));
    const agent = new Agent(scratch, { runtime: join(runtime, 'hookwright.cjs') });
    await agent.prompt();
    assert.doesNotMatch(
      (await agent.write('src/a.js', 'a\n')) + (await agent.write('data.json', '{')) + (await agent.stop()),
      /hooks/,
    );
    assert.match(await agent.edit(GUARD, 'exit 2', 'exit 1'), /skipped hooks/);
  });
});
