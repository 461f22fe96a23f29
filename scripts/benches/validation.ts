// Parsing and every rule, on hooks that each name a script of their own, with a fault in one of five.
import assert from 'node:assert/strict';
import { hosts } from '../../hosts/hosts';
import { parseManifest } from '../../src/manifests/parse';
import { standardSource } from '../../src/manifests/sources/standard';
import { checkManifests } from '../../src/rules/check';
import { Scratch } from '../../test/support/scratch';
import { interleavedMedians, ratio, type Bench } from '../support/measure';

const HOOKS = 110;
const EVENTS = hosts.claude.events.filter(({ name }) => /ToolUse|Stop$|SessionStart|PromptSubmit/.test(name));
const MATCHERS = ['Bash', 'Edit|Write', 'mcp__.*', 'Notebook.*'];
const COMMANDS = [
  (script: string) => `"$CLAUDE_PROJECT_DIR/${script}"`,
  (script: string) => `cd "$CLAUDE_PROJECT_DIR" && MODE=fast sh ${script}`,
  (script: string) => `input=$(cat); printf %s "$input" | "$CLAUDE_PROJECT_DIR"/${script} --quiet`,
  (script: string) => `[ ! -f "$CLAUDE_PROJECT_DIR/${script}" ] || bash "$CLAUDE_PROJECT_DIR/${script}"`,
  (script: string) => `bash $CLAUDE_PROJECT_DIR/${script}`,
];

/** Each round edits the first command, as a keystroke does, or else all of them. */
function validation(count: number, edits: 'one' | 'all'): (round: number) => void {
  const scratch = new Scratch();
  const hooks: Record<string, object[]> = {};
  for (let index = 0; index < count; index++) {
    const script = `.claude/hooks/hook-${index}.sh`;
    scratch.write({ [script]: `#!/bin/sh\n${`grep -q "word ${index}" notes.txt && echo found\n`.repeat(30)}exit 0\n` });
    const event = EVENTS[index % EVENTS.length]!;
    (hooks[event.name] ??= []).push({
      matcher: event.matcher?.field === 'tool_name' ? MATCHERS[index % MATCHERS.length] : undefined,
      hooks: [{ type: 'command', command: COMMANDS[index % COMMANDS.length]!(script), timeout: 10 }],
    });
  }
  const text = JSON.stringify({ hooks }, null, 2);
  const { places, env } = scratch;
  const commandStart = new RegExp('"command": "', edits === 'all' ? 'g' : '');
  return (round) => {
    const edited = text.replace(commandStart, `$&ROUND=${round} `);
    const manifest = parseManifest(standardSource(places, 'claude', 'project'), edited);
    assert.equal(checkManifests([manifest], { places, env }).length, count / COMMANDS.length);
  };
}

export const bench: Bench = async () => {
  const subjects = {
    small: validation(HOOKS, 'one'),
    large: validation(10 * HOOKS, 'one'),
    fresh: validation(HOOKS, 'all'),
  };
  const ms = await interleavedMedians(subjects, { rounds: 21, warmUps: 10 });
  return [
    { name: `validating ${HOOKS} hooks, warm, after an edit to one`, value: ms.small, unit: 'ms', atMost: 50 },
    { name: 'the same after an edit to every command', value: ms.fresh, unit: 'ms' },
    ratio('ten times the hooks', ms.large, ms.small, 12),
  ];
};
