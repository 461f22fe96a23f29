import { checkMarked, oneHook, type Expectation } from './marked';

const H = '{"type":"command","command":"true"}';
const G = `{"hooks":[${H}]}`;
const CODEX = '.codex/hooks.json';
const PLUGIN = { file: 'hooks/hooks.json' };
const SKILL = { file: '.claude/skills/a/SKILL.md' };
const stop = (handler: string) => `{"hooks":{"Stop":[{"hooks":[${handler}]}]}}`;
const withField = (field: string) => stop(`{"type":"command","command":"true",${field}}`);
const skill = (handler: string) =>
  `---\nname: a\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          ${handler}\n---\nText`;

const CASES: Record<string, [marked: string | object, Expectation?][]> = {
  'unreadable-file': [[`${'['.repeat(100)}«[»`, { message: /100 levels/ }]],
  'invalid-syntax': [
    [
      '«\n»---\nhooks:\n  Stop: []\n---\n',
      { file: '.claude/skills/a/SKILL.md', fixed: '---\nhooks:\n  Stop: []\n---\n' },
    ],
    ['\n---\nname: a\n---\n', { file: '.claude/skills/a/SKILL.md' }],
    ['{"model": ""«$DIR»"/a.sh"}', { message: /quote inside a text is written \\"/ }],
    ['{«“hooks”»: {}}', { message: /curly quote/ }],
    ['{\n«<<<<<<<» HEAD\n}', { message: /merge conflict/ }],
    ['{«\u00a0»"hooks": {}}', { message: /no-break/ }],
    ['«```json»\n{}\n```', { message: /code fence/ }],
    [
      '{\n  «// Note»\n  "permissions": {"deny": []}\n}',
      { message: /including permissions\.deny/, fixed: '{\n  "permissions": {"deny": []}\n}' },
    ],
    ['{"hooks": {}«,»}', { fixed: '{"hooks": {}}' }],
    ['{"hooks":{"Stop":[{"hooks":[{"type":"command","command":«}»]}]}}'],
    ['«»', { file: CODEX, fixed: '{ "hooks": {} }' }],
    ['[[hooks.Stop]]\nmatcher «=»\n', { file: '.codex/config.toml', message: /will not start/ }],
    [''],
    ['{"a": "// no comment", "b": ",}"}'],
    [skill('command: "true"').replace('name: a', 'name: Use when: ever'), SKILL],
    ['---\nname: [broken\n---\nNo hooks here', SKILL],
  ],
  'byte-order-mark': [
    ['\uFEFF«{»"hooks":{}}', { file: CODEX }],
    ['\uFEFF«{»"hooks":{}}', PLUGIN],
    ['\uFEFF{"hooks":{}}'],
  ],
  'invalid-setting': [
    ['{"model": «5»}', { severity: 'error' }],
    ['{"disableAllHooks": «"false"»}', { fixed: '{"disableAllHooks": false}' }],
    ['{"statusLine": {«"padding"»: 1}}', { message: /"type" and "command"/ }],
    ['{«"$schema"»: "x", "hooks": {}}', { file: CODEX, fixed: '{"hooks": {}}' }],
    [
      '{"name":"a","hooks":«"more.json"»}',
      { file: '.claude-plugin/plugin.json', files: { 'more.json': '{}' }, fixed: '{"name":"a","hooks":"./more.json"}' },
    ],
    ['{"theme": 5, "env": {"A": 1}, "mine": [], "permissions": {"defaultMode": "manual"}}'],
  ],
  'duplicate-key': [
    [
      `{"hooks":{«"Stop"»:[${G}],"Stop":[{"hooks":[]}]}}`,
      { severity: 'error', fixed: `{"hooks":{"Stop":[${G},{"hooks":[]}]}}` },
    ],
    ['{«"model"»:"a","model":"b"}', { severity: 'warning' }],
    ['{«"hooks"»:{},"hooks":{}}', { file: CODEX, severity: 'error' }],
    ['{"//":"one","//":"two"}'],
  ],
  'misplaced-hooks': [
    [`{"permissions":{"allow":[],«"hooks"»:{"Stop":[${G}]}}}`, { message: /inside "permissions"/ }],
    [`{"parked":{"hooks":{"Stop":[${G}]}}}`],
    [`{«"Stop"»:[${G}],"SessionEnd":[]}`, { ...PLUGIN, fixed: `{"hooks":{"Stop":[${G}],"SessionEnd":[]}}` }],
    [`{"hooks":{},«"PreToolUse"»:[${G}]}`, { message: /whole file/ }],
    [`{«"Hooks"»:{"Stop":[${G}]}}`, { fixed: stop(H) }],
    [`{"hooks":{«"hooks"»:{"Stop":[${G}]}}}`, { fixed: stop(H) }],
    ['{"env":{"PreToolUse":"x"}}'],
  ],
  'unread-file': [
    [`---\n«hooks»:\n  Stop: [${G}]\n---\n`, { file: '.claude/skills/lint.md', message: /lint.SKILL\.md/ }],
    [`---\nhooks:\n  Stop: [${G}]\n---\n`, { file: '.claude/commands/skills/lint.md' }],
    [`{«"hooks"»:{"Stop":[${G}]}}`, { file: '.claude/hooks.json', message: /settings\.json/ }],
    [`{«"hooks"»:{"Stop":[${G}]}}`, { file: '.claude.json', message: /\.claude.settings\.json/ }],
    [`{"mcpServers":{"hooks":{"command":"server"}}}`, { file: '.mcp.json' }],
    [
      `{«"hooks"»:{"Stop":[${G}]}}`,
      { file: '.claude-plugin/hooks.json', files: { '.claude-plugin/plugin.json': { name: 'a' } } },
    ],
    [
      stop(H),
      {
        file: '.claude/hooks/all.json',
        files: { '.claude-plugin/plugin.json': { name: 'a', hooks: './.claude/hooks/all.json' } },
      },
    ],
    ['{"limit": 5, // a script\'s own settings\n}', { file: '.claude/hooks/config.json' }],
  ],
  'missing-hook-file': [
    ['{"name":"a","hooks":«"./more.json"»}', { file: '.claude-plugin/plugin.json' }],
    ['{"name":"a","hooks":"./more.json"}', { file: '.claude-plugin/plugin.json', files: { 'more.json': '{}' } }],
  ],
  'invalid-structure': [
    ['{"hooks":{"Stop":[{«"type":"command"»,"command":"true"}]}}', { fixed: stop(H) }],
    [`{"hooks":{"Stop":{«"hooks"»:[${H}]}}}`, { fixed: stop(H) }],
    [`{"hooks":{"Stop":[{«"hook"»:[${H}]}]}}`, { fixed: stop(H) }],
    [
      `{"hooks":{"PreToolUse":[{"matcher":«[»"Edit","Write"],"hooks":[]}]}}`,
      { message: /whole file/, fixed: '{"hooks":{"PreToolUse":[{"matcher":"Edit|Write","hooks":[]}]}}' },
    ],
    ['{"hooks":{"Stop":[{"matcher":null,"hooks":[]}]}}', { file: CODEX }],
  ],
  'misspelled-event': [
    [
      '[[hooks.«stop»]]\n[[hooks.stop.hooks]]\ntype = "command"\ncommand = "true"\n[[hooks."stop"]]\nhooks = []\n',
      {
        file: '.codex/config.toml',
        fixed:
          '[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "true"\n[[hooks."Stop"]]\nhooks = []\n',
      },
    ],
    ['{"hooks":{«"PostToolUse:Edit"»:[]}}', { message: /"matcher": "Edit"/ }],
    ['{"hooks":{«"afterFileEdit"»:[]}}', { message: /PostToolUse/ }],
    [`{"hooks":{«"stop"»:[${G}]}}`, { fixed: stop(H) }],
    ['{"hooks":{«"BeforeTool"»:[]}}', { message: /PreToolUse/ }],
    [
      '[[hooks.«pre_tool_use»]]\nhooks = []\n',
      { file: '.codex/config.toml', fixed: '[[hooks.PreToolUse]]\nhooks = []\n' },
    ],
    ['{"hooks":{«"Stpo"»:[], "SessionEnd": [{"hooks": [{"ty', { also: ['invalid-syntax'] }],
  ],
  'unsupported-event': [['{"hooks":{«"Notification"»:[]}}', { file: CODEX }], ['{"hooks":{"Notification":[]}}']],
  'unknown-event': [
    ['{"hooks":{«"PlanApproved"»:[]}}', { severity: 'warning', message: /newer/ }],
    ['[hooks.state."a:stop:0:0"]\nenabled = true\n', { file: '.codex/config.toml' }],
  ],
  'invalid-handler': [
    [withField('"timeout":«"30"»'), { message: /skips this entry/, fixed: withField('"timeout":30') }],
    [withField('"timeout":«5.0»'), { file: CODEX, message: /whole file/, fixed: withField('"timeout":5') }],
    [stop('{«"command"»:"true"}'), { fixed: stop(H) }],
    [stop('{"type":«"shell"»,"command":"true"}'), { fixed: stop(H) }],
    [stop('{"type":"command",«"comand"»:"true"}'), { fixed: stop(H) }],
    [withField('"async":true,"onFailure":«"block"»'), { file: CODEX }],
    [skill('command: «5»'), SKILL],
    [withField('"timeout":0.5')],
  ],
  'unsupported-handler': [
    ['{"hooks":{"SessionStart":[{"hooks":[{"type":«"prompt"»,"prompt":"Ready?"}]}]}}'],
    [stop('{"type":«"http"»,"url":"http://localhost"}'), { file: CODEX, message: /whole file/ }],
    [stop('{"type":"prompt","prompt":"Done?"}')],
  ],
  'ignored-field': [
    [withField('«"enabled"»:false'), { severity: 'warning', message: /still runs/ }],
    [withField('«"timout"»:5'), { fixed: withField('"timeout":5') }],
    [withField('«"once"»:true')],
    [withField('«"args"»:["a"]'), { file: CODEX, severity: 'warning' }],
    [withField('«"commandWindows"»:"true"'), { severity: 'hint' }],
    [`{"hooks":{"PreToolUse":[{«"if"»:"Bash(git *)","hooks":[]}]}}`],
    ['{"hooks":{«"_comment"»:"mine"}}', { severity: 'hint' }],
    ['{«"allowManagedHooksOnly"»:true}'],
    [
      oneHook({
        command: 'true',
        description: 'Mine',
        id: 'a',
        name: 'b',
        enabled: true,
        rewakeMessage: 'Look',
        hookwrightPause: {},
      }),
    ],
  ],
  'all-hooks-disabled': [
    ['{«"disableAllHooks"»:true}'],
    ['{"disableAllHooks":false}'],
    ['[features]\n«hooks» = false\n', { file: '.codex/config.toml' }],
    ['[features]\nhooks = true\ncodex_hooks = false\n', { file: '.codex/config.toml' }],
  ],
};

describe('loading rules', () => {
  for (const [rule, cases] of Object.entries(CASES)) {
    cases.forEach(([marked, expected], index) =>
      it(`${rule} ${index + 1}`, () => void checkMarked(rule, marked, expected)),
    );
  }
});
