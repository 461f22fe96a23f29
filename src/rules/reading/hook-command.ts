import { posix } from 'node:path';
import { asPosix, tokensOf } from '../../../base/shell/powershell.bundle';
import { singleQuoted } from '../../../base/shell/quoting';
import { readShell, type ShellReading, type Span } from '../../../base/shell/shell.bundle';
import { allHosts, variablesAt } from '../../../hosts/hosts';
import { ownFolderOf, type HookEntry } from '../../manifests/manifest';
import type { JsonPath } from '../../../base/syntax/tree';
import { Memo } from '../../../base/memo';
import { isInPlugin, standIn, type Anchor } from './anchors';
import { powerShellLines, type PowerShellLine } from './powershell-lines';

export const REPOSITORY_ROOT = '$(git rev-parse --show-toplevel)';
const ROOT_LOOKUP = /\$\(\s*git rev-parse --show-toplevel(?: 2>\s?\/dev\/null)?(?: \|\| (?:pwd|echo \.))?\s*\)/g;

/** Rules compare a command's parts with each other, so their number is limited. Real hooks stay far below. */
export const MAX_COMMAND_LENGTH = 64_000;
export const MAX_COMMANDS = 500;
const MAX_WORDS = 4000;
/** Placeholders for the separator in paths. */
const SEPARATORS = ['/', 'pathSeparator'];
const UNREAD: ShellReading = { commands: [], errors: [], truncated: true, tree: undefined };

export const FOLDER_VARIABLES: Readonly<Record<string, Anchor>> = {
  ...Object.fromEntries(
    allHosts
      .flatMap(({ variables }) => variables)
      .flatMap(({ name, isProject, isPluginRoot }) =>
        isProject || isPluginRoot ? [[name, isProject ? 'project' : 'plugin']] : [],
      ),
  ),
  CLAUDE_PLUGIN_ROOT: 'plugin',
  PLUGIN_ROOT: 'plugin',
  CLAUDE_PLUGIN_DATA: 'plugin-data',
  PLUGIN_DATA: 'plugin-data',
};

/** A handler's command as the shell reader sees it, with stand-ins for the host's folders. */
export interface HookCommand extends ShellReading {
  /** `exec`: it has `args`, and starts without a shell. `powershell`: its POSIX twin was read. */
  form: 'shell' | 'exec' | 'powershell';
  /** The shell line that was read. */
  text: string;
  /** The handler's string that a span of the reading lies in, and the part of it. */
  locate(span: Span): { path: JsonPath; part: Span };
}

/** The variables that the host sets for a hook. A skill's hooks get its folder as CLAUDE_PLUGIN_ROOT. */
export function hostVariablesOf({ source, event }: Pick<HookEntry, 'source' | 'event'>): string[] {
  const inPlugin = isInPlugin(source);
  const names = variablesAt(source.host, { event, inPlugin }).map(({ name }) => name);
  return source.scope === 'skill' && !inPlugin ? [...names, 'CLAUDE_PLUGIN_ROOT'] : names;
}

const readings = new Memo<ShellReading>(250_000);

function read(text: string, hook: HookEntry): ShellReading {
  if (text.length > MAX_COMMAND_LENGTH) return UNREAD;
  const folders = hostVariablesOf(hook).filter((name) => name in FOLDER_VARIABLES || SEPARATORS.includes(name));
  const cwd = posix.resolve(standIn('working-folder'), ownFolderOf(hook));
  return readings.get(`${folders.join()} ${cwd}\0${text}`, () => readWith(text, folders, cwd));
}

function readWith(text: string, folders: string[], cwd: string): ShellReading {
  const env: Record<string, string | undefined> = { HOME: standIn('home') };
  for (const name of folders)
    env[name.replace('/', '_')] = SEPARATORS.includes(name) ? '/' : standIn(FOLDER_VARIABLES[name] ?? 'project');
  const line = folders.includes('/') ? text.replaceAll('${/}', '${_}') : text;
  // The reader runs nothing, so git's answer is handed to it as a variable that takes the same room.
  const readable = line.replace(ROOT_LOOKUP, (lookup) => {
    const name = 'REPOSITORY'.padEnd(lookup.length - '${}'.length, '_');
    env[name] = standIn('repository');
    return `\${${name}}`;
  });
  const reading = readShell(readable, { cwd, env });
  const wordCount = reading.commands.reduce((sum, { words }) => sum + words.length, 0);
  return reading.commands.length > MAX_COMMANDS || wordCount > MAX_WORDS ? UNREAD : reading;
}

/** Reads a program and its arguments as the quoted shell line that would do the same. */
function readExecForm(hook: HookEntry, strings: string[]): HookCommand {
  const placeholders = hostVariablesOf(hook).filter((name) => name in FOLDER_VARIABLES);
  const words = strings.map((text) =>
    placeholders.reduce((word, name) => word.replaceAll(`\${${name}}`, () => `'"$${name}"'`), singleQuoted(text)),
  );
  const locate: HookCommand['locate'] = ({ start }) => {
    let end = 0;
    const found = words.findIndex((word) => start < (end += word.length + 1));
    const index = Math.max(found, 0);
    return {
      path: index > 0 ? ['args', index - 1] : [hook.commandField],
      part: { start: 0, end: strings[index]?.length ?? 0 },
    };
  };
  return { ...read(words.join(' '), hook), text: words.join(' '), form: 'exec', locate };
}

/** Reads the programs and paths of a PowerShell line. A span is located only if it is one whole word. */
export function readPowerShell(hook: HookEntry, { field, text: written }: PowerShellLine): HookCommand {
  // Hosts fill in their placeholders, which would otherwise be variables of PowerShell's own.
  const withFolders = (posix: string): string =>
    posix.replace(/\$\{(\w+)\}/g, (variable, name: string) => {
      const folder = Object.keys(FOLDER_VARIABLES).find((known) => known.toLowerCase() === name);
      return folder ? `\${${folder}}` : variable;
    });
  const posix = written.length > MAX_COMMAND_LENGTH ? undefined : asPosix(written);
  const text = withFolders(posix ?? '');
  const locate: HookCommand['locate'] = ({ start, end }) => ({
    path: [field],
    part: tokensOf(written).find((token) => withFolders(token.posix) === text.slice(start, end)) ?? {
      start: 0,
      end: written.length,
    },
  });
  return { ...(posix === undefined ? UNREAD : read(text, hook)), text, form: 'powershell', locate };
}

/** Undefined when there is no POSIX command to read. */
export function readHookCommand(hook: HookEntry): HookCommand | undefined {
  const { type, command, args } = hook;
  if (type !== 'command' || !command?.trim()) return undefined;
  if (args) return readExecForm(hook, [command, ...args]);
  if (powerShellLines(hook).some((line) => line.isOnlyPowerShell && line.field === hook.commandField)) return undefined;
  const { commands, errors, truncated, tree } = read(command, hook);
  return {
    commands,
    errors,
    truncated,
    tree,
    text: command,
    form: 'shell',
    locate: (part) => ({ path: [hook.commandField], part }),
  };
}
