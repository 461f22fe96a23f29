import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { matchCondition } from '../../hosts/matchers/condition';
import { hosts } from '../../hosts/hosts';
import { matchPayload } from '../../hosts/matchers/matcher';
import type { Shape } from '../../hosts/model';
import { loadInventory } from '../../src/manifests/inventory';
import { runClaude } from '../support/claude';
import { withClaudeListing } from '../support/loading/claude-listing';
import { compareClaudePlugins } from '../support/loading/claude-plugins';
import { compareClaudeSettings } from '../support/loading/claude-settings';
import { compareCodexFiles } from '../support/loading/codex-files';
import { compareLayers } from '../support/loading/layers';
import { readSdkTypes } from '../support/loading/sdk-types';
import { Scratch } from '../support/scratch';

const SEED = 7;

describe('what loads, against the real hosts', () => {
  it("Claude Code's settings files", async () => assert.deepEqual(await compareClaudeSettings(24, SEED), []));
  it("Claude Code's plugins", async () => assert.deepEqual(await compareClaudePlugins(40, SEED), []));
  it("Claude Code's scopes together", async () => assert.deepEqual(await compareLayers('claude', 5, SEED), []));
  it("Codex's files", async () => assert.deepEqual(await compareCodexFiles(100, SEED), []));
  it("Codex's layers together", async () => assert.deepEqual(await compareLayers('codex', 4, SEED), []));
});

describe('the model of Claude Code, against the pinned release', () => {
  const { claude } = hosts;
  const sorted = (names: readonly string[]) => names.toSorted();
  const listed = (shape: Shape) =>
    (shape.type === 'array' && shape.items.type === 'string' && shape.items.values) || [];
  const fieldsOf = (shape: Shape | undefined) => (shape?.type === 'object' && shape.fields) || {};
  let sdk: (name: string) => Shape;
  before(() => void (sdk = readSdkTypes()));

  it("has the SDK's events and tools", () => {
    assert.deepEqual(sorted(claude.events.map(({ name }) => name)), sorted(listed(sdk('HOOK_EVENTS'))));
    assert.deepEqual(sorted(claude.tools), sorted(listed(sdk('BUILTIN_TOOL_NAMES'))));
  });

  it("has the SDK's handler types and fields", () => {
    const groups = (fieldsOf(sdk('Settings')).hooks as any).others;
    const published = (fieldsOf(groups.items).hooks as any).items.options.map(
      ({ fields: { type, ...fields } }: any) => [type.values[0], sorted(Object.keys(fields))],
    );
    const ours = claude.handlers.map(({ type, fields }) => [type, sorted(fields.map(({ name }) => name))]);
    assert.deepEqual(Object.fromEntries(ours), Object.fromEntries(published));
  });

  it("has the SDK's answer fields", () => {
    for (const { name, answerFields } of claude.events) {
      const published = Object.keys(fieldsOf(sdk(`${name}HookSpecificOutput`))).filter(
        (field) => field !== 'hookEventName',
      );
      assert.deepEqual(sorted(answerFields), sorted(published), name);
    }
  });

  it('knows which events take a matcher', async () => {
    const { eventCatalog } = await withClaudeListing(new Scratch(), (list) => list());
    assert.deepEqual(
      Object.fromEntries(claude.events.map(({ name, matcher }) => [name, matcher !== undefined])),
      Object.fromEntries(eventCatalog.map(({ name, supportsMatcher }) => [name, supportsMatcher])),
    );
  });
});

describe('what runs in a real Claude Code session', () => {
  const MATCHERS = [
    'Edit, Bash',
    'Edit, Bash.*',
    'Edit | Bas.',
    'bash',
    '^(Bash|Write)$',
    '/Bash/',
    'Edit Bash',
    '(?i)bash',
    'x == 1 || y',
    'Bash(echo *)',
  ];
  const CONDITIONS = [
    '',
    '*',
    'Bash',
    'bash',
    'Bash()',
    'Bash(echo:*)',
    'Bash(echo)',
    'Bash(echo hi)',
    'Bash(ec*)',
    'Bash(* hi)',
    'Bash(ls *)',
    ' Bash(echo *)',
    'Bash|Write',
    'Bash(echo *),Bash(x *)',
    'Bash(^echo.*)',
    'Bash(echo hi && true)',
    'Bash(true)',
    'Write(*.ts)',
    'Write(*.TS)',
    'Write(src/*.ts)',
    'Write(/src/**)',
    'Write(./src/deep/a.ts)',
    'Write(src)',
    'Write(deep/**)',
    'Write(*.{ts,js})',
    'Edit(*.ts)',
  ];

  it('is what matchers, conditions and frontmatter predict', async () => {
    const scratch = new Scratch();
    const marker = (name: string) => join(scratch.root, `ran-${name}`);
    const handler = (name: string, condition?: string) => ({
      type: 'command',
      command: `touch "${marker(name)}"`,
      if: condition,
    });
    const event = (name: string, marked: string, more = '') =>
      `  ${name}:\n    - matcher: Bash\n      hooks:\n        - type: command\n          command: touch "${marker(marked)}"\n${more}`;
    const skills = {
      good: '',
      'unknown-event': event('Unheard', 'never'),
      'bad-entry': event('Stop', 'never', '          timeout: "3"\n'),
      'bad-guard': event('PreToolUse', 'never', '          timeout: "3"\n'),
      'loose-colon': 'when_to_use: Use when: ever\n',
      'lone-tag': event('PreToolUse', 'never').replace('Bash', '!Edit'),
      'bad-yaml': '        - type: command\n          command: "$X"/a.sh\n',
    };
    for (const [name, more] of Object.entries(skills)) {
      scratch.write({
        [`.claude/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: A test\nhooks:\n${event('PostToolUse', name)}${more}---\nNothing.`,
      });
    }
    const groups = [
      ...MATCHERS.map((matcher, index) => ({ matcher, hooks: [handler(`matcher-${index}`)] })),
      { matcher: 'Bash|Write', hooks: CONDITIONS.map((condition, index) => handler(`if-${index}`, condition)) },
    ];
    scratch.write({ '.claude/settings.json': { hooks: { PreToolUse: groups } } });
    const calls = [
      { tool: 'Bash', input: { command: 'timeout 5 echo hi > /dev/null && true' } },
      { tool: 'Write', input: { file_path: scratch.path('src/deep/a.ts'), content: '' } },
    ];
    const invocations = Object.keys(skills).map((skill) => ({ tool: 'Skill', input: { skill } }));
    await runClaude(scratch, {
      turns: [{ tools: invocations }, ...calls],
      permissions: ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash,Write,Skill'],
    });

    const payloads = calls.map(({ tool, input }) => ({ tool_name: tool, tool_input: input }));
    const { hooks } = loadInventory(scratch.places);
    assert.ok(hooks.length > MATCHERS.length + CONDITIONS.length);
    for (const { active, event, matcher, condition = '', command } of hooks) {
      const fires = payloads.some(
        (payload) =>
          matchPayload('claude', event, matcher, payload).matches &&
          matchCondition('claude', event, condition, payload, scratch.places).matches,
      );
      const file = /"(.*ran-.*)"/.exec(command ?? '')?.[1];
      if (file) assert.equal(active && fires, existsSync(file), `${file}: ${matcher} if ${condition}`);
    }
  });
});
