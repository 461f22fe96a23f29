import { checkMarked, oneHook, type Expectation } from './marked';

const CODEX = { file: '.codex/hooks.json' };
const on = (matcher: string, event = 'PostToolUse') => oneHook('true', event, matcher);
const when = (condition: string, matcher?: string, event = 'PostToolUse') =>
  oneHook({ command: 'true', if: condition }, event, matcher);
const skill = (group: string) =>
  `---\nhooks:\n  PostToolUse:\n    - ${group}type: command\n          command: "true"\n---\n`;

const onEach = (matcher: string, ...rules: string[]) => ({
  hooks: { PostToolUse: [{ matcher, hooks: rules.map((rule) => ({ type: 'command', command: 'true', if: rule })) }] },
});

const CASES: Record<string, [marked: string | object, Expectation?][]> = {
  'invalid-regex': [
    [on('«*Edit»'), { severity: 'error', fixed: on('.*Edit') }],
    [on('«Bash(»')],
    [on(`«${'a'.repeat(4000)}(»`), { severity: 'error' }],
    [on('«^(?!Edit)»'), { ...CODEX, message: /look-around/ }],
    [on('«(?i)bash»')],
    [on('(?i)bash'), CODEX],
    [on('^(?!Edit)')],
  ],
  'rule-as-matcher': [
    [
      on('«Bash(git *)»'),
      {
        severity: 'error',
        fixed: {
          hooks: {
            PostToolUse: [{ matcher: 'Bash', hooks: [{ if: 'Bash(git *)', type: 'command', command: 'true' }] }],
          },
        },
      },
    ],
    [
      skill('matcher: «Bash(git *)»\n      hooks:\n        - '),
      { file: 'SKILL.md', fixed: skill(`matcher: 'Bash'\n      hooks:\n        - if: Bash(git *)\n          `) },
    ],
    [on('«Write(*.py)»')],
    [
      on('«Bash(rm .*)»'),
      {
        fixed: {
          hooks: {
            PostToolUse: [{ matcher: 'Bash', hooks: [{ if: 'Bash(rm *)', type: 'command', command: 'true' }] }],
          },
        },
      },
    ],
    [on('Edit|«Bash(git *)»'), { severity: 'warning' }],
    [on('Task(Create|Update)')],
    [on('Bash(Output)?')],
  ],
  'dead-matcher': [
    [on('«Edit:*.py»'), { severity: 'error' }],
    [on('«Update»'), { severity: 'error', fixed: on('Edit') }],
    [on('«shell»'), { ...CODEX, severity: 'error', fixed: on('Bash') }],
    [on('«Skill:deploy»'), { severity: 'error' }],
    [on('«Edit｜Write»'), { fixed: on('Edit|Write') }],
    [on('«“Bash”»')],
    [on('Bash:*')],
    [on('(?:Edit|Write).*')],
    [on('«bash»'), { severity: 'error', fixed: on('Bash') }],
    [on('Edit|«Wirte»'), { severity: 'warning', fixed: on('Edit|Write') }],
    [on('Edit|«MultiEdit»|Write'), { severity: 'hint' }],
    [on('«MultiEdit»'), { severity: 'error' }],
    [on('«Edit Write»'), { fixed: on('Edit|Write') }],
    [on('«/Bash/»'), { fixed: on('Bash') }],
    [on('«mcp__github»'), { fixed: on('mcp__github__.*') }],
    [on('^(«edit»|Write)$')],
    [on('«Edit, Write»'), { ...CODEX, fixed: on('Edit|Write') }],
    [on('«Bash»', 'SessionStart'), { message: /"startup"/ }],
    [on('«^start$x»', 'SessionStart')],
    ...['Edit, Write', 'Task', 'mcp__.*', 'mcp__a-b__c', 'MyTool', 'Bash|', 'Notebook.*', 'Edit ?'].map(
      (matcher): [object] => [on(matcher)],
    ),
    [on('explore', 'SubagentStop')],
    [on('.env|.envrc', 'FileChanged')],
    [on('Edit|Write'), CODEX],
  ],
  'empty-alternative': [[on('«Edit.*|»')], [on('Edit|')]],
  'ignored-matcher': [
    [on('«Bash»', 'Stop'), { fixed: oneHook('true', 'Stop') }],
    [on('*', 'Stop')],
    [on('.*', 'Stop')],
  ],
  'unknown-matcher-name': [
    [on('«MyTool»'), { severity: 'hint' }],
    [on('mcp__a__b')],
    [on('«(edit|write)»'), { severity: 'hint' }],
    [on('«Bash.»')],
    [on('.*search.*')],
    [on('mcp.*')],
    [on('Notebook.*')],
  ],
  'condition-off-tool-event': [
    [when('«Bash(git *)»', undefined, 'Stop'), { fixed: oneHook('true', 'Stop') }],
    [when('HookwrightPaused', undefined, 'Stop')],
  ],
  'dead-condition': [
    [when('«Edit(*.ts) || Write(*.ts)»', 'Edit|Write'), { fixed: onEach('Edit|Write', 'Edit(*.ts)', 'Write(*.ts)') }],
    [when('Bash(«rm *|sudo *»)', 'Bash'), { fixed: onEach('Bash', 'Bash(rm *)', 'Bash(sudo *)') }],
    [when('«Bash(git *)|Bash(gh *)»'), { message: /several/ }],
    [when('«Bash(git *»'), { fixed: when('Bash(git *)') }],
    [when('«bash»(git *)'), { fixed: when('Bash(git *)') }],
    [when('«Edit»(*.ts)', 'Bash'), { message: /matcher "Bash"/ }],
    [when('Edit(«*.{ts,js}»)')],
    [when('Bash(«rm .*»)'), { severity: 'warning', fixed: when('Bash(rm *)') }],
    [when('Bash(«^git push.*»)'), { severity: 'error', fixed: when('Bash(git push*)') }],
    [when('Edit(«.*\\.py$»)'), { fixed: when('Edit(*.py)') }],
    ...['Bash(cat .env.*)', 'Edit(*.test.*)', 'Read(.env.*)', 'Read(**/.*)'].map((rule): [object] => [when(rule)]),
    [when('Bash(git commit *)', 'Bash')],
    [when('Task(Explore)', 'Agent')],
    [when('mcp__a__b')],
  ],
  'unchecked-matcher': [[on(`«${'a'.repeat(4001)}»`), { severity: 'warning' }], [on('a'.repeat(4000))]],
  'unchecked-condition': [[when(`«Bash(${'a'.repeat(4000)})»`), { severity: 'warning' }]],
  'condition-misses-tool': [
    [JSON.stringify(when('Edit(*.ts)', 'Edit|Write')).replace('"Edit(*.ts)"', '«$&»')],
    [when('Edit(*.ts)', 'Edit')],
  ],
};

describe('matcher and condition rules', () => {
  for (const [rule, cases] of Object.entries(CASES)) {
    cases.forEach(([marked, expected], index) =>
      it(`${rule} ${index + 1}`, () => void checkMarked(rule, marked, expected)),
    );
  }
});
