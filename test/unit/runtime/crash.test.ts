import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { payload } from '../../support/fixtures';
import { runCli, runRuntime } from '../../support/run';
import { Scratch } from '../../support/scratch';

describe('a failure outside any feature', () => {
  /** Under a user install, the project's approval is looked up by its real path, before any feature runs. */
  async function answerWithoutProject(features: object, event: `claude/${string}`) {
    const scratch = new Scratch({
      files: { '~/.claude/hookwright.json': { features }, '~/.claude/hookwright-data/approvals.json': {} },
    });
    const env = { CLAUDE_PROJECT_DIR: scratch.path('removed') };
    return (await runRuntime(scratch, payload(scratch, event), { scope: 'user', env })).json;
  }

  it('makes a guard or gate that is on ask', async () => {
    for (const id of ['guard', 'commit-gate']) {
      const { hookSpecificOutput } = await answerWithoutProject({ [id]: true }, 'claude/PreToolUse.Bash');
      assert.equal(hookSpecificOutput.permissionDecision, 'ask');
      assert.match(hookSpecificOutput.permissionDecisionReason, new RegExp(`${id} could not decide.*ENOENT.*doctor`));
    }
  });

  it('is only told where no guard is on, or nothing can be refused', async () => {
    for (const [features, event] of [
      [{}, 'claude/PreToolUse.Bash'],
      [{ guard: true }, 'claude/PostToolUse.Bash'],
    ] as const) {
      const { systemMessage, ...rest } = await answerWithoutProject(features, event);
      assert.match(systemMessage, /^Hookwright skipped this event: ENOENT/);
      assert.deepEqual(rest, {});
    }
  });

  it('is named to each feature that needs a missing bundle', async () => {
    const scratch = new Scratch({ git: true });
    await runCli(scratch, ['install', '--enable', 'guard,commit-gate']);
    rmSync(scratch.path('.claude/hooks/hookwright/shell.cjs'));
    const call = payload(scratch, 'claude/PreToolUse.Bash', { tool_input: { command: 'git commit -m x' } });
    const { json } = await runRuntime(scratch, call, { runtime: '.claude/hooks/hookwright/hookwright.cjs' });
    assert.equal(json.hookSpecificOutput.permissionDecisionReason.match(/ENOENT.*shell\.cjs/g).length, 2);
  });
});
