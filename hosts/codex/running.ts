import { userInfo } from 'node:os';
import { asText } from '../../base/json';
import { ON_WINDOWS, powerShell, type Running } from '../behaviour/running';

function accountShell(): string {
  try {
    return userInfo().shell || '/bin/sh';
  } catch {
    // A container may run as a user who has no account.
    return '/bin/sh';
  }
}

export const codexRunning: Running = {
  marks: (payload) =>
    'turn_id' in payload ||
    payload.tool_name === 'apply_patch' ||
    /rollout-[^\\/]*$/.test(asText(payload.transcript_path) ?? ''),
  startFolder: (_payload, cwd) => cwd,
  shell: (_fields, env) => (ON_WINDOWS ? powerShell(env) : [accountShell(), '-c']),
  command: (fields) => (ON_WINDOWS ? asText(fields.commandWindows ?? fields.command_windows) : undefined),
  windowsShell: 'powershell',
  headless: { program: 'codex', starts: ['exec', 'e'], withoutHooks: ['--disable', '-c', '--config'] },
  streams: 'pipes',
  variables: ({ root, dataFolder }) => ({
    PLUGIN_ROOT: root,
    PLUGIN_DATA: dataFolder,
    CLAUDE_PLUGIN_ROOT: root,
    CLAUDE_PLUGIN_DATA: dataFolder,
  }),
};
