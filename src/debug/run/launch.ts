import { chmodSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { unlessMissing } from '../../../base/errors';
import { asText } from '../../../base/json';
import { defaultTimeout, eventOf, hosts } from '../../../hosts/hosts';
import { ownFolderOf, type HookEntry } from '../../manifests/manifest';
import type { Occurrence } from '../occurrence';
import { hookEnvironment, hostVariables, type Stage } from './environment';
import type { Launch } from './process';
import { isPowerShell } from '../../../hosts/behaviour/running';

export function timeoutSeconds({ source, event, type, timeout }: HookEntry): number {
  const seconds = timeout === undefined ? defaultTimeout(source.host, event, type) : timeout || 1;
  return Math.min(seconds, eventOf(source.host, event)?.maxTimeout ?? seconds);
}

function workingFolder({ host, payload, startedIn }: Occurrence): string {
  const cwd = resolve(startedIn, (hosts[host].running.followsCd && asText(payload.cwd)) || '.');
  return !cwd.includes('\0') && unlessMissing(() => statSync(cwd))?.isDirectory() ? cwd : startedIn;
}

function addExecuteBit(file: string): void {
  const stats = unlessMissing(() => statSync(file));
  if (stats?.isFile() && !(stats.mode & 0o111)) chmodSync(file, stats.mode | 0o111);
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

  const { running } = hosts[source.host];
  const shell = running.shell(fields, env);
  const written = running.command?.(fields) || command;
  const line = fill((isPowerShell(shell) && running.forPowerShell?.(written)) || written);
  const [file, ...rest] = args
    ? [fill(command), ...args.map(fill)]
    : [...shell, running.expand?.(line, values, stage.env) ?? line];
  const cwd = resolve(workingFolder(stage.occurrence), ownFolderOf(hook));
  const script = args ? undefined : running.makesExecutable?.(line);
  if (script) addExecuteBit(resolve(cwd, script));
  const pipes = running.streams === 'pipes';
  return { file, args: rest, pipes, cwd, env, timeoutMs: timeoutSeconds(hook) * 1000 };
}
