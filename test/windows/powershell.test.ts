// PowerShell as the shell of other people's hooks. This needs no Windows.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { delimiter, dirname } from 'node:path';
import { interpreterOf, userLauncher } from '../../hosts/wiring/launcher';
import { runClaude } from '../support/claude';
import { run, runCli } from '../support/run';
import { Scratch } from '../support/scratch';
import { toolPath } from '../support/tools';
import { POWERSHELL_ENV } from '../support/windows/wine';

function withPowerShell(files: object = {}) {
  const scratch = new Scratch({ files: { ...files }, env: POWERSHELL_ENV });
  scratch.env.PATH += delimiter + dirname(toolPath('pwsh'));
  return scratch;
}

describe('a hook with "shell": "powershell"', () => {
  it('gets its placeholder and keeps exit code 2, in run as in the real Claude Code', async () => {
    const command = `node "\${CLAUDE_PROJECT_DIR}/guard.js" '\${CLAUDE_PROJECT_DIR}' "<$CLAUDE_PROJECT_DIR>"`;
    const scratch = withPowerShell({
      'guard.js': 'console.error(`Got ${process.argv.slice(2)}`); process.exit(2);',
      '.claude/settings.json': {
        hooks: { PreToolUse: [{ hooks: [{ type: 'command', shell: 'powershell', command }] }] },
      },
    });
    const got = /Got \$\{env:CLAUDE_PROJECT_DIR\},<>/;
    const { told } = await runClaude(scratch, {
      turns: [{ tool: 'Read', input: { file_path: scratch.path('guard.js') } }],
    });
    assert.match(told[1]!, got);
    const { json, stdout } = await runCli(scratch, [
      'run',
      '--event',
      'PreToolUse',
      '--tool',
      'Read',
      '--format',
      'json',
    ]);
    assert.equal(json.outcome, 'blocked');
    assert.match(stdout, got);
  });
});

describe("PowerShell's parser", () => {
  it('finds the same paths in our commands as we do, whatever letters they have', async () => {
    const scratch = withPowerShell();
    const name = fc.string({
      unit: fc.constantFrom(..."ab é鍵'‘’“”$`&;#@%!(){}[],=~".split('')),
      minLength: 1,
      maxLength: 12,
    });
    const interpreters = fc.sample(
      fc.record(
        { path: name.map((folder) => `C:/${folder}/node.exe`), isEditor: fc.boolean() },
        { noNullPrototype: true },
      ),
      { seed: 17, numRuns: 300 },
    );
    const lines = interpreters.map((interpreter) => userLauncher(scratch.places, interpreter, 'powershell'));
    assert.deepEqual(lines.map(interpreterOf), interpreters);

    scratch.write({ 'lines.json': lines });
    const script = `$words = foreach ($line in Get-Content lines.json -Raw | ConvertFrom-Json) {
      $call = [scriptblock]::Create($line).Ast.EndBlock.Statements[-1].PipelineElements[0]
      $call.CommandElements[-2].Value
    }
    ConvertTo-Json $words -EscapeHandling EscapeNonAscii`;
    const { json, stderr } = await run(scratch, toolPath('pwsh'), [
      '-NoProfile',
      '-NonInteractive',
      '-Command',
      script,
    ]);
    assert.equal(stderr, '');
    assert.deepEqual(
      json,
      interpreters.map(({ path }) => path),
    );
  });
});
