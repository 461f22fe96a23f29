import { resolve } from 'node:path';
import type { Places } from '../../../contract/places';
import { resolveShellPath, SHELLS, type ShellCommand, type ShellWord } from '../../../base/shell/shell.bundle';
import type { HookEntry } from '../../manifests/manifest';
import { anchorOf, folderOf, type Anchor } from './anchors';
import { readHookCommand, readPowerShell, type HookCommand } from './hook-command';
import { powerShellLines } from './powershell-lines';
import { hasScriptExtension, interpreted } from '../../scripts/interpreters';

const BUILTINS = new Set(
  `. : [ alias bg break builtin cd command continue declare disown echo eval exec exit export false fg getopts hash jobs
  kill let local mapfile popd printf pushd pwd read readarray readonly return set shift shopt source test time times
  trap true type typeset ulimit umask unalias unset wait`.split(/\s+/),
);
/** These look the next word up on PATH, as the shell would. Others, such as npx, find or fetch it themselves. */
const PLAIN_WRAPPERS = new Set('env command exec time timeout gtimeout nice nohup setsid stdbuf xargs'.split(' '));

/** Something that a hook runs. */
export interface Target {
  /** `program`: looked up on PATH. `executable`: a file started by its path. `script`: handed to an interpreter. */
  kind: 'program' | 'executable' | 'script';
  /** Its base name. */
  name: string;
  /** Its absolute path, unless it is a `program` or depends on something unknown. It may not exist. */
  file?: string;
  /** Absent when the path is spelled out from the root, or unknown. */
  anchor?: Anchor;
  /** The program that reads a `script`. */
  interpreter?: string;
  word: ShellWord;
  command: ShellCommand;
}

type Role = Pick<Target, 'kind' | 'word' | 'interpreter'>;

function rolesIn(command: ShellCommand): Role[] {
  const { wrappers, program } = command;
  const started = (word: ShellWord): Role => ({
    kind: /[\\/]/.test(word.approximate) ? 'executable' : 'program',
    word,
  });
  const runner = wrappers.find(({ name }) => !PLAIN_WRAPPERS.has(name));
  const starters = new Set([command.words[0], runner ? runner.words[0] : program]);
  const roles = [...starters].flatMap((word) => (word && !BUILTINS.has(word.approximate) ? [started(word)] : []));
  if (runner && program && runner.name !== 'sudo' && hasScriptExtension(program.approximate)) {
    roles.push({ kind: 'script', word: program, interpreter: runner.name });
  }
  const { script } = interpreted(command);
  return script ? [...roles, { kind: 'script', word: script, interpreter: command.name }] : roles;
}

/** Where a word leads, if it is a path. */
function fileBehind(
  word: string | undefined,
  cwd: string | undefined,
  { source }: HookEntry,
  places: Places,
): Pick<Target, 'file' | 'anchor'> {
  const isForWindows = process.platform !== 'win32' && /^[A-Za-z]:[\\/]/.test(word ?? '');
  const path = isForWindows ? undefined : resolveShellPath(cwd, word);
  const found = path === undefined ? undefined : anchorOf(path);
  if (!found) return { file: path };
  const folder = folderOf(found.anchor, source, places);
  return { anchor: found.anchor, file: folder && resolve(folder, found.rest) };
}

export function targetsIn({ commands }: HookCommand, hook: HookEntry, places: Places): Target[] {
  const isFunction = ({ expanded, name = '' }: ShellCommand): boolean => expanded && !SHELLS.has(name);
  return commands.flatMap((command) =>
    rolesIn(command)
      .filter(({ kind, word }) => kind !== 'program' || (word.value !== undefined && !isFunction(command)))
      .map(({ kind, word, interpreter }): Target => {
        const { file, anchor } =
          kind === 'program' || word.glob ? {} : fileBehind(word.value, command.cwd, hook, places);
        return { kind, name: word.approximate.split(/[\\/]/).at(-1) ?? '', file, anchor, interpreter, word, command };
      }),
  );
}

/** The programs and scripts that a hook runs, in order, through assignments, `cd`, wrappers and interpreters. */
export function targetsOf(hook: HookEntry, places: Places): Target[] {
  const line = powerShellLines(hook).find(({ field }) => field === hook.commandField);
  const command = readHookCommand(hook) ?? (line && readPowerShell(hook, line));
  return command ? targetsIn(command, hook, places) : [];
}

/** The files behind a hook, each once: its scripts, or an in-process module. They may not exist. */
export function filesOf(hook: HookEntry, places: Places): string[] {
  if (hook.type === 'module') return hook.command ? [resolve(hook.source.file, '..', hook.command)] : [];
  const isSystemProgram = ({ kind, file = '' }: Target): boolean =>
    kind === 'executable' && /^\/(usr\/(local\/)?|opt\/homebrew\/)?s?bin\//.test(file) && !hasScriptExtension(file);
  return [
    ...new Set(targetsOf(hook, places).flatMap((target) => (isSystemProgram(target) ? [] : (target.file ?? [])))),
  ];
}
