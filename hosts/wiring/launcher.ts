// Pieces of the command lines that start the runtime. A host's trust may cover them, so their text must never change.
import { join } from 'node:path';
import { RUNTIME_ENTRY, runtimeFolder, type Places } from '../../contract/places';

export interface Interpreter {
  path: string;
  /** The editor's own executable, which acts as Node when told to. */
  isEditor: boolean;
}

export const PROJECT_RUNTIME = `.claude/hooks/hookwright/${RUNTIME_ENTRY}`;

const forSh = (path: string): string =>
  `"${(process.platform === 'win32' ? path.replaceAll('\\', '/') : path).replace(/["$`\\]/g, '\\$&')}"`;
const forPowerShell = (path: string): string => `'${path.replaceAll("'", "''")}'`;

/** Starts the runtime in the user's folder, which the `user` and `local` scopes share. */
export function userLauncher(places: Places, { path, isEditor }: Interpreter, shell: 'sh' | 'powershell'): string {
  const script = join(runtimeFolder(places, 'user'), RUNTIME_ENTRY);
  return shell === 'powershell'
    ? `${isEditor ? '$env:ELECTRON_RUN_AS_NODE=1; ' : ''}& ${forPowerShell(path)} ${forPowerShell(script)}`
    : `${isEditor ? 'ELECTRON_RUN_AS_NODE=1 ' : ''}${forSh(path)} ${forSh(script)}`;
}

/** The absolute interpreter in one of our commands. Undefined in project scope, which uses the `node` on PATH. */
export function interpreterOf(command: string): Interpreter | undefined {
  const [, editor, sh, powerShell] =
    /^((?:\$env:)?ELECTRON_RUN_AS_NODE=1;? )?(?:command )?(?:"((?:[^"\\]|\\.)+)"|& '((?:[^']|'')+)')/.exec(command) ??
    [];
  const path = sh?.replace(/\\(.)/g, '$1') ?? powerShell?.replaceAll("''", "'");
  return path === undefined ? undefined : { path, isEditor: editor !== undefined };
}
