import assert from 'node:assert/strict';
import { withReplacements } from '../../../base/syntax/tree';
import { completionsAt } from '../../../src/authoring/completion';
import { hoverAt } from '../../../src/authoring/hover';
import { scriptLinksIn } from '../../../src/authoring/script-links';
import { parseManifest } from '../../../src/manifests/parse';
import { classify } from '../../../src/manifests/sources/classify';
import { Scratch } from '../../support/scratch';

const scratch = new Scratch({ files: { 'run.sh': '#!/bin/sh\n' } });

function at(marked: string, file = '.claude/settings.json') {
  const text = marked.replace('‸', '');
  return [parseManifest(classify(scratch.path(file), text, scratch.places), text), marked.indexOf('‸')] as const;
}
const offered = (marked: string, file?: string) => completionsAt(...at(marked, file)).map(({ label }) => label);
const inGroup = (members: string, event = 'PreToolUse') => `{"hooks": {"${event}": [{${members}}]}}`;
const inHandler = (members: string, event?: string) => inGroup(`"hooks": [{${members}}]`, event);

function assertOffers(labels: string[], wanted: string[], unwanted: string[] = []) {
  assert.deepEqual(
    [...wanted, ...unwanted].filter((label) => labels.includes(label)),
    wanted,
  );
}

describe('completion', () => {
  it("offers the host's events that the file lacks", () => {
    assertOffers(offered('{"hooks": {"Stop": [], "‸"}}'), ['Notification'], ['Stop', 'PreModelRequest']);
    assertOffers(offered('{"hooks": {‸', '.codex/hooks.json'), ['PreModelRequest'], ['Notification']);
    assertOffers(offered('{"hooks": {"hooks": {"Stop": []}, "‸": []}}'), ['Notification']);
    assert.deepEqual(offered('{"env": {"‸"}}'), []);
  });

  it("offers and explains Gemini CLI's events, tools and fields", () => {
    const file = '.gemini/settings.json';
    const group = (members: string) => inGroup(members, 'BeforeTool');
    assertOffers(offered('{"hooks": {"‸"}}', file), ['BeforeTool'], ['PreToolUse']);
    assertOffers(offered(group('"matcher": "‸"'), file), ['run_shell_command'], ['Bash']);
    assertOffers(offered(group('"‸"'), file), ['matcher', 'sequential']);
    const timeout = completionsAt(...at(group('"hooks": [{"‸"}]'), file)).find(({ label }) => label === 'timeout');
    assert.match(timeout!.snippet, /30000/);
    assert.match(hoverAt(...at(group('"seq‸uential": true, "hooks": [{}]'), file))!.markdown, /one after another/);
  });

  it('offers the version that a new file of Copilot or Cursor needs, and their own fields', () => {
    for (const file of ['.github/hooks/a.json', '.cursor/hooks.json']) {
      assert.deepEqual(
        completionsAt(...at('{‸}', file)).map(({ label, snippet }) => [label, snippet]),
        [['version and hooks', '"version": 1,\n"hooks": {\n\t$1\n}']],
      );
      assert.deepEqual(offered('{"‸": 1}', file), ['version', 'hooks']);
      assert.deepEqual(offered('{"version": 1, ‸}', file), ['hooks']);
    }
    const handler = '{"version": 1, "hooks": {"preToolUse": [{"‸"}]}}';
    assertOffers(offered(handler, '.github/hooks/a.json'), ['matcher', 'bash', 'timeoutSec'], ['if']);
  });

  it("offers an event's matcher values, one name of a list at a time", () => {
    assert.deepEqual(offered(inGroup('"matcher": "‸"', 'PreCompact')), ['manual', 'auto']);
    const [manifest, offset] = at(inGroup('"matcher": "Edit|Wr‸"'));
    const items = completionsAt(manifest, offset);
    assertOffers(
      items.map(({ label }) => label),
      ['Write'],
      ['Edit'],
    );
    assert.deepEqual(items[0]!.range, { start: offset - 2, end: offset });
  });

  it('offers the fields and types that fit', () => {
    assertOffers(offered(inHandler('"type": "http", "url": "", "‸"')), ['headers', 'if'], ['url', 'type', 'args']);
    assertOffers(offered(inHandler('"‸", "type": "command"', 'Stop')), ['command'], ['if']);
    assert.deepEqual(offered(inHandler('"type": "‸"', 'SessionStart')), ['command', 'mcp_tool']);
    assert.deepEqual(offered(inHandler('"type": "command", "shell": ‸')), ['bash', 'powershell']);
  });

  it('offers the placeholders that are set in this place', () => {
    const typing = inHandler('"type": "command", "command": "sh ${CL‸"');
    assertOffers(offered(typing), ['${CLAUDE_PROJECT_DIR}'], ['${CLAUDE_PLUGIN_ROOT}', '${CLAUDE_ENV_FILE}']);
    assertOffers(offered(typing, 'hooks/hooks.json'), ['${CLAUDE_PLUGIN_ROOT}']);
    assert.deepEqual(offered(typing, '.codex/hooks.json'), ['$(git rev-parse --show-toplevel)']);
  });

  /** The text after accepting an offer, with each tab stop filled by an x. */
  const accepted = (marked: string, label: string, file?: string) => {
    const [{ text }, offset] = at(marked, file);
    const { range, snippet, commaAt } = completionsAt(at(marked, file)[0], offset).find(
      (each) => each.label === label,
    )!;
    const margin = /^ */.exec(text.slice(text.lastIndexOf('\n', offset - 1) + 1))![0];
    const written = snippet.replace(/\\([$}\\])|\$\d/g, (_, escaped) => escaped ?? 'x').replaceAll('\n', `\n${margin}`);
    const comma = commaAt === undefined ? [] : [{ range: { start: commaAt, end: commaAt }, text: ',' }];
    return withReplacements(text, [...comma, { range, text: written.replaceAll('\t', '  ') }]);
  };
  const hooksAfter = (marked: string, label: string, file?: string) => {
    const [manifest] = at(accepted(marked, label, file), file);
    assert.deepEqual(manifest.problems, []);
    return manifest.hooks.map(({ matcher, fields }) => ({ matcher, ...fields }));
  };
  const SKILL = '.claude/skills/s/SKILL.md';
  const skill = (yaml: string) => `---\nname: s\nhooks:\n  PreToolUse:\n${yaml}\n---\n`;
  const BLANK = { matcher: 'x', type: 'command', command: 'x' };

  it('offers hooks in a file that has none', () => {
    for (const marked of ['{‸}', '{"model": "a", "‸"}', '{\n  "model": "a"\n  ‸\n}'])
      assert.deepEqual(offered(marked), ['hooks']);
    assert.deepEqual(offered('---\nname: s\nho‸\n---\n', SKILL), ['hooks']);
    for (const marked of ['{"hooks": {}, ‸}', '{"model": ‸}', '{"env": [‸]}', '{}‸'])
      assert.deepEqual(offered(marked), []);
  });

  it('offers a whole group or handler in a list', () => {
    const [group, handler] = ['command handler in a new group', 'command handler'];
    assert.deepEqual(hooksAfter('{"hooks": {"PreToolUse": [‸]}}', group), [BLANK]);
    assert.deepEqual(hooksAfter(inGroup('"matcher": "x", "hooks": [‸]'), handler), [BLANK]);
    assert.deepEqual(
      hooksAfter(inGroup('"matcher": "x", "hooks": [{"type": "command", "command": "x"}\n‸]'), handler),
      [BLANK, BLANK],
    );
    assert.deepEqual(hooksAfter(inGroup('"matcher": "x", "hooks": [‸ {"type": "command", "command": "x"}]'), handler), [
      BLANK,
      BLANK,
    ]);
    assert.deepEqual(hooksAfter(skill('    ‸'), group, SKILL), [BLANK]);
    assert.deepEqual(hooksAfter(skill('    - matcher: x\n      hooks:\n        ‸'), handler, SKILL), [BLANK]);
    assert.deepEqual(hooksAfter('[[hooks.PreToolUse]]\nmatcher = "x"\nhooks = [‸]', handler, '.codex/config.toml'), [
      BLANK,
    ]);
    assertOffers(offered(inGroup('"hooks": [‸]', 'SessionStart')), [handler], ['prompt handler']);
  });

  it('offers the next field after one that lacks its comma, and adds the comma', () => {
    for (const gap of ['‸', ' ‸', '\n  ‸', '\n  "sta‸"', '\n  sta‸']) {
      const marked = inHandler(`"type": "command", "command": "x"${gap}`);
      assertOffers(offered(marked), ['timeout'], ['command', '${CLAUDE_PROJECT_DIR}']);
      assert.deepEqual(hooksAfter(marked, 'statusMessage'), [{ ...BLANK, matcher: undefined, statusMessage: 'x' }]);
    }
  });

  it('quotes a folder variable for the shell, and only where it must', () => {
    const label = '${CLAUDE_PROJECT_DIR}';
    const inJson = (fields: string) => hooksAfter(inHandler(`"type": "command", ${fields}`), label)[0];
    const inYaml = (value: string) =>
      hooksAfter(skill(`    - hooks:\n        - type: command\n          command: ${value}`), label, SKILL)[0];
    assert.deepEqual(
      [
        inJson('"command": "sh $‸"'),
        inJson('"command": "$CL‸/run.sh"'),
        inJson('"command": "sh \\"$‸/run.sh\\""'),
        inJson('"command": "$‸/run.sh", "args": []'),
        inYaml("$‸/run.sh 'a'"),
        inYaml('sh $‸/run.sh'),
        inYaml("'sh $‸/run.sh'"),
        inYaml('‸'),
        inJson('"command": ‸'),
        inJson('"args": [], "command": ‸'),
      ].map((hook) => (hook as { command?: string }).command!.replace(label, 'DIR')),
      [
        'sh "DIRx"',
        '"DIR"/run.sh',
        'sh "DIR/run.sh"',
        'DIR/run.sh',
        `"DIR"/run.sh 'a'`,
        'sh "DIR"/run.sh',
        'sh "DIR"/run.sh',
        '"DIRx"',
        '"DIRx"',
        'DIRx',
      ],
    );
  });

  it('works in frontmatter and in TOML', () => {
    const inSkill = (yaml: string) => offered(`---\nname: s\nhooks:\n${yaml}\n---\n`, '.claude/skills/s/SKILL.md');
    assertOffers(inSkill('  Pre‸'), ['PreToolUse']);
    assertOffers(inSkill('  PreToolUse:\n    - matcher: B‸'), ['Bash']);
    assertOffers(inSkill('  Stop:\n    - hooks:\n        - type: command\n          ‸'), ['command'], ['type']);
    assert.deepEqual(offered('---\nname: s\n---\nhooks:\n  ‸', '.claude/skills/s/SKILL.md'), []);
    assertOffers(offered('[[hooks.St‸', '.codex/config.toml'), ['Stop']);
    assertOffers(offered('[[hooks.Stop.hooks]]\ntime‸', '.codex/config.toml'), ['timeout'], ['args']);
  });
});

describe('hovers and links', () => {
  const hover = (marked: string, file?: string) => hoverAt(...at(marked, file))?.markdown ?? '';

  it('say when an event fires, whether it blocks and what it may answer', () => {
    assert.match(hover(inGroup('', 'Post‸ToolUse')), /Cannot block[^]*updatedToolOutput/);
    assert.match(hover('[[hooks.St‸op]]\n', '.codex/config.toml'), /Codex[^]*end its turn[^]*Can block/);
    assert.equal(hover('{"env": {"St‸op": "1"}}'), '');
  });

  it('explain matchers, fields and placeholders', () => {
    assert.match(
      hover(inGroup('"matcher": "Ed‸it.*", "hooks": [{"type": "command"}]')),
      /regex.*`Edit`, `NotebookEdit`/,
    );
    assert.match(hover(inHandler('"type": "command", "time‸out": 1', 'UserPromptSubmit')), /default here is 30/);
    assert.match(hover(inHandler('"type": "command", "command": "cd $CLAUDE_‸PROJECT_DIR"')), /session started/);
  });

  it('link the scripts that exist', () => {
    const [manifest] = at(inHandler('"type": "command", "command": "cd $CLAUDE_PROJECT_DIR; sh run.sh; sh gone.sh"'));
    const links = scriptLinksIn(manifest, scratch.places).map(({ range, file }) => [
      manifest.text.slice(range.start, range.end),
      file,
    ]);
    assert.deepEqual(links, [['run.sh', scratch.path('run.sh')]]);
  });
});
