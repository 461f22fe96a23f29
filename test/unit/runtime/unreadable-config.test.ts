import assert from 'node:assert/strict';
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { MAX_CONFIG_BYTES } from '../../../contract/config-file';
import { payload } from '../../support/fixtures';
import { decisionOn } from '../../support/gates';
import { runRuntime } from '../../support/run';
import { Scratch } from '../../support/scratch';

const PROJECT = '.claude/hookwright.json';
const USER = '~/.claude/hookwright.json';
const GUARD_ON = '{ "features": { "trace": true, "guard": true } }';

describe('a config that cannot be read', () => {
  const spoilt = {
    'larger than the 1 MB': GUARD_ON.padEnd(MAX_CONFIG_BYTES + 1),
    'not UTF-8': Buffer.from(`\ufeff${GUARD_ON}`, 'utf16le'),
    'invalid symbol': Buffer.from(GUARD_ON, 'utf16le'),
    'close brace expected': GUARD_ON.slice(0, 29),
    'nested too deeply': '['.repeat(100_000),
    '"features" must be an object': '{ "features": ["guard"] }',
    'must hold an object': `[${GUARD_ON}]`,
  };

  for (const [cause, content] of Object.entries(spoilt)) {
    it(`makes the guard ask, in either layer: ${cause}`, async () => {
      for (const file of [PROJECT, USER]) {
        const { decision, reason } = await decisionOn(new Scratch({ files: { [file]: content } }), 'git commit -m x');
        assert.equal(decision, 'ask');
        assert.match(reason, /^Hookwright's guard could not decide.*hookwright\.json: [^\n]*$/);
        if (cause !== 'invalid symbol') assert.ok(reason.includes(cause), reason);
      }
    });
  }

  it('is one that is a folder or a link to nothing, and not one at the limit', async () => {
    const scratch = new Scratch({ files: { [PROJECT]: GUARD_ON.padEnd(MAX_CONFIG_BYTES) } });
    assert.equal((await decisionOn(scratch, 'ls')).decision, 'allow');
    rmSync(scratch.path(PROJECT));
    symlinkSync('gone.json', scratch.path(PROJECT));
    assert.match((await decisionOn(scratch, 'ls')).reason, /link to a file that is missing/);
    mkdirSync(scratch.path('.claude/gone.json'));
    assert.match((await decisionOn(scratch, 'ls')).reason, /not a regular file/);
  });

  it("leaves the user's guard refusing, and makes it ask for the project's rules that it cannot see", async () => {
    for (const content of [spoilt['larger than the 1 MB'], '{ "features": { "guard": { "rules": 1 } }, x }']) {
      const scratch = new Scratch({ files: { [USER]: GUARD_ON, [PROJECT]: content } });
      const decide = async (command: string) =>
        (
          await runRuntime(scratch, payload(scratch, 'claude/PreToolUse.Bash', { tool_input: { command } }), {
            scope: 'user',
          })
        ).json?.hookSpecificOutput.permissionDecision;
      assert.deepEqual([await decide('git reset --hard'), await decide('ls')], ['deny', 'ask']);
    }
  });
});

describe("the guard's own limits", () => {
  it('make it ask, or judge all the same', async () => {
    const names = Array.from({ length: 101 }, (_, index) => index);
    const scratch = new Scratch({
      files: { [PROJECT]: GUARD_ON, ...Object.fromEntries(names.map((name) => [`a/${name}`, ''])) },
    });
    for (const name of names) symlinkSync('a', scratch.path(`link${name}`));
    assert.match((await decisionOn(scratch, 'cat link*/*')).reason, /more than the 10000 files/);
    const long = { tool_name: 'Read', tool_input: { file_path: `${scratch.project}/${'a/../'.repeat(1000)}.env` } };
    assert.equal((await decisionOn(scratch, long)).decision, 'deny');
  });
});
