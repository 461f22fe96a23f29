import type { ShellCommand, Span } from '../../../base/shell/shell.bundle';
import { textAt } from '../../scripts/source';
import { effectsOf, type EffectOf } from '../../scripts/summary';
import { isSetInSettings } from './settings-env';
import type { Subject } from './subject';

interface VariableUse extends Span {
  name: string;
}

/** Names that tutorials and models make up for parts of the payload, with where that part really is. */
const PAYLOAD_NAMES: readonly (readonly [RegExp, string])[] = [
  [/^(CLAUDE_|CODEX_|GEMINI_)?(TOOL_(INPUT_)?|EDITED_|MODIFIED_|CHANGED_)?FILE(_?PATH)?S?$/, 'tool_input.file_path'],
  [/^(CLAUDE_|CODEX_|GEMINI_)?TOOL(_NAME)?$/, 'tool_name'],
  [/^((CLAUDE_|CODEX_|GEMINI_)(BASH_)?|(CLAUDE_|CODEX_|GEMINI_)?TOOL_(INPUT_)?)COMMAND$/, 'tool_input.command'],
  [/^(CLAUDE_|CODEX_|GEMINI_)?TOOL_(INPUT|ARGS|PARAMS|PARAMETERS)(_\w+)?$/, 'tool_input'],
  [/^(CLAUDE_|CODEX_|GEMINI_)?TOOL_(OUTPUT|RESULT|RESPONSE)(_\w+)?$/, 'tool_response'],
  [/^((CLAUDE_|CODEX_|GEMINI_)(USER_)?|USER_)PROMPT$/, 'prompt'],
  [/^(CLAUDE_|CODEX_|GEMINI_)SESSION_ID$/, 'session_id'],
  [/^(CLAUDE_|CODEX_|GEMINI_)?TRANSCRIPT_PATH$/, 'transcript_path'],
  [/^(CLAUDE_|CODEX_|GEMINI_)NOTIFICATION(_MESSAGE)?$/, 'message'],
  [/^(CLAUDE_|CODEX_|GEMINI_)?(HOOK_EVENT(_NAME)?|EVENT_TYPE)$/, 'hook_event_name'],
  [/^(STDIN(_JSON)?|ARGUMENTS|(CLAUDE_|CODEX_|GEMINI_)?HOOK_(INPUT|DATA|PAYLOAD)|CLAUDE_(INPUT|TOOL_\w+))$/, ''],
];

/** The payload field that a made-up variable stands for; empty for the payload as a whole. */
export function payloadFieldFor(name: string): string | undefined {
  const upper = name.toUpperCase();
  return PAYLOAD_NAMES.find(([pattern]) => pattern.test(upper))?.[1];
}

/** Whether shell text gives a variable a value anywhere. */
export function assigns(text: string, name: string): boolean {
  return new RegExp(
    `\\b${name}(:?=|\\+=)|\\b(for|read|local|declare|mapfile|printf -v)\\b[^;&|\\n]{0,200}?[ \\t]${name}\\b`,
  ).test(text);
}

/** Whether the path that starts at a variable has a stand-in: the same file in another folder, or a later value. */
export function hasFallback(text: string, { name, start, end }: VariableUse): boolean {
  const [, holder] = /(\w+)="?$/.exec(text.slice(Math.max(0, start - 100), start)) ?? [];
  const [, file] = /^[^\s;&|)]*(\/[\w.-]+\.\w+)/.exec(text.slice(end, end + 300)) ?? [];
  const isElsewhere = (word: string): boolean => file !== undefined && word.includes(file) && !word.includes(name);
  return (
    (holder !== undefined && text.includes(`${holder}=`, end)) ||
    text
      .replace(/^[ \t]*(#|\/\/).*/gm, '')
      .split(/[\s;&|]+/)
      .some(isElsewhere)
  );
}

function findInherited(commands: readonly ShellCommand[], text: string): VariableUse[] {
  const words = commands.flatMap(({ words: own, assignments, redirects }) => [
    ...assignments.map(({ value }) => value),
    ...own,
    ...redirects.map(({ target }) => target),
  ]);
  const uses = words
    .flatMap(({ parts }) => parts)
    .flatMap(({ kind, name = '', value, text: written, start, end }) =>
      kind === 'variable' && value === undefined && /^\w+$/.test(name) && !/^\$\{\w+:?[-=+?]/.test(written)
        ? [{ name, start, end }]
        : [],
    );
  // The reader lists no command for [[ … ]].
  for (const test of text.matchAll(/\[\[ [^\n]{0,400}?\]\]/g)) {
    for (const { 0: written, 1: braced, 2: bare, index } of test[0].matchAll(/\$(?:\{(\w+)\}|(\w+))/g)) {
      uses.push({ name: braced ?? bare ?? '', start: test.index + index, end: test.index + index + written.length });
    }
  }
  return uses.sort((a, b) => a.start - b.start);
}

/** A reading outlives a keystroke, so this does too. */
const inheritedByReading = new WeakMap<readonly ShellCommand[], readonly VariableUse[]>();

/** The variables that a shell command reads without a default, and that it does not set itself. */
export function inheritedVariables({ command: { commands }, hook }: Subject): readonly VariableUse[] {
  const uses = inheritedByReading.get(commands) ?? findInherited(commands, hook.command ?? '');
  inheritedByReading.set(commands, uses);
  return uses;
}

/** The first read of each variable that a hook's scripts name and that the settings don't give. */
export function unsetVariablesIn({ behaviour, context }: Subject): EffectOf<'variable'>[] {
  const seen = new Set(effectsOf(behaviour, 'assignment').map(({ name }) => name));
  return effectsOf(behaviour, 'variable').filter(({ name, at }) => {
    const isFirst = at.source.file !== undefined && !seen.has(name) && textAt(at).includes(name);
    seen.add(name);
    return isFirst && !isSetInSettings(name, context);
  });
}
