// Slips as people make them in each format, and what `--fix` makes of the whole file.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parse as parseYaml, stringify } from 'yaml';
import { tomlEdits } from '../../../src/manifests/edit/toml-edit';
import { applyFixes } from '../../../src/rules/engine/apply-fixes';
import { withSafeFixes } from '../../../src/rules/repair';
import type { RuleFinding } from '../../../src/rules/rule';
import { Scratch } from '../../support/scratch';
import { findingsIn } from './marked';

const [SETTINGS, SKILL, TOML] = ['.claude/settings.json', '.claude/skills/a/SKILL.md', '.codex/config.toml'];
const scratch = new Scratch({ files: { 'scripts/log.sh': '#!/bin/sh\n' } });
const faults = (file: string, text: string) =>
  findingsIn(scratch, file, text).filter(({ severity }) => severity !== 'hint');
const fixed = (file: string, text: string) => withSafeFixes(text, (each) => findingsIn(scratch, file, each));

const skill = (...lines: string[]) =>
  [
    '---',
    'name: a',
    'description: Use when: ever',
    'hooks:',
    '  PreToolUse:',
    ...lines.map((line) => `    ${line}`),
    '---',
    'Text',
    '',
  ].join('\n');
const handler = (...lines: string[]) =>
  skill('- matcher: Bash', '  hooks:', '    - type: command', ...lines.map((line) => `      ${line}`));
const matching = (matcher: string) =>
  skill(`- matcher: ${matcher}`, '  hooks:', '    - type: command', '      command: date');
const toml = (...lines: string[]) => ['model = "m"', '', ...lines, '', '[tui]', 'theme = "a"', ''].join('\n');
const json = (...groups: object[]) => JSON.stringify({ hooks: { PreToolUse: groups } }, null, 2);

const DATE = { type: 'command', command: 'date' };
const PWD = { ...DATE, command: 'pwd' };
const [GROUP, HANDLER] = ['[[hooks.PreToolUse]]', '[[hooks.PreToolUse.hooks]]'];
const PAIRS = ['type = "command"', "command = 'date' # why"];

const TWO_EVENTS = handler('command: |', '  date', '  pwd').replace(
  '---\nText',
  '  # Mine\n  SessionEnd:\n    - hooks: [{ type: command, command: date }]\nmodel: opus\n---\nText',
);

const SLIPS: Record<string, [file: string, written: string, meant: string]> = {
  'a quoted variable before a path': [
    SKILL,
    handler('command: "$CLAUDE_PROJECT_DIR"/scripts/log.sh'),
    handler(`command: '"$CLAUDE_PROJECT_DIR"/scripts/log.sh'`),
  ],
  'the same with an argument, a comment and a field after it': [
    SKILL,
    handler('command: "$CLAUDE_PROJECT_DIR"/scripts/log.sh "a # b" # why', 'timeout: 5'),
    handler(`command: '"$CLAUDE_PROJECT_DIR"/scripts/log.sh "a # b"' # why`, 'timeout: 5'),
  ],
  'single quotes within single quotes': [
    SKILL,
    handler("command: 'echo 'hi' >> /tmp/l' # why"),
    handler("command: 'echo ''hi'' >> /tmp/l' # why"),
  ],
  'double quotes within double quotes, around a #': [
    SKILL,
    handler('command: "echo "step #2" >&2"'),
    handler(`command: 'echo "step #2" >&2'`),
  ],
  'names in quotes of their own': [SKILL, matching('"Edit"|"Write"'), matching("'Edit|Write'")],
  'names in quotes, with commas': [SKILL, matching("'Edit', Write"), matching("'Edit|Write'")],
  'an event that is not indented': [SKILL, matching('Bash').replace(/^ {2}/gm, ''), matching('Bash')],
  'several events that are not indented, before another key': [SKILL, TWO_EVENTS.replace(/^ {2}/gm, ''), TWO_EVENTS],
  'a bare star': [SKILL, matching('*'), matching("'*'")],
  'a glob that is also no regex': [SKILL, matching('*Edit'), matching("'.*Edit'")],
  'a colon in a command': [
    SKILL,
    handler("command: echo 'note: done' >&2"),
    handler("command: 'echo ''note: done'' >&2'"),
  ],
  'a command that starts with a test': [
    SKILL,
    handler('command: [ -f a ] || date'),
    handler("command: '[ -f a ] || date'"),
  ],
  'a # within the quotes of a command': [
    SKILL,
    handler('command: echo "step #2" >> /tmp/l # why', 'timeout: 5'),
    handler(`command: 'echo "step #2" >> /tmp/l' # why`, 'timeout: 5'),
  ],
  'a negated command': [SKILL, handler('command: ! grep -q foo'), handler("command: '! grep -q foo'")],
  'a negated command of two lines': [
    SKILL,
    handler('command: ! grep -q', "  'a #b'"),
    handler("command: '! grep -q", "  ''a #b'''"),
  ],
  'a negated command in braces': [
    SKILL,
    skill('- hooks: [{ type: command, command: ! grep -q foo, timeout: 5 }]'),
    skill("- hooks: [{ type: command, command: '! grep -q foo', timeout: 5 }]"),
  ],
  'a command that is only a test': [SKILL, handler('command: [ -f a ]'), handler("command: '[ -f a ]'")],
  'a command that is only a block': [SKILL, handler('command: { date; pwd; }'), handler("command: '{ date; pwd; }'")],
  'no type in YAML': [
    SKILL,
    skill('- hooks:', '    - command: date # why'),
    skill('- hooks:', '    - type: command', '      command: date # why'),
  ],
  'a handler outside a group in YAML': [
    SKILL,
    skill('- matcher: Bash', '  # Mine', '  type: command', "  command: 'date' # why", '- hooks: []'),
    skill('# Mine', '- matcher: Bash', '  hooks:', '    - type: command', "      command: 'date' # why", '- hooks: []'),
  ],
  'a script of several lines outside a group': [
    SKILL,
    skill('- type: command', '  command: |', '    date', '    date'),
    skill('- hooks:', '    - type: command', '      command: |', '        date', '        date'),
  ],
  'a group without its dash': [
    SKILL,
    skill('matcher: Bash', 'hooks:', '  - type: command', '    command: date'),
    matching('Bash'),
  ],
  'a list of matchers in YAML': [SKILL, matching('\n      - Edit\n      - Write'), matching('Edit|Write')],
  'if on a group in YAML': [
    SKILL,
    skill('- if: Bash(rm *)', '  matcher: Bash', '  hooks:', '    - type: command', '      command: date'),
    skill('- matcher: Bash', '  hooks:', '    - if: Bash(rm *)', '      type: command', '      command: date'),
  ],
  'single brackets': [
    TOML,
    toml('[hooks.PreToolUse] # Mine', 'matcher = "Bash"', HANDLER, ...PAIRS),
    toml(`${GROUP} # Mine`, 'matcher = "Bash"', HANDLER, ...PAIRS),
  ],
  'single brackets on a handler': [
    TOML,
    toml(GROUP, '[hooks.PreToolUse.hooks]', ...PAIRS),
    toml(GROUP, HANDLER, ...PAIRS),
  ],
  'single brackets twice': [
    TOML,
    toml('[hooks.PreToolUse]', HANDLER, ...PAIRS, '[hooks.PreToolUse]', 'matcher = "Bash"', 'hooks = []'),
    toml(GROUP, HANDLER, ...PAIRS, GROUP, 'matcher = "Bash"', 'hooks = []'),
  ],
  'single brackets around a handler': [TOML, toml('[hooks.PreToolUse]', ...PAIRS), toml(GROUP, '', HANDLER, ...PAIRS)],
  'no header for the group': [TOML, toml(HANDLER, ...PAIRS), toml(GROUP, '', HANDLER, ...PAIRS)],
  'a handler outside a group in TOML': [
    TOML,
    toml(GROUP, 'matcher = "Bash"', ...PAIRS),
    toml(GROUP, 'matcher = "Bash"', '', HANDLER, ...PAIRS),
  ],
  'no type in TOML': [TOML, toml(GROUP, HANDLER, PAIRS[1]!), toml(GROUP, HANDLER, ...PAIRS)],
  'a command as a list': [
    TOML,
    toml(GROUP, HANDLER, PAIRS[0]!, 'command = ["sh", "-c", "echo $HOME >&2", "$HOME/a b"]'),
    toml(GROUP, HANDLER, PAIRS[0]!, String.raw`command = "sh -c 'echo $HOME >&2' \"$HOME/a b\""`),
  ],
  'an event outside hooks in TOML': [
    TOML,
    toml('[[PreToolUse]]', '[[PreToolUse.hooks]]', ...PAIRS),
    toml(GROUP, HANDLER, ...PAIRS),
  ],
  'a missing comma': [SETTINGS, json({ hooks: [DATE] }).replace('"command",', '"command"'), json({ hooks: [DATE] })],
  'a # comment in JSON': [
    SETTINGS,
    json({ hooks: [DATE] }).replace('\n', '\n  # My "hooks", don\'t touch\n'),
    json({ hooks: [DATE] }),
  ],
  'a # comment after a text that holds one': [
    SETTINGS,
    json({ hooks: [{ ...DATE, command: 'date # now' }] }).replace('now"', 'now" #why'),
    json({ hooks: [{ ...DATE, command: 'date # now' }] }),
  ],
  'a matcher on the handler': [
    SETTINGS,
    json({ hooks: [{ ...DATE, matcher: 'Bash' }] }),
    json({ matcher: 'Bash', hooks: [DATE] }),
  ],
  'if on a group': [
    SETTINGS,
    json({ matcher: 'Bash', if: 'Bash(rm *)', hooks: [DATE, { ...DATE, command: 'true' }] }),
    json({
      matcher: 'Bash',
      hooks: [
        { if: 'Bash(rm *)', ...DATE },
        { if: 'Bash(rm *)', ...DATE, command: 'true' },
      ],
    }),
  ],
  'if on a group, and the same on one of its handlers': [
    SETTINGS,
    json({ matcher: 'Bash', if: 'Bash(rm *)', hooks: [DATE, { if: 'Bash(rm *)', ...PWD }] }),
    json({ matcher: 'Bash', hooks: [DATE, PWD].map((each) => ({ if: 'Bash(rm *)', ...each })) }),
  ],
  'two rules in one pair of brackets': [
    SETTINGS,
    json({ matcher: 'Bash(rm *|sudo *)', hooks: [DATE] }),
    json({
      matcher: 'Bash',
      hooks: [
        { if: 'Bash(rm *)', ...DATE },
        { if: 'Bash(sudo *)', ...DATE },
      ],
    }),
  ],
  'rules for two tools': [
    SETTINGS,
    json({ matcher: 'Edit(*.py)|Write(*.py)', hooks: [DATE] }),
    json(
      { matcher: 'Edit', hooks: [{ if: 'Edit(*.py)', ...DATE }] },
      { matcher: 'Write', hooks: [{ if: 'Write(*.py)', ...DATE }] },
    ),
  ],
  'events outside hooks, one of them misspelled': [
    SETTINGS,
    JSON.stringify({ model: 'opus', Stop: [{ hooks: [DATE] }], preToolUse: [{ hooks: [DATE] }] }),
    JSON.stringify({ model: 'opus', hooks: { Stop: [{ hooks: [DATE] }], PreToolUse: [{ hooks: [DATE] }] } }),
  ],
  'an event outside hooks that lacks a letter': [
    SETTINGS,
    JSON.stringify({ SesionStart: [{ hooks: [DATE] }] }),
    JSON.stringify({ hooks: { SessionStart: [{ hooks: [DATE] }] } }),
  ],
  'an event beside hooks': [
    SETTINGS,
    JSON.stringify({ hooks: { SessionEnd: [] }, Stop: [{ hooks: [DATE] }] }),
    JSON.stringify({ hooks: { Stop: [{ hooks: [DATE] }], SessionEnd: [] } }),
  ],
};

describe('slips in hook files', () => {
  for (const [name, [file, written, meant]] of Object.entries(SLIPS)) {
    it(`gives one finding and the meant file for ${name}`, () => {
      const found = faults(file, written);
      assert.equal(found.length, 1, found.map(({ message }) => message).join('\n'));
      if (file !== SETTINGS) assert.doesNotMatch(found[0]!.message, /"\w+": /);
      assert.equal(fixed(file, written), meant);
      assert.equal(fixed(file, written.replaceAll('\n', '\r\n')), meant.replaceAll('\n', '\r\n'));
      assert.deepEqual(faults(file, meant), []);
    });
  }

  it('gives each matcher on a handler a group, and keeps the handlers that have none', () => {
    const [edit, other] = [
      { ...DATE, command: 'true' },
      { ...DATE, command: 'pwd' },
    ];
    assert.equal(
      fixed(SETTINGS, json({ hooks: [{ ...DATE, matcher: 'Bash' }, other, { ...edit, matcher: 'Edit' }] })),
      json({ matcher: 'Bash', hooks: [DATE] }, { hooks: [other] }, { matcher: 'Edit', hooks: [edit] }),
    );
  });

  it("says so where a move costs a handler its group's value, and leaves the choice", () => {
    const own = { ...PWD, if: 'Bash(git *)' };
    const cases: [group: object, remedy: RegExp, title: string][] = [
      [
        { if: 'Bash(rm *)', hooks: [DATE, own] },
        /one has another already/,
        'Move "if" where there is none, and drop it for the handler with its own',
      ],
      [{ if: 'Bash(rm *)', hooks: [own] }, /one has another already/, 'Remove "if"'],
      [{ hooks: [{ ...DATE, matcher: 'Edit' }] }, /Move it/, 'Move "matcher" to the group, in place of "Bash"'],
    ];
    for (const [group, remedy, title] of cases) {
      const [{ message, fixes }] = faults(SETTINGS, json({ matcher: 'Bash', ...group })) as [RuleFinding];
      assert.match(message, remedy);
      assert.deepEqual(
        fixes.map((fix) => [fix.title, fix.safe]),
        [[title, false]],
      );
    }
  });

  it('only offers what could be meant in another way', () => {
    const offers: [string, string, string][] = [
      [SKILL, handler('command: "cut -d" " -f1"'), handler(`command: 'cut -d" " -f1'`)],
      [SKILL, handler('command: "my tool" "a"'), handler(`command: '"my tool" "a"'`)],
      [SKILL, handler("command: 'echo 'hi' >&2"), handler("command: 'echo ''hi'' >&2'")],
      [SKILL, handler('command: "date" | "cat"'), handler(`command: '"date" | "cat"'`)],
      [SKILL, handler('command: "echo "a\\tb" >&2"'), handler(`command: 'echo "a\\tb" >&2'`)],
      [SKILL, handler('command: &>/dev/null date'), handler("command: '&>/dev/null date'")],
      [SKILL, handler('command: date', 'if: Bash(echo #*)'), handler('command: date', "if: 'Bash(echo #*)'")],
      [SKILL, matching('!Edit'), matching("'!Edit'")],
      [
        SETTINGS,
        json({ hooks: [{ ...DATE, command: ['date -u', 'pwd'] }] }),
        json({ hooks: [{ ...DATE, command: 'date -u && pwd' }] }),
      ],
      [
        SETTINGS,
        json({ matcher: 'Edit', hooks: [{ ...DATE, matcher: 'Bash' }] }),
        json({ matcher: 'Bash', hooks: [DATE] }),
      ],
    ];
    for (const [file, written, meant] of offers) {
      assert.equal(fixed(file, written), written);
      assert.equal(applyFixes(written, faults(file, written)[0]!.fixes).text, meant);
    }
  });

  it('corrects an event unasked only where no other can be meant, and makes no duplicate', () => {
    const events = (...names: string[]) =>
      JSON.stringify({ hooks: Object.fromEntries(names.map((name) => [name, [{ hooks: [DATE] }]])) });
    assert.equal(fixed(SETTINGS, events('Stpo', 'PreTolUse')), events('Stop', 'PreToolUse'));
    assert.equal(fixed(SETTINGS, events('SesionStart', 'SessonStart')), events('SessionStart', 'SessonStart'));
    // Stop or Setup; two letters off; another host's word.
    for (const name of ['Stup', 'SesionStat', 'BeforeTool']) {
      assert.equal(fixed(SETTINGS, events(name)), events(name));
      assert.equal(faults(SETTINGS, events(name))[0]!.fixes.length, 1);
    }
  });

  it('names the sign that YAML takes out of a value', () => {
    const said = (command: string) =>
      faults(SKILL, handler(`command: ${command}`)).map(({ rule, message }) => `${rule}: ${message}`);
    assert.match(said('echo "step #2"').join(), /^misread-value: .*from the # on, as a comment\. Claude Code gets/);
    assert.match(said('! grep -q foo').join(), /^misread-value: YAML reads the ! .* as a tag/);
    assert.match(said('[ -f a ]').join(), /^misread-value: .* as a list\. Claude Code ignores every hook/);
    assert.match(faults(SKILL, matching('!Edit # why'))[0]!.message, /as a tag\. Claude Code ignores every hook/);
  });

  it('advises the quoting that the value lacks', () => {
    const advice: [text: string, remedy: string][] = [
      [handler("command: 'echo 'hi' >> /tmp/l'"), "Write each ' inside the value twice."],
      [handler('command: "echo "hi" >&2"'), 'Use single quotes around the value instead.'],
      [
        handler(String.raw`command: "grep '\.py' a"`),
        "Use single quotes around the value instead, and write each ' inside it twice.",
      ],
      [handler("command: echo 'a: b'"), "Put the whole value in single quotes, and write each ' inside it twice."],
      [handler("command: ! grep 'a'"), "Put the whole value in single quotes, and write each ' inside it twice."],
      [matching('"Edit"|"Write"'), "Write 'Edit|Write'."],
      [matching('*'), 'Put the whole value in single quotes.'],
    ];
    for (const [text, remedy] of advice) assert.equal(faults(SKILL, text)[0]!.message.split('. ').at(-1), remedy);
  });

  it('tells the cost of an event that is not indented once', () => {
    const said = (text: string) => faults(SKILL, text.replace(/^ {2}/gm, '')).map(({ message }) => message);
    assert.deepEqual(said(matching('Bash')), [
      'PreToolUse is not indented, so it stands outside "hooks". Claude Code ignores every hook in this file. Indent PreToolUse, with all that belongs to it.',
    ]);
    assert.match(said(matching('Bash').replace('Pre', 'Post')).join(), /^PostToolUse [^,]+,[^,]+ skips this entry\./);
  });

  it('names a # comment in JSON, also where other comments are allowed, and takes no text for one', () => {
    for (const file of [SETTINGS, '.gemini/settings.json'])
      assert.match(
        faults(file, '{\n  # Mine\n  "hooks": {}\n}')[0]!.message,
        /^JSON has no comments\. .* Remove it\.$/,
      );
    for (const command of ['"echo "step #2" >&2"', '"echo "#12" >&2"', '"grep " #" a.txt"']) {
      const written = json({ hooks: [DATE] }).replace('"date"', command);
      assert.equal(fixed(SETTINGS, written), written);
    }
  });

  it('is silent on the comments, tags and anchors that are meant', () => {
    const meant = [
      ['command: date # why'],
      ['command: date #12, and "why"'],
      [String.raw`command: echo \" # a "`],
      [`command: 'echo "step #2"' # it's "why"`],
      ['command: !!str date'],
      ['command: &mine date'],
      ['command: # why', '  date'],
      ['command: |', '  ! grep -q "a #b" # why'],
      ['command: date', "statusMessage: Don't wait # it's quick"],
      ['command: date', 'args: [ -u ]'],
    ];
    for (const lines of meant) assert.deepEqual(faults(SKILL, handler(...lines)), [], lines.join());
  });

  it('offers nothing where a fix would damage the file', () => {
    const cases: [string, string][] = [
      [SETTINGS, json({ hooks: [DATE] }).replace('"date"', '"sh" "a.sh"')],
      [SKILL, handler('command: echo a: b', '  more')],
      [SKILL, handler('command: "never closed')],
      [
        SKILL,
        skill('- type: command', '  command: &mine date', '- hooks:', '    - type: command', '      command: *mine'),
      ],
    ];
    for (const [file, text] of cases) {
      const [first] = faults(file, text);
      assert.deepEqual(first?.fixes, [], text);
    }
  });

  it('repairs any mix of slips to the meant value, and keeps every comment', () => {
    const command = fc.constantFrom(
      'date',
      'echo "a: b" >&2',
      "echo 'it' # x",
      'true\ntrue\n',
      '[ -f é ] || true',
      '*',
    );
    const group = fc.record({ command, slip: fc.constantFrom('none', 'type', 'group', 'list', 'matcher') });
    const property = fc.property(
      fc.array(group, { minLength: 1, maxLength: 4 }),
      fc.constantFrom('block', 'indentless', 'flow', 'toml'),
      (groups, style) => {
        const matcherAt = (index: number) =>
          style === 'toml' ? `mcp__a__b${index}` : ['Bash', 'Edit', 'Write', 'Read'][index];
        const meant = groups.map(({ command }, index) => ({
          matcher: matcherAt(index),
          hooks: [{ type: 'command', command }],
        }));
        const slipped = meant.map(
          ({ matcher, hooks: [own] }, index) =>
            ({
              none: { matcher, hooks: [own] },
              type: { matcher, hooks: [{ command: own!.command }] },
              group: { matcher, ...own },
              list: { matcher, hooks: own },
              matcher: { hooks: [{ ...own, matcher }] },
            })[groups[index]!.slip],
        );
        const pairs = (table: object) =>
          Object.entries(table).flatMap(([key, value]) => (key === 'hooks' ? [] : `${key} = ${JSON.stringify(value)}`));
        const body =
          style === 'toml'
            ? slipped
                .flatMap((each) => [
                  GROUP,
                  ...pairs(each),
                  ...('hooks' in each
                    ? [Array.isArray(each.hooks) ? HANDLER : HANDLER.slice(1, -1), ...pairs([each.hooks].flat()[0]!)]
                    : []),
                ])
                .join('\n')
            : stringify(
                { hooks: { PreToolUse: slipped } },
                { indentSeq: style === 'block', collectionStyle: style === 'flow' ? 'flow' : 'block' },
              ).replace(/^\{\s*([^]*)\}\s*$/, '$1\n');
        let count = 0;
        const remarked = body.replace(/^[ -]*(?:matcher|type)\b.*$/gm, (line) =>
          style === 'flow' ? line : `${line} # note ${count++}.`,
        );
        const after = fixed(style === 'toml' ? TOML : SKILL, style === 'toml' ? remarked : `---\n${remarked}---\n`);
        const value = style === 'toml' ? tomlEdits.read(after) : parseYaml(after.split('---')[1]!);
        assert.deepEqual(JSON.parse(JSON.stringify(value)), { hooks: { PreToolUse: meant } });
        for (let index = 0; index < count; index++) assert.ok(after.includes(`# note ${index}.`), after);
      },
    );
    fc.assert(property, { seed: 5, numRuns: 200 });
  });
});
