import { join, resolve } from 'node:path';
import { placesOf, type HostId, type Places } from '../../../hooks-runtime/contract/places';

const CLAUDE_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

/** Where an administrator puts a host's policy. HOOKWRIGHT_MANAGED_DIR stands in for both hosts' folders. */
export function managedFolder(host: HostId, places: Places): string {
  const { env } = process;
  if (env.HOOKWRIGHT_MANAGED_DIR) return resolve(env.HOOKWRIGHT_MANAGED_DIR, host === 'codex' ? 'codex' : '');
  // Places that were made for another home, as in tests, do not get this machine's policy.
  if (places.home !== placesOf(places.project, env).home) return join(places.home, 'managed', host);
  if (host === 'claude') return CLAUDE_FOLDERS[process.platform] ?? '/etc/claude-code';
  return process.platform === 'win32' ? join(env.ProgramData ?? 'C:\\ProgramData', 'OpenAI', 'Codex') : '/etc/codex';
}
