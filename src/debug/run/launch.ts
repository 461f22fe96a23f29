import { existsSync, statSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join, resolve } from 'node:path';
import { unlessMissing } from '../../../base/errors';
import { asText } from '../../../base/json';
import { defaultTimeout, eventOf, hosts } from '../../../hosts/hosts';
import { programsOnPath } from '../../install/programs';
import type { HookEntry } from '../../manifests/manifest';
import type { Occurrence } from '../occurrence';
import { hookEnvironment, hostVariables, type Stage } from './environment';
import type { Launch } from './process';

const ON_WINDOWS = process.platform === 'win32';

export function timeoutSeconds({ source, event, type, timeout }: HookEntry): number {
  const seconds = timeout === undefined ? defaultTimeout(source.host, event, type) : timeout || 1;
  return Math.min(seconds, eventOf(source.host, event)?.maxTimeout ?? seconds);
}

/** Claude Code's hooks follow the session's `cd`; Codex's stay where it started. */
function workingFolder({ host, payload, startedIn }: Occurrence): string {
  const cwd = resolve(startedIn, (host === 'claude' && asText(payload.cwd)) || '.');
  return !cwd.includes('\0') && unlessMissing(() => statSync(cwd))?.isDirectory() ? cwd : startedIn;
}

function gitBash(env: NodeJS.ProcessEnv): string | undefined {
  const besideGit = programsOnPath('git', env).map((git) => join(git, '..', '..', 'bin', 'bash.exe'));
  return env.CLAUDE_CODE_GIT_BASH_PATH ?? besideGit.find((file) => existsSync(file));
}

function accountShell(): string {
  try {
    return userInfo().shell || '/bin/sh';
  } catch {
    // A container may run as a user who has no account.
    return '/bin/sh';
  }
}

function shellOf({ source, fields }: HookEntry, env: NodeJS.ProcessEnv): [file: string, ...flags: string[]] {
  const bash = ON_WINDOWS ? gitBash(env) : '/bin/sh';
  if (source.host === 'codex' && !ON_WINDOWS) return [accountShell(), '-c'];
  if (source.host === 'claude' && fields.shell !== 'powershell' && bash) return [bash, '-c'];
  const powershell = programsOnPath('pwsh', env)[0] ?? (ON_WINDOWS ? 'powershell.exe' : 'pwsh');
  return [powershell, '-NoProfile', '-NonInteractive', '-Command'];
}

/** How the host would start a command hook: program, shell, folder, environment and timeout. */
export function launchOf(hook: HookEntry, stage: Stage): Launch {
  const { source, fields, args, command = '' } = hook;
  const env = hookEnvironment(hook, stage);
  const values = hostVariables(hook, stage);
  // In shell form the host fills in a plugin's folders only, and leaves the rest to the shell.
  const placeholders = hosts[source.host].variables
    .filter(({ placeholder, pluginOnly }) => placeholder && (args || pluginOnly))
    .map(({ name }) => name);
  const fill = (text: string): string =>
    text.replace(/\$\{(\w+)\}/g, (written, name: string) => (placeholders.includes(name) && values[name]) || written);

  const forWindows = source.host === 'codex' && ON_WINDOWS && asText(fields.commandWindows ?? fields.command_windows);
  const [file, ...rest] = args
    ? [fill(command), ...args.map(fill)]
    : [...shellOf(hook, env), fill(forWindows || command)];
  return { file, args: rest, cwd: workingFolder(stage.occurrence), env, timeoutMs: timeoutSeconds(hook) * 1000 };
}
