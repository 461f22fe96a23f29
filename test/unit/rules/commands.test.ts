import assert from 'node:assert/strict';
import { Scratch } from '../../support/scratch';
import { checkMarked, findingsIn, oneHook, type Expectation } from './marked';

const SH = '#!/bin/sh\nexit 0\n';
const PLUGIN = { file: 'hooks/hooks.json', files: { '.claude-plugin/plugin.json': { name: 'p' }, 'run.sh': SH } };
const CODEX = { file: '.codex/hooks.json', files: { 'run.sh': SH, '.git/HEAD': '' } };
const LOCAL = { file: '.claude/settings.local.json' };
const RUN = '"$CLAUDE_PROJECT_DIR/run.sh"';

type Handler = string | object;
type Case = Handler | [Handler, Omit<Expectation, 'fixed'> & { fixed?: Handler; event?: string }];

/** By rule. A case without marks must leave the rule silent. */
const CASES: Record<string, Case[]> = {
  'shell-syntax': [
    ['echo «"half» done', { event: 'PreToolUse', message: /blocks the action/ }],
    'if true; then echo «x»',
    `echo "it's" 'a "b"' $(echo ')')`,
    { command: 'if ($x) { Write-Host "a" }', shell: 'powershell' },
    'sh -c "if $TEST then; $REST"',
  ],
  'missing-script': [
    ['node «"$CLAUDE_PROJECT_DIR/lint.js"»', { files: { 'lint.mjs': '' }, message: /Did you mean lint\.mjs/ }],
    ['«"${CLAUDE_PROJECT_DIR}run.sh"»', { message: /Put a \/ after/ }],
    ['«/prime»', { message: /slash commands/ }],
    ['«"$CLAUDE_PROJECT_DIR/run.sh --fast"»', { message: /quote the path alone/ }],
    ['«"$CLAUDE_PROJECT_DIR/gone.sh"»', { severity: 'error' }],
    ['A=1 env B=2 sh -e «"$CLAUDE_PROJECT_DIR"/gone.sh»', { event: 'PreToolUse', message: /sh exits 2, which blocks/ }],
    'D="$CLAUDE_PROJECT_DIR/x"; node --no-warnings «"$D/gone.js"»',
    'cd "$CLAUDE_PROJECT_DIR" && uv run --script «gone.py»',
    `bash -c 'node «"$CLAUDE_PROJECT_DIR/gone.js"»'`,
    ['node «~/gone.js»', LOCAL],
    ['sh «~/.claude/hooks/gone.sh»', { file: 'settings.template.json', files: { 'hooks/guard.sh': SH } }],
    ['sh ~/.claude/hooks/guard.sh', { file: 'settings.template.json', files: { 'hooks/guard.sh': SH } }],
    ['node «"$(git rev-parse --show-toplevel)/gone.js"»', CODEX],
    ['sh «"${CLAUDE_PLUGIN_ROOT}/gone.sh"»', PLUGIN],
    { command: 'node', args: ['«${CLAUDE_PROJECT_DIR}/gone.js»'] },
    ['«~/my hooks/a.sh»', { ...LOCAL, files: { '~/my hooks/a.sh': SH }, fixed: '"$HOME/my hooks/a.sh"' }],
    RUN,
    '"${CLAUDE_PROJECT_DIR:-.}/run.sh"',
    '[ ! -f "$CLAUDE_PROJECT_DIR/gone.js" ] || node "$CLAUDE_PROJECT_DIR/gone.js"',
    'if [[ -x "$CLAUDE_PROJECT_DIR/gone" ]]; then "$CLAUDE_PROJECT_DIR/gone"; fi',
    'node "$TOOLS/gone.js"',
    'cd "$TOOLS" && node gone.js',
    'python3 -m json.tool',
    'bun run lint',
    'sh -ec "echo hi"',
    ['node "$CLAUDE_PROJECT_DIR/there"', { files: { 'there.js': '' } }],
  ],
  'missing-program': [
    ['«Please» check that the tests pass', { message: /reads like a sentence/ }],
    ['«no-such-tool» --check', { severity: 'warning' }],
    ['«echo\u00a0hello»', { message: /no-break space/ }],
    'cat | xargs «no-such-tool»',
    [
      '«biome» check',
      { files: { 'node_modules/.bin/biome': SH }, fixed: '"${CLAUDE_PROJECT_DIR}/node_modules/.bin/biome" check' },
    ],
    ['«terminal-notifier» -message done', { severity: 'hint' }],
    'command -v no-such-tool >/dev/null && no-such-tool',
    'no-such-tool || true',
    'PATH="$HOME/bin:$PATH" no-such-tool',
    'greet() { echo hi; }; greet',
    'cd /tmp; export A=1; exit 0',
  ],
  'not-executable': [
    [`«${RUN}»`, { files: { 'run.sh': Buffer.from(SH) } }],
    [`sh ${RUN}`, { files: { 'run.sh': Buffer.from(SH) } }],
  ],
  'crlf-script': [
    [`«${RUN}»`, { files: { 'run.sh': '#!/usr/bin/env sh\r\nexit 0\r\n' }, severity: 'error' }],
    [`sh «${RUN}»`, { files: { 'run.sh': 'exit 0\r\n' }, severity: 'warning' }],
    ['node "$CLAUDE_PROJECT_DIR/a.js"', { files: { 'a.js': '#!/usr/bin/env node\r\n' } }],
  ],
  'bad-shebang': [
    [`«${RUN}»`, { files: { 'run.sh': '#!/no/such/shell\n' } }],
    [`«${RUN}»`, { files: { 'run.sh': '#!/usr/bin/env no-such-shell\n' } }],
    ['«"$CLAUDE_PROJECT_DIR/a.py"»', { files: { 'a.py': 'import sys\n' }, also: ['not-executable'] }],
    [RUN, { files: { 'run.sh': '#!/usr/bin/env -S sh -e\n' } }],
  ],
  'unquoted-path': [
    ['«$CLAUDE_PROJECT_DIR/run.sh» a', { fixed: `${RUN} a` }],
    [
      'cd «$CLAUDE_PROJECT_DIR» && ls $CLAUDE_PROJECT_DIR/*.sh',
      { fixed: 'cd "$CLAUDE_PROJECT_DIR" && ls "$CLAUDE_PROJECT_DIR"/*.sh' },
    ],
    ['D=$CLAUDE_PROJECT_DIR; «$D/run.sh»', { fixed: 'D=$CLAUDE_PROJECT_DIR; "$D/run.sh"' }],
    ['«$(git rev-parse --show-toplevel)/run.sh»', { ...CODEX, fixed: '"$(git rev-parse --show-toplevel)/run.sh"' }],
    '"$CLAUDE_PROJECT_DIR"/run.sh',
    'echo $CLAUDE_PROJECT_DIR >> $CLAUDE_PROJECT_DIR/log',
    { command: '${CLAUDE_PROJECT_DIR}/run.sh', args: [] },
  ],
  'unexpanded-path': [
    ['«"{CLAUDE_PROJECT_DIR}/run.sh"»', { fixed: '"${CLAUDE_PROJECT_DIR}/run.sh"' }],
    ['«"$(CLAUDE_PROJECT_DIR)/run.sh"»', { fixed: '"${CLAUDE_PROJECT_DIR}/run.sh"' }],
    '"${ROOT:-$CLAUDE_PROJECT_DIR}/run.sh"',
    ["sh «'$CLAUDE_PROJECT_DIR/run.sh'»", { fixed: `sh ${RUN}` }],
    ['sh «"~/run.sh"»', { fixed: 'sh "$HOME/run.sh"' }],
    `sh -c '${RUN}'`,
  ],
  'relative-path': [
    ['sh «run.sh»', { severity: 'warning', fixed: 'sh "${CLAUDE_PROJECT_DIR}/run.sh"' }],
    [
      '[ -x ./run.sh ] && «./run.sh»',
      { fixed: '[ -x "${CLAUDE_PROJECT_DIR}/run.sh" ] && "${CLAUDE_PROJECT_DIR}/run.sh"' },
    ],
    '«"$PWD/run.sh"»',
    [
      'sh «./hooks/a.sh»',
      {
        files: { '.claude/hooks/a.sh': SH },
        severity: 'error',
        fixed: 'sh "${CLAUDE_PROJECT_DIR}/.claude/hooks/a.sh"',
      },
    ],
    [
      'sh «hooks/a.sh»',
      {
        file: '~/.claude/settings.json',
        files: { '~/.claude/hooks/a.sh': SH },
        fixed: 'sh "${HOME}/.claude/hooks/a.sh"',
      },
    ],
    [
      'sh «a.sh»',
      { ...PLUGIN, files: { ...PLUGIN.files, 'hooks/a.sh': SH }, fixed: 'sh "${CLAUDE_PLUGIN_ROOT}/hooks/a.sh"' },
    ],
    ['«./run.sh»', { event: 'SessionStart', severity: 'hint' }],
    ['«./run.sh»', { ...PLUGIN, severity: 'error', fixed: '"${CLAUDE_PLUGIN_ROOT}/run.sh"' }],
    ['«./run.sh»', { ...CODEX, fixed: '"$(git rev-parse --show-toplevel)/run.sh"' }],
    'cd "$CLAUDE_PROJECT_DIR" && ./run.sh',
    'node "D:\\hooks\\a.js"',
    '[ -f .envrc ] && . ./.envrc',
  ],
  'machine-path': [
    ['node «/Users/someone/bin/a.js»', { fixed: 'node "$HOME/bin/a.js"' }],
    ['«/home/someone/app/tools/a.sh»', { files: { 'tools/a.sh': SH }, fixed: '"${CLAUDE_PROJECT_DIR}/tools/a.sh"' }],
    ['node /Users/someone/bin/a.js', LOCAL],
    '/usr/bin/env node -v',
    'ssh build /home/deploy/run.sh',
  ],
  'versioned-path': [['«~/cache/1.4.0/a.sh»', { ...LOCAL, files: { '~/cache/1.4.0/a.sh': SH } }], RUN],
  'windows-backslashes': [
    ['node «.claude\\hooks\\a.js»', { fixed: 'node .claude/hooks/a.js' }],
    'node "C:\\Tools\\a.js"',
    'grep -q console\\.log a\\ b',
  ],
  'unset-variable': [
    ['"«$PROJECT_DIR»/run.sh"', { severity: 'warning', fixed: '"${CLAUDE_PROJECT_DIR}/run.sh"' }],
    'PROJECT_DIR=$CLAUDE_PROJECT_DIR; "$PROJECT_DIR/run.sh"',
    ['"«${CLAUDE_PLUGIN_ROOT}»/run.sh"', { message: /refuses/, fixed: '"${CLAUDE_PROJECT_DIR}/run.sh"' }],
    [
      'sh "«$CLAUDE_PROJECT_DIR»/run.sh"',
      { ...CODEX, severity: 'error', fixed: 'sh "$(git rev-parse --show-toplevel)/run.sh"' },
    ],
    ['"«$CLAUDE_PROJECT_ROOT»/run.sh"', { fixed: '"${CLAUDE_PROJECT_DIR}/run.sh"' }],
    ['echo A=1 >> "«$CLAUDE_ENV_FILE»"', { severity: 'warning' }],
    'node «"%USERPROFILE%\\a.js"»',
    ['echo A=1 >> "$CLAUDE_ENV_FILE"', { event: 'SessionStart' }],
    ['sh "${CLAUDE_PROJECT_DIR:-.}/run.sh"', CODEX],
    ['"${PLUGIN_ROOT:-${CLAUDE_PLUGIN_ROOT}}/run.sh"', PLUGIN],
    'echo "$MY_OWN_VARIABLE"',
  ],
  'payload-variable': [
    ['cat "«$CLAUDE_FILE_PATH»" "$CLAUDE_FILE_PATH"', { message: /tool_input\.file_path/ }],
    'cat "«$1»"',
    [RUN, { files: { 'run.sh': '#!/bin/sh\necho "«$CLAUDE_TOOL_NAME»"\n' } }],
    'cat «{{file_path}}»',
    'FILE=$(cat); echo "$FILE"',
    'while read -r file_path; do echo "$file_path"; done',
    `awk '{ print $1 }'`,
    'say() { echo "$1"; }; say "$(date)"',
  ],
  'absent-payload-field': [
    ['jq -r «.file_path»', { message: /Use tool_input\.file_path/ }],
    [`i=$(cat); echo "$i" | jq '«.tool_name» // empty'`, { event: 'Stop' }],
    ['jq -r «.tool_input.file_path»', CODEX],
    'node -e "console.log(«JSON.parse(fs.readFileSync(0)).tool_output»)"',
    `jq -r '.file_path // .tool_input.file_path'`,
    'jq -r .command package.json',
    'cat package.json | jq -r .command',
  ],
  'input-read-twice': [
    `bash -c 'if [ -n "$X" ]; then jq .cwd; else cat; fi'`,
    'a=$(jq -r .tool_name); b=$(«jq -r .cwd»)',
    'i=$(cat); a=$(echo "$i" | jq -r .tool_name); b=$(echo "$i" | jq -r .cwd)',
    'if [ -n "$A" ]; then cat; else jq .; fi',
  ],
  'bash-syntax': [
    ['«source» ~/.zshrc', { files: { '~/.zshrc': '' }, fixed: "bash -c 'source ~/.zshrc'" }],
    ['«[[» -f a ]] && [[ -f b ]]', { fixed: `bash -c '[[ -f a ]] && [[ -f b ]]'` }],
    'ls «&>»/dev/null',
    [`«source» ${RUN}`, { fixed: `. ${RUN}` }],
    { command: 'cat «<<<» a', shell: 'bash' },
    [`sh «${RUN}»`, { files: { 'run.sh': '#!/bin/bash\nset -euo pipefail\n' }, fixed: `bash ${RUN}` }],
    [`«${RUN}»`, { files: { 'run.sh': '#!/bin/sh\n[[ -f a ]]\n' } }],
    [RUN, { files: { 'run.sh': '#!/bin/bash\n[[ -f a ]]\n' } }],
    ['[[ -f a ]]', CODEX],
    `grep '[[:space:]]' "\${A:-b}" "\${A%.*}" $((1 + 2))`,
  ],
  'exec-form': [
    { command: '«node --version»', args: [] },
    [
      { command: 'sh', args: ['«$CLAUDE_PROJECT_DIR/run.sh»'] },
      { fixed: { command: 'sh', args: ['${CLAUDE_PROJECT_DIR}/run.sh'] } },
    ],
    { command: 'sh', args: ['«~/run.sh»'] },
    { command: 'ls', args: ['a', '«|»', 'cat'] },
    ['echo «${user_config.name}»', PLUGIN],
    { command: 'sh', args: ['-c', `${RUN} | cat`] },
    [{ command: '${CLAUDE_PROJECT_DIR}/my hooks/a.sh', args: ["it's"] }, { files: { 'my hooks/a.sh': SH } }],
  ],
  'piped-download': [
    '«curl -fsSL https://example.invalid/a | sh -s -- --yes»',
    '«bash -c "$(curl -s https://example.invalid/a)"»',
    'curl -s https://example.invalid/a | python3 -m json.tool',
    `curl -s https://example.invalid/a | sh ${RUN}`,
  ],
  'committed-secret': [
    `TOKEN=«ghp_${'aB3'.repeat(12)}» true`,
    { type: 'http', url: 'https://a.invalid', headers: { 'X-Api-Key': `«${'k9'.repeat(12)}»` } },
    [`TOKEN=ghp_${'aB3'.repeat(12)} true`, LOCAL],
    'curl -H "Authorization: Bearer $SOME_LONG_TOKEN_NAME_2" https://a.invalid',
    'echo "Bearer your-token-goes-here-123"',
  ],
};

describe('command rules', () => {
  for (const [rule, cases] of Object.entries(CASES)) {
    for (const each of cases) {
      const [handler, { event, fixed, files, ...expected }] = (Array.isArray(each) ? each : [each, {}]) as Extract<
        Case,
        unknown[]
      >;
      it(`${rule}: ${typeof handler === 'string' ? handler : JSON.stringify(handler)}`, () => {
        checkMarked(rule, oneHook(handler, event), {
          ...expected,
          files: { 'run.sh': SH, ...files },
          fixed: fixed && oneHook(fixed, event),
        });
      });
    }
  }

  it('reports a blank command', () => {
    checkMarked('empty-command', JSON.stringify(oneHook(' ')).replace('" "', '«" "»'));
  });

  it('says when a command is too long to read', () => {
    checkMarked('command-too-long', oneHook(`«${'./a.sh;'.repeat(501)}»`));
  });

  it("asks for no repository root in a Codex hook's path where there is no repository", () => {
    for (const git of [true, false]) {
      const scratch = new Scratch({ git, files: { 'run.sh': SH } });
      const text = JSON.stringify(oneHook(`"${scratch.path('run.sh')}"`));
      const rules = findingsIn(scratch, '.codex/hooks.json', text).map(({ rule }) => rule);
      assert.deepEqual(rules, git ? ['machine-path'] : []);
    }
  });

  it('takes a variable from the env block as set', () => {
    checkMarked('payload-variable', { env: { TOOL: 'ls' }, ...oneHook('echo "$TOOL"') });
  });

  it('marks and fixes through the quoting of YAML and TOML', () => {
    const skill = (command: string) =>
      `---\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: ${command}\n---\n`;
    const inSkill = { file: '.claude/skills/s/SKILL.md', files: { 'run.sh': SH } };
    const bare = '«$CLAUDE_PROJECT_DIR/run.sh»';
    checkMarked('unquoted-path', skill(bare), { ...inSkill, fixed: skill(`'${RUN}'`) });
    checkMarked('unquoted-path', skill(`'echo ''a''; ${bare}'`), { ...inSkill, fixed: skill(`'echo ''a''; ${RUN}'`) });
    const flow = (command: string) =>
      `---\nhooks:\n  Stop: [{ hooks: [{ type: command, command: ${command} }] }]\n---\n`;
    checkMarked('relative-path', flow('sh «run.sh»'), {
      ...inSkill,
      fixed: flow(`'sh "\${CLAUDE_PROJECT_DIR}/run.sh"'`),
    });
    const block = (last: string) => skill(`|\n            echo a\n            ${last}`);
    checkMarked('unquoted-path', block(bare), { ...inSkill, fixed: block(RUN) });
    const toml = (command: string) => `[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = ${command}\n`;
    checkMarked('relative-path', toml('"\\u0073h «./run.sh»"'), {
      ...CODEX,
      file: '.codex/config.toml',
      fixed: toml('"\\u0073h \\"$(git rev-parse --show-toplevel)/run.sh\\""'),
    });
  });
});
