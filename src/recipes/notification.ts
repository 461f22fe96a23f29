import type { Kitchen, Recipe } from './recipe';

const [TITLE, TEXT] = ['Claude Code', 'Claude Code needs your input.'];

/** Without variables or double quotes, so that it passes unchanged through any shell on its way. */
const WINDOWS_BALLOON = [
  'Add-Type -AssemblyName System.Windows.Forms, System.Drawing',
  'New-Object Windows.Forms.NotifyIcon -Property @{ Icon = [Drawing.SystemIcons]::Information; Visible = 1 } | Set-Variable icon',
  `(Get-Variable icon -ValueOnly).ShowBalloonTip(5000, '${TITLE}', '${TEXT}', 'Info')`,
  'Start-Sleep 5',
  '(Get-Variable icon -ValueOnly).Dispose()',
].join('; ');

function notifier(kitchen: Kitchen): Record<string, unknown> {
  if (kitchen.platform === 'darwin')
    return { command: `osascript -e 'display notification "${TEXT}" with title "${TITLE}"'` };
  if (kitchen.platform === 'win32' || kitchen.env.WSL_DISTRO_NAME) {
    return { command: `powershell.exe -NoProfile -Command "${WINDOWS_BALLOON}"`, async: true };
  }
  kitchen.needs('notify-send', 'Install libnotify (libnotify-bin on Debian and Ubuntu).');
  return { command: `notify-send '${TITLE}' '${TEXT}'` };
}

export const notification: Recipe = {
  id: 'notification',
  title: 'Notify me when input is needed',
  summary: 'Shows a desktop notification when Claude Code waits for a permission or an answer.',
  icon: 'bell',
  hook: (kitchen) => ({
    event: 'Notification',
    matcher: 'permission_prompt|idle_prompt|elicitation_dialog|agent_needs_input',
    handler: { type: 'command', ...notifier(kitchen), statusMessage: 'Desktop notification' },
  }),
};
