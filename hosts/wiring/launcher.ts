// Pieces of the command lines that start the runtime. A host's trust may cover them, so their text must never change.
import { join } from 'node:path';
import { escapedForDoubleQuotes } from '../../base/shell/quoting';
import { RUNTIME_ENTRY, runtimeFolder, type Places } from '../../contract/places';

export interface Interpreter {
  path: string;
  /** The editor's own executable, which acts as Node when told to. */
  isEditor: boolean;
  /** An existing line has PowerShell start the editor and go on. It stays so, since a host may trust that line. */
  isUnawaited?: true;
}

export const PROJECT_RUNTIME = `.claude/hooks/hookwright/${RUNTIME_ENTRY}`;

const AS_NODE = 'ELECTRON_RUN_AS_NODE=1';

/**
 * To PowerShell, bash's assignment before a command is a command's name, so this defines a function of that name. It
 * waits for the editor, as PowerShell does for a windowed program only in a pipeline. PowerShell ends a string at
 * `\"` and bash does not, so to bash the definition is one argument of `set`. A host may put in the environment's
 * variables first, so the names here are none that a user would set.
 */
const AS_NODE_FOR_BOTH = [
  'set x "\\"',
  `function ${AS_NODE} { Set-Item env:ELECTRON_RUN_AS_NODE 1; $hwExe,$hwArgs=$args; & $hwExe $hwArgs | Write-Output; if ($LASTEXITCODE -eq 2) { exit 2 } }`,
  'set x \\""',
  `${AS_NODE} `,
].join('; ');

const forSh = (path: string): string => `"${escapedForDoubleQuotes(path)}"`;

/** PowerShell takes typographic quotes for plain ones. */
const forPowerShell = (path: string): string => `'${path.replace(/['‘’‚‛]/g, '$&$&')}'`;

/** To PowerShell a word that starts with a quote is a string and no program, so the root stays outside the quotes. */
function forBoth(path: string): string {
  const [, root = '', rest = ''] = /^([A-Z]:\/|\/*)(.*)/i.exec(path.replaceAll('\\', '/')) ?? [];
  return root + rest.replace(/([$`“”„]+)|[^$`“”„]+/g, (run, expands) => (expands ? `'${run}'` : `"${run}"`));
}

/** The shell of a host that always uses PowerShell on Windows. */
export const systemShell = (): 'sh' | 'powershell' => (process.platform === 'win32' ? 'powershell' : 'sh');

/**
 * Starts the runtime in the user's folder, which the `user` and `local` scopes share. On Windows a host that prefers
 * `sh` falls back on PowerShell, so both can read that line.
 */
export function userLauncher(
  places: Places,
  { path, isEditor, isUnawaited }: Interpreter,
  shell: 'sh' | 'powershell',
): string {
  const words = (quote: (path: string) => string): string =>
    [path, join(runtimeFolder(places, 'user'), RUNTIME_ENTRY)].map(quote).join(' ');
  if (shell === 'sh' && process.platform !== 'win32') return `${isEditor ? `${AS_NODE} ` : ''}${words(forSh)}`;
  if (isEditor) return isUnawaited ? `$env:${AS_NODE}; & ${words(forPowerShell)}` : AS_NODE_FOR_BOTH + words(forBoth);
  return shell === 'sh' ? words(forBoth) : `& ${words(forPowerShell)}`;
}

const FIRST_WORD =
  /^(?:"(?<sh>(?:[^"\\]|\\.)+)"|& '(?<powerShell>(?:[^']|'')+)'|(?<both>(?:[A-Z]:)?\/+(?:"[^"]+"|'[^']+')+))/i;

/** The absolute interpreter in one of our commands. Undefined in project scope, which uses the `node` on PATH. */
export function interpreterOf(command: string): Interpreter | undefined {
  const lead = [AS_NODE_FOR_BOTH, `${AS_NODE} `, `$env:${AS_NODE}; `].find((start) => command.startsWith(start)) ?? '';
  const { sh, powerShell, both } = FIRST_WORD.exec(command.slice(lead.length))?.groups ?? {};
  const path =
    sh?.replace(/\\(.)/g, '$1') ??
    powerShell?.replace(/(['‘’‚‛])\1/g, '$1') ??
    both?.replace(/"([^"]+)"|'([^']+)'/g, '$1$2');
  if (path === undefined) return undefined;
  return { path, isEditor: lead !== '', ...(lead !== '' && powerShell !== undefined && { isUnawaited: true }) };
}
