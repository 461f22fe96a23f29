// For each safe fix, a broken guard. Once fixed, it must stop `rm a.txt` on the real Claude Code.
import type { Files } from './scratch';

export interface Play {
  rule: string;
  /** The text of `.claude/settings.json`, or of the plugin's `more.json`. */
  text: string | object;
  files?: Files;
  /** For a fault that only a plugin can have: its `plugin.json`. */
  plugin?: object;
}

/** It names the plugin that it is played in. */
const SAY = 'echo "refused by $(printenv CLAUDE_PLUGIN_ROOT)"';
const REFUSE = `${SAY} >&2; exit 2`;
export const SCRIPTS: Files = {
  'guard.sh': `#!/bin/sh\n${REFUSE}\n`,
  'my hooks/guard.sh': `#!/bin/sh\n${REFUSE}\n`,
  'tools/guard.sh': `#!/bin/sh\n${REFUSE}\n`,
  'arrays.sh': `words=(a b)\n${REFUSE}\n`,
};

const handler = { type: 'command', command: REFUSE };
const group = { matcher: 'Bash', hooks: [handler] };
const groups = (value: unknown) => ({ hooks: { PreToolUse: value } });
const matching = (matcher: unknown) => groups([{ ...group, matcher }]);
const handling = (value: unknown) => groups([{ ...group, hooks: [value] }]);
const having = (fields: object) => handling({ ...handler, ...fields });
const running = (command: string) => having({ command });
const sound = JSON.stringify(groups([group]));

const plays = (rule: string, ...texts: Play['text'][]): Play[] => texts.map((text) => ({ rule, text }));

/** `PROJECT` in a text stands for the project's path. */
export const PLAYS: Play[] = [
  ...plays('invalid-syntax', `// Mine\n${sound}`, sound.replace(/}$/, ',}'), sound.replace('"Bash",', '"Bash" ')),
  ...plays(
    'duplicate-key',
    sound.replace(/}}$/, ',"PreToolUse":[]}}'),
    sound.replace('"type"', '"type":"command","type"'),
  ),
  ...plays(
    'misplaced-hooks',
    { PreToolUse: [group] },
    { hooks: groups([group]) },
    { Hooks: { PreToolUse: [group] } },
    { Stop: [], preToolUse: [group] },
    { hooks: {}, PreToolUse: [group] },
  ),
  ...plays('misspelled-event', { hooks: { preToolUse: [group] } }, { PreTolUse: [group] }),
  ...plays(
    'invalid-structure',
    groups(group),
    groups([handler]),
    groups([{ ...group, hooks: handler }]),
    groups([{ matcher: 'Bash', hook: [handler] }]),
    matching(['Bash', 'Edit']),
    matching(null),
  ),
  ...plays(
    'invalid-handler',
    handling(REFUSE),
    handling({ command: REFUSE }),
    handling({ type: 'command', comand: REFUSE }),
    having({ type: 'Command' }),
    having({ command: ['sh', '-c', REFUSE] }),
    having({ timeout: '30' }),
    having({ async: 'false' }),
  ),
  ...plays(
    'ignored-field',
    having({ timout: 30 }),
    groups([{ ...group, if: 'Bash(rm *)' }]),
    groups([{ hooks: [{ ...handler, matcher: 'Bash' }] }]),
  ),
  { rule: 'invalid-setting', plugin: { hooks: 'more.json' }, text: sound },
  ...plays('invalid-regex', matching('*Bash')),
  ...plays(
    'rule-as-matcher',
    matching('Bash(rm *)'),
    matching('Bash(rm:*)'),
    matching('Bash(rm .*)'),
    matching('Bash(rm *|sudo *)'),
    matching('Bash(sudo *|rm *)'),
    matching('Bash(rm *)|Edit(*.py)'),
  ),
  ...plays('dead-matcher', matching('bash'), matching('Edit Bash'), matching('/Bash/'), matching('Edit.*, Bash')),
  ...plays(
    'dead-condition',
    having({ if: 'bash(rm *)' }),
    having({ if: 'Bash (rm *' }),
    having({ if: 'Bash(sudo *|rm *)' }),
    having({ if: 'Bash(sudo *) || Bash(rm *)' }),
  ),
  ...plays('timeout-in-milliseconds', having({ timeout: 30_000 })),
  ...plays('reason-on-stdout', running(`${SAY}; exit 2`)),
  ...plays('duplicate-hook', groups([group, group])),
  ...plays('relative-path', running('./guard.sh')),
  ...plays('unset-variable', running('"${workspaceFolder}/guard.sh"')),
  ...plays('unexpanded-path', running("'$CLAUDE_PROJECT_DIR/guard.sh'"), running('"{CLAUDE_PROJECT_DIR}/guard.sh"')),
  ...plays('unquoted-path', running('$CLAUDE_PROJECT_DIR/guard.sh')),
  ...plays('missing-script', running('"$CLAUDE_PROJECT_DIR"/my hooks/guard.sh')),
  ...plays('machine-path', running('"PROJECT/guard.sh"')),
  ...plays('windows-backslashes', running('sh tools\\guard.sh')),
  ...plays('exec-form', having({ command: '$CLAUDE_PROJECT_DIR/guard.sh', args: [] })),
  ...plays(
    'bash-syntax',
    running('source "$CLAUDE_PROJECT_DIR/guard.sh"'),
    running(`if [ a == a ]; then ${REFUSE}; fi`),
    running('sh "$CLAUDE_PROJECT_DIR/arrays.sh"'),
  ),
  { rule: 'not-executable', text: running('"$CLAUDE_PROJECT_DIR/plain.sh"'), files: { 'plain.sh': `${REFUSE}\n` } },
  {
    rule: 'crlf-script',
    text: running('"$CLAUDE_PROJECT_DIR/crlf.sh"'),
    files: { 'crlf.sh': `#!/bin/sh\r\n${REFUSE}\r\n` },
  },
];

const onGemini = (fields: object, matcher: unknown = 'run_shell_command', event = 'BeforeTool') => ({
  hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command: 'sh guard.sh', ...fields }] }] },
});

/** For `.gemini/settings.json`. Once fixed, each must run `guard.sh` to its end before a shell command. */
export const GEMINI_PLAYS: Play[] = [
  ...plays('timeout-in-seconds', onGemini({ timeout: 30 }), onGemini({ timeout: '60' })),
  ...plays('twice-quoted-path', onGemini({ command: 'sh "$GEMINI_PROJECT_DIR/guard.sh"' })),
  ...plays('unquoted-path', onGemini({ command: 'sh ${GEMINI_PROJECT_DIR}/guard.sh' })),
  ...plays('unexpanded-path', onGemini({ command: 'sh "{GEMINI_PROJECT_DIR}/guard.sh"' })),
  ...plays('invalid-handler', onGemini({ timeout: '30s' }), onGemini({ type: undefined })),
  ...plays('ignored-field', onGemini({ timeoutMs: 30_000 })),
  ...plays('invalid-structure', onGemini({}, ['glob', 'run_shell_command'])),
  ...plays('dead-matcher', onGemini({}, 'RunShellCommand'), onGemini({}, 'glob, run_shell_command')),
  ...plays('misspelled-event', onGemini({}, '', 'beforeTool')),
];

export const isPlayed = (rule: string): boolean => [...PLAYS, ...GEMINI_PLAYS].some((play) => play.rule === rule);
