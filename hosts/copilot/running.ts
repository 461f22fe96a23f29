import { resolve } from 'node:path';
import { asText } from '../../base/json';
import { ON_WINDOWS, powerShell, type Running } from '../behaviour/running';
import { inputFieldOf } from '../behaviour/samples';
import { eventIn, payloadFor } from './payloads';

const BY_SYSTEM: Partial<Record<NodeJS.Platform, string[]>> = {
  win32: ['windows', 'powershell'],
  darwin: ['osx', 'bash'],
};

/** The fields that can hold a handler's command on this system, strongest first. */
export const COMMAND_FIELDS_HERE = ['exec', ...(BY_SYSTEM[process.platform] ?? ['linux', 'bash']), 'command'];

export const PLUGIN_ROOTS = ['PLUGIN_ROOT', 'COPILOT_PLUGIN_ROOT', 'CLAUDE_PLUGIN_ROOT'];
export const PLUGIN_DATA = ['COPILOT_PLUGIN_DATA', 'CLAUDE_PLUGIN_DATA'];

export const copilotRunning: Running = {
  marks: (payload) => 'timestamp' in payload,
  startFolder: (_payload, _cwd, project) => project,
  spellings: { eventIn, payloadFor },
  sequence: {
    applies: () => true,
    next(payload, { outcome, updatedInput }) {
      const field = inputFieldOf(payload);
      // Only a refused call ends the row. A refused permission may be granted by a later hook.
      if (outcome === 'blocked' && field in payload && field !== 'toolInput') return undefined;
      return updatedInput ? { ...payload, [field]: updatedInput } : payload;
    },
  },
  shell: (_fields, env) => (ON_WINDOWS ? powerShell(env) : ['/bin/bash', '--norc', '--noprofile', '-c']),
  command: (fields) => COMMAND_FIELDS_HERE.map((name) => asText(fields[name])).find(Boolean),
  envField: 'env',
  ownFolder: ({ cwd }, root) => (root ? resolve(root, asText(cwd) ?? '.') : asText(cwd)),
  // The first word, if that is a path with no variable in it.
  makesExecutable: (command) => /^(["']?)([^\s"'$]*\/[^\s"'$]+)\1(?:\s|$)/.exec(command)?.[2],
  windowsShell: 'powershell',
  headless: { program: 'copilot', starts: ['-p', '--prompt'], withoutHooks: [] },
  streams: 'pipes',
  variables: ({ startedIn, folder, root, dataFolder }) => ({
    ...Object.fromEntries(PLUGIN_ROOTS.map((name) => [name, root])),
    ...Object.fromEntries(PLUGIN_DATA.map((name) => [name, dataFolder])),
    COPILOT_CLI: '1',
    COPILOT_PROJECT_DIR: startedIn,
    CLAUDE_PROJECT_DIR: startedIn,
    COPILOT_HOOK_DIR: folder,
  }),
};
