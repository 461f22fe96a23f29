// Slips that part one hook into several entries. Mending each entry alone would change what runs, or when.
import assert from 'node:assert/strict';
import { applyFixes } from '../../../src/rules/engine/apply-fixes';
import { withSafeFixes } from '../../../src/rules/repair';
import { Scratch } from '../../support/scratch';
import { findingsIn } from './marked';

const [SETTINGS, SKILL, TOML] = ['.claude/settings.json', '.claude/skills/a/SKILL.md', '.codex/config.toml'];
const scratch = new Scratch();
const faults = (file: string, text: string) =>
  findingsIn(scratch, file, text).filter(({ severity }) => severity !== 'hint');
const fixed = (file: string, text: string) => withSafeFixes(text, (each) => findingsIn(scratch, file, each));

const yaml = (event: string, ...lines: string[]) =>
  ['---', 'hooks:', `  ${event}:`, ...lines.map((line) => `    ${line}`), '---', ''].join('\n');
const handlers = (...lines: string[]) =>
  yaml('PreToolUse', '- matcher: Bash', '  hooks:', ...lines.map((line) => `    ${line}`));
const toml = (...lines: string[]) => [...lines, ''].join('\n');
const json = (...groups: object[]) => JSON.stringify({ hooks: { PostToolUse: groups } }, null, 2);

const DATE = { type: 'command', command: 'true' };
const LIST = ['    - type: command', '      command: date'];
const [TYPE, COMMAND, BASH] = ['type = "command"', 'command = "true"', 'matcher = "Bash"'];
const [PRE, PRE_HANDLER] = ['[[hooks.PreToolUse]]', '[[hooks.PreToolUse.hooks]]'];
const [POST, POST_HANDLER] = ['[[hooks.PostToolUse]]', '[[hooks.PostToolUse.hooks]]'];
const EARLIER = [POST, 'matcher = "apply_patch"', POST_HANDLER, TYPE, 'command = "true 1"'];

const SPLITS: Record<string, [file: string, written: string, meant: string]> = {
  'a dash before a command': [
    SKILL,
    handlers('- type: command # a-b', '- command: date'),
    handlers('- type: command # a-b', '  command: date'),
  ],
  'a dash on every line of a handler, before a whole one': [
    SKILL,
    handlers('- type: command', '- command: date', '- timeout: 5', '- type: command', '  command: pwd'),
    handlers('- type: command', '  command: date', '  timeout: 5', '- type: command', '  command: pwd'),
  ],
  'a dash before hooks': [
    SKILL,
    yaml('PreToolUse', '- matcher: Bash', '- hooks:', ...LIST),
    yaml('PreToolUse', '- matcher: Bash', '  hooks:', ...LIST),
  ],
  'a dash before a matcher that comes last': [
    SKILL,
    yaml('PostToolUse', '- hooks:', ...LIST, '- matcher: Bash'),
    yaml('PostToolUse', '- hooks:', ...LIST, '  matcher: Bash'),
  ],
  'a matcher between two groups that have none': [
    SKILL,
    yaml('PostToolUse', '- hooks: []', '- matcher: Bash', '- hooks:', ...LIST),
    yaml('PostToolUse', '- hooks: []', '- matcher: Bash', '  hooks:', ...LIST),
  ],
  'a matcher before a handler outside a group': [
    SKILL,
    yaml('PostToolUse', '- matcher: Bash', '- type: command', '  command: date'),
    yaml('PostToolUse', '- matcher: Bash', '  hooks:', ...LIST),
  ],
  'a group in two pairs of braces': [
    SETTINGS,
    json({ matcher: 'Bash' }, { hooks: [DATE] }),
    json({ matcher: 'Bash', hooks: [DATE] }),
  ],
  'a handler in two pairs of braces': [
    SETTINGS,
    json({ hooks: [{ type: 'command' }, { command: 'true' }] }),
    json({ hooks: [DATE] }),
  ],
  "a handler's header twice": [
    TOML,
    toml(PRE, PRE_HANDLER, TYPE, PRE_HANDLER, COMMAND),
    toml(PRE, PRE_HANDLER, TYPE, COMMAND),
  ],
  "a group's header twice": [
    TOML,
    toml(PRE, BASH, PRE, PRE_HANDLER, TYPE, COMMAND),
    toml(PRE, BASH, PRE_HANDLER, TYPE, COMMAND),
  ],
  "another event in the handlers' headers": [
    TOML,
    toml(PRE, BASH, POST_HANDLER, TYPE, COMMAND, POST_HANDLER, TYPE, 'command = "true 2"'),
    toml(PRE, BASH, PRE_HANDLER, TYPE, COMMAND, PRE_HANDLER, TYPE, 'command = "true 2"'),
  ],
  'the same where that event has a group, which takes the handler': [
    TOML,
    toml(...EARLIER, PRE, BASH, POST_HANDLER, TYPE, COMMAND),
    toml(...EARLIER, PRE, BASH, PRE_HANDLER, TYPE, COMMAND),
  ],
  "a misspelled event in a handler's header": [
    TOML,
    toml(PRE, BASH, '[[hooks.PreTolUse.hooks]]', TYPE, COMMAND),
    toml(PRE, BASH, PRE_HANDLER, TYPE, COMMAND),
  ],
};

describe('a hook that is split over several entries', () => {
  for (const [name, [file, ...texts]] of Object.entries(SPLITS)) {
    it(`gives one finding, whose fix the user chooses, for ${name}`, () => {
      for (const lineBreak of ['\n', '\r\n']) {
        const [written = '', meant = ''] = texts.map((text) => text.replaceAll('\n', lineBreak));
        const found = faults(file, written);
        assert.equal(found.length, 1, found.map(({ message }) => message).join('\n'));
        assert.equal(fixed(file, written), written);
        assert.equal(fixed(file, applyFixes(written, found[0]!.fixes).text), meant);
        assert.deepEqual(faults(file, meant), []);
      }
    });
  }

  it('is marked at the piece that the host skips', () => {
    const [finding] = faults(SKILL, yaml('PostToolUse', '- matcher: Bash', '- hooks:', ...LIST));
    assert.equal(finding?.start.line, 4);
    assert.match(finding.message, /split into 2, and its matcher applies to nothing\. Claude Code skips this entry\./);
  });

  it('is not made to run on every tool by the fix of one entry', () => {
    const cases: [string, string][] = [
      [SKILL, yaml('PostToolUse', '- matcher: Bash', '- hooks:', '    - command: date')],
      [SKILL, yaml('PostToolUse', '- matcher: Bash', '  hooks:', '- command: date', '- command: pwd')],
      [SKILL, yaml('PostToolUse', '- matcher: Bash', '  hooks:', ...LIST, '- type: command', '  command: pwd')],
      [TOML, toml(PRE, BASH, PRE_HANDLER, TYPE, COMMAND, POST_HANDLER, TYPE, COMMAND)],
      [TOML, toml(POST_HANDLER, TYPE, COMMAND, POST.replace('Post', 'Pre'), BASH)],
    ];
    for (const [file, written] of cases) assert.equal(fixed(file, written), written);
  });

  it('is not seen in neighbours that are hooks of their own', () => {
    const said = (...lines: string[]) => faults(SKILL, handlers(...lines)).map(({ message }) => message);
    for (const lines of [
      ['- command: date', '- command: pwd'],
      ['- command: date', '- prompt: Why?'],
      ['- type: prompt', '- command: date'],
    ])
      assert.doesNotMatch(said(...lines).join(), /split/);
    assert.equal(
      fixed(SETTINGS, JSON.stringify({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [DATE] }], Stop: [DATE] } })),
      JSON.stringify({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [DATE] }], Stop: [{ hooks: [DATE] }] } }),
    );
  });
});
