import { sep } from 'node:path';
import { asText, isRecord } from '../../base/json';
import { ON_WINDOWS, powerShell, type Running } from '../behaviour/running';

/** Written without braces, Gemini puts these into the command itself, in quotes where they need them. */
export const QUOTED_VARIABLES = [
  'GEMINI_PROJECT_DIR',
  'GEMINI_CWD',
  'GEMINI_PLANS_DIR',
  'GEMINI_SESSION_ID',
  'CLAUDE_PROJECT_DIR',
];

const QUOTED_VARIABLE = new RegExp(`\\$(${QUOTED_VARIABLES.join('|')})`, 'g');
const ANY_VARIABLE = /\$(?:(\w+)|\{(\w+)(?::-([^}]{0,1000}))?\})/g;

function quoted(value: string): string {
  if (ON_WINDOWS) return /^[\w.-]+$/.test(value) ? value : `'${value.replaceAll("'", "''")}'`;
  if (value.includes("'")) return `"${value.replace(/["\\$`!]/g, '\\$&')}"`;
  return /["\s\\]/.test(value) ? `'${value}'` : value.replace(/[#!$&()*,:;<=>?@[\]^`{|}]/g, '\\$&');
}

/** Gemini's own environment goes into every setting as it is read, whatever quotes stand around a variable. */
function expand(command: string, values: Record<string, string>, env: NodeJS.ProcessEnv): string {
  return (values['/'] ? command.replaceAll('${/}', sep) : command)
    .replace(ANY_VARIABLE, (written, bare?: string, braced?: string, fallback?: string) => {
      const value = env[bare ?? braced ?? ''];
      return fallback === undefined ? (value ?? written) : value || fallback;
    })
    .replace(QUOTED_VARIABLE, (_written, name: string) => quoted(values[name] ?? ''));
}

export const geminiRunning: Running = {
  marks: (payload) => 'timestamp' in payload && /^$|[\\/]chats[\\/]/.test(asText(payload.transcript_path) ?? '-'),
  startFolder: (_payload, cwd) => cwd,
  readOnlyAtStart: '.gemini/settings.json',
  twins: { keep: 'first', key: ({ target, fields }) => [fields.name || '', target] },
  sequence: {
    applies: ({ sequential }) => sequential === true,
    next(payload, { updatedInput, outcome, toModel }) {
      const { hook_event_name: event, tool_input: input, prompt } = payload;
      if (updatedInput && isRecord(input)) return { ...payload, tool_input: { ...input, ...updatedInput } };
      const grows = event === 'BeforeAgent' && outcome === 'proceed';
      return grows ? { ...payload, prompt: [prompt, ...toModel].join('\n\n') } : payload;
    },
  },
  shell: (_fields, env) => (ON_WINDOWS ? powerShell(env) : ['bash', '-c']),
  expand,
  forPowerShell: (line) => `${line}; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }`,
  envField: 'env',
  windowsShell: 'powershell',
  streams: 'sockets',
  headless: { program: 'gemini', starts: ['-p', '--prompt'], withoutHooks: [] },
  variables: ({ startedIn, payload, root, scratch }) => ({
    GEMINI_PROJECT_DIR: startedIn,
    GEMINI_CWD: startedIn,
    CLAUDE_PROJECT_DIR: startedIn,
    GEMINI_SESSION_ID: asText(payload.session_id),
    GEMINI_PLANS_DIR: scratch,
    extensionPath: root,
    workspacePath: startedIn,
    pathSeparator: sep,
    '/': sep,
  }),
};
