import { join, resolve } from 'node:path';
import type { HostId, Places } from '../../../contract/places';

const CLAUDE_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

/** Where an administrator puts a host's policy. HOOKWRIGHT_MANAGED_DIR stands in for both hosts' folders. */
export function managedFolder(host: HostId, places: Places): string {
  if (places.managedOverride) return resolve(places.managedOverride, host === 'codex' ? 'codex' : '');
  if (host === 'claude') return CLAUDE_FOLDERS[process.platform] ?? '/etc/claude-code';
  return process.platform === 'win32'
    ? join(process.env.ProgramData ?? 'C:\\ProgramData', 'OpenAI', 'Codex')
    : '/etc/codex';
}
