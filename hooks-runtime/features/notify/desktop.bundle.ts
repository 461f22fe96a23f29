import { isAbsolute, join } from 'node:path';
import { findTool, toolEnvironment } from '../../checkers/project/project-tools';
import { runTool } from '../../checkers/tools/run-tool';
import { errorMessage, UserError } from '../../../base/errors';
import type { RunContext } from '../../feature';
import type { NotifyOptions } from './feature';

const TIMEOUT_MS = 5000;

const APPLESCRIPT = ['on run argv', 'display notification (item 2 of argv) with title (item 1 of argv)', 'end run'];
const POWERSHELL = [
  '$manager = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]',
  "$toast = $manager::GetTemplateContent('ToastText02')",
  "$lines = $toast.GetElementsByTagName('text')",
  '$lines.Item(0).InnerText = $env:HOOKWRIGHT_TITLE',
  '$lines.Item(1).InnerText = $env:HOOKWRIGHT_TEXT',
  "$app = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\\WindowsPowerShell\\v1.0\\powershell.exe'",
  '$manager::CreateToastNotifier($app).Show([Windows.UI.Notifications.ToastNotification]::new($toast))',
];

/** The texts travel as arguments or variables, never inside a script. */
function systemNotifier(title: string, text: string): string[] {
  if (process.platform === 'darwin')
    return ['osascript', ...APPLESCRIPT.flatMap((line) => ['-e', line]), '--', title, text];
  if (process.platform === 'win32')
    return ['powershell', '-NoProfile', '-NonInteractive', '-Command', POWERSHELL.join('; ')];
  // Notification servers read the body as markup.
  return ['notify-send', '--app-name=Hookwright', '--', title, text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')];
}

export async function notifyDesktop(title: string, text: string, run: RunContext<NotifyOptions>): Promise<void> {
  const { options, places, trusted, env } = run;
  const own = options.command.length > 0;
  const [name = '', ...args] = own ? [...options.command, title, text] : systemNotifier(title, text);
  const context = { project: places.project, trusted: own && trusted, env };
  const ownPath = context.trusted && /[\\/]/.test(name) ? join(places.project, name) : undefined;
  const program = isAbsolute(name) ? name : (ownPath ?? findTool(name, join(places.project, name), context));
  const remedy = 'Open the project in the editor, or set "command" in the options of "notify".';
  if (!program) throw new UserError(`${name} was not found. ${remedy}`);
  const launchEnv = { ...toolEnvironment(context), HOOKWRIGHT_TITLE: title, HOOKWRIGHT_TEXT: text };
  const launch = { program, args, cwd: places.project, env: launchEnv };
  const { code, stderr } = await runTool(launch, '', AbortSignal.timeout(TIMEOUT_MS)).catch((error: unknown) => ({
    code: null,
    stderr: errorMessage(error),
  }));
  if (code !== 0) throw new UserError(`${name} failed (${stderr.trim().slice(0, 200) || `exit ${code}`}). ${remedy}`);
}
