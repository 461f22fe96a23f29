// Plain Claude Code hooks that need nothing of Hookwright once they are written.
import { urlFault } from '../editing/field-values';
import { notification } from './notification';
import type { Recipe } from './recipe';

const formatAfterEdit: Recipe = {
  id: 'format',
  title: 'Format after each edit',
  summary: "Runs the project's Prettier, or Ruff, Black, gofmt or rustfmt, on the file that was just edited.",
  icon: 'wand',
  hook: (kitchen) => ({
    event: 'PostToolUse',
    matcher: 'Edit|Write',
    handler: { type: 'command', command: kitchen.script('format-after-edit'), timeout: 60 },
  }),
};

const protectFiles: Recipe = {
  id: 'protect',
  title: 'Protect files',
  summary: 'Refuses edits to .env files, keys, lock files and .git. It does not see shell commands.',
  icon: 'lock',
  advice: 'The list of protected files is at the top of the script.',
  hook: (kitchen) => ({
    event: 'PreToolUse',
    matcher: 'Edit|Write|NotebookEdit',
    handler: { type: 'command', command: kitchen.script('protect-files'), timeout: 10, onFailure: 'block' },
  }),
};

const contextAfterCompaction: Recipe = {
  id: 'context',
  title: 'Put context back after compaction',
  summary: 'Hands the agent a file of reminders each time the conversation is compacted.',
  icon: 'history',
  advice: 'Write your own reminders in after-compaction.md.',
  hook: (kitchen) => ({
    event: 'SessionStart',
    matcher: 'compact',
    handler: { type: 'command', command: `cat ${kitchen.file('after-compaction.md')}` },
  }),
};

const auditConfig: Recipe = {
  id: 'audit',
  title: 'Audit config changes',
  summary: 'Logs each change to settings or skills during a session, in config-audit.jsonl in your Claude Code folder.',
  icon: 'output',
  hook: (kitchen) => ({
    event: 'ConfigChange',
    handler: { type: 'command', command: kitchen.script('audit-config'), timeout: 10 },
  }),
};

const STOP_ONCE = 'If stop_hook_active is true in this payload, the condition holds: $ARGUMENTS';

const checkDone: Recipe = {
  id: 'done',
  title: 'Check that the work is done',
  summary: 'A prompt hook: before the agent stops, a model checks that nothing you asked for is left.',
  icon: 'checklist',
  advice: 'It costs one model call each time the agent stops.',
  hook: () => ({
    event: 'Stop',
    handler: {
      type: 'prompt',
      prompt: `Everything that the user asked for is done, or the assistant has asked a question or said what keeps it from going on. Otherwise, name what is left. ${STOP_ONCE}`,
      statusMessage: 'Checking that the work is done',
    },
  }),
};

const verifyTests: Recipe = {
  id: 'tests',
  title: 'Verify the tests',
  summary: 'An agent hook: before the agent stops, a subagent runs your tests and sends it back if they fail.',
  icon: 'beaker',
  questions: [
    {
      id: 'command',
      prompt: 'The command that runs your tests',
      suggestion: 'npm test',
      fault: (answer) => (answer.trim() ? undefined : 'Enter a command.'),
    },
  ],
  advice: 'The subagent cannot ask for permission, so allow the test command in permissions.allow.',
  hook: ({ answers }) => ({
    event: 'Stop',
    handler: {
      type: 'agent',
      prompt: `The tests pass: run \`${answers.command}\` to find out, and change no file. If they fail, name the failing tests. ${STOP_ONCE}`,
      timeout: 300,
      statusMessage: 'Verifying the tests',
    },
  }),
};

const postToServer: Recipe = {
  id: 'http',
  title: 'Post tool calls to a server',
  summary: 'An http hook: sends each finished edit or command to a URL, with a token from the environment.',
  icon: 'globe',
  questions: [
    { id: 'url', prompt: 'The URL to post to', suggestion: 'http://localhost:8080/hooks', fault: urlFault },
    {
      id: 'variable',
      prompt: 'The environment variable that holds the token',
      suggestion: 'HOOK_TOKEN',
      fault: (answer) =>
        /^[A-Z_][A-Z0-9_]*$/.test(answer) ? undefined : 'Enter a name such as HOOK_TOKEN, not the token itself.',
    },
  ],
  advice: 'Set the variable where you start Claude Code. The server receives file contents and command output.',
  hook: ({ answers: { url, variable } }) => ({
    event: 'PostToolUse',
    matcher: 'Bash|Edit|Write',
    handler: {
      type: 'http',
      url,
      headers: { Authorization: `Bearer $${variable}` },
      allowedEnvVars: [variable],
      timeout: 10,
    },
  }),
};

export const recipes: readonly Recipe[] = [
  notification,
  formatAfterEdit,
  protectFiles,
  contextAfterCompaction,
  auditConfig,
  checkDone,
  verifyTests,
  postToServer,
];
