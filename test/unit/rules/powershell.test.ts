import assert from 'node:assert/strict';
import { loadInventory } from '../../../src/manifests/inventory';
import { filesOf } from '../../../src/rules/reading/targets';
import { Scratch } from '../../support/scratch';
import { checkMarked, oneHook, type Expectation } from './marked';

const files = { 'hooks/check.ps1': 'exit 0\n', 'hooks/guard.js': 'process.exit(2);\n', '.git/HEAD': '' };

const SITES = {
  claude: { file: '.claude/settings.json', handler: (command: string) => ({ command, shell: 'powershell' }) },
  codex: { file: '.codex/hooks.json', handler: (commandWindows: string) => ({ command: 'true', commandWindows }) },
  copilot: { file: '.github/hooks/a.json', handler: (powershell: string) => ({ bash: 'true', powershell }) },
};

type Case = [site: keyof typeof SITES, marked: string, expected?: Expectation & { fixed?: string }];

/** By rule. A case without marks must leave the rule silent. */
const CASES: Record<string, Case[]> = {
  'powershell-syntax': [
    [
      'claude',
      '«"C:\\Program Files\\nodejs\\node.exe"» "a.js"',
      { message: /syntax error/, fixed: '& "C:\\Program Files\\nodejs\\node.exe" "a.js"' },
    ],
    ['claude', '«"${CLAUDE_PROJECT_DIR}/hooks/check.ps1"»', { message: /prints the path/ }],
    ['codex', "echo a; «'C:\\Tools\\lint'» --fast"],
    [
      'claude',
      '& "«$CLAUDE_PROJECT_DIR»\\hooks\\check.ps1"',
      { message: /empty/, fixed: '& "${env:CLAUDE_PROJECT_DIR}\\hooks\\check.ps1"' },
    ],
    ['claude', 'node «%CLAUDE_PROJECT_DIR%»\\hooks\\guard.js', { message: /leaves/ }],
    ['claude', "node '«${CLAUDE_PROJECT_DIR}»/hooks/guard.js'", { message: /single quotes/ }],
    ['copilot', '& "«${COPILOT_PROJECT_DIR}»/hooks/check.ps1"'],
    [
      'codex',
      'node «hooks\\guard.js»',
      { message: /2 of guard\.js into 1/, fixed: 'node hooks\\guard.js; exit $LASTEXITCODE' },
    ],
    ['claude', 'node "${CLAUDE_PROJECT_DIR}/hooks/guard.js"'],
    ['copilot', 'node hooks/guard.js'],
    ['codex', '.\\hooks\\check.ps1'],
    ['claude', '"done"; "a" -eq "b"; "a" + "b"; "hooks/check.ps1" | Out-File log; $a = "x.exe"'],
    ['claude', '$CLAUDE_PROJECT_DIR = $env:CLAUDE_PROJECT_DIR; echo $CLAUDE_PROJECT_DIR # "a" b'],
    ['claude', 'cmd /c echo %CLAUDE_PROJECT_DIR%'],
  ],
  'missing-script': [
    ['claude', '& «"${CLAUDE_PROJECT_DIR}\\hooks\\chek.ps1"» -Fast', { message: /Did you mean check\.ps1/ }],
    ['claude', 'Set-Location $env:CLAUDE_PROJECT_DIR\\hooks; node «gone.js»'],
    ['codex', 'powershell.exe -NoProfile -File «.\\hooks\\gone.ps1»'],
    ['copilot', '«./hooks/gone.ps1»'],
    ['claude', '& "$env:CLAUDE_PROJECT_DIR\\hooks\\check.ps1"'],
    ['copilot', '.\\hooks\\check'],
    ['codex', 'if (Test-Path .\\gone.ps1) { .\\gone.ps1 }'],
    ['codex', '& "$env:TOOLS\\gone.ps1"; Get-Date | Out-File gone.log'],
  ],
  'machine-path': [
    ['codex', "& «'C:\\Users\\ann\\bin\\notify.exe'»"],
    ['codex', '& "$env:USERPROFILE\\bin\\notify.exe"'],
  ],
};

describe('rules on a command that PowerShell reads', () => {
  for (const [rule, cases] of Object.entries(CASES)) {
    for (const [site, marked, expected = {}] of cases) {
      it(`${rule}, ${site}: ${marked}`, () => {
        const { file, handler } = SITES[site];
        const hookFile = (command: string) => oneHook(handler(command), 'PreToolUse');
        checkMarked(rule, hookFile(marked), {
          ...expected,
          file,
          files,
          fixed: expected.fixed && hookFile(expected.fixed),
        });
      });
    }
  }

  it("knows the hook's script, for the views and the review", () => {
    const settings = oneHook(SITES.claude.handler('& "${CLAUDE_PROJECT_DIR}\\hooks\\check.ps1"'));
    const scratch = new Scratch({ files: { ...files, '.claude/settings.json': settings } });
    const [hook] = loadInventory(scratch.places).hooks;
    assert.deepEqual(filesOf(hook!, scratch.places), [scratch.path('hooks/check.ps1')]);
  });
});
