// Where a new script goes, and the command that starts it on this system.
import { basename, dirname, join, relative, sep } from 'node:path';
import which from 'which';
import { checkoutOf } from '../../base/checkout';
import { UserError } from '../../base/errors';
import { isInside } from '../../base/paths';
import { escapedForDoubleQuotes } from '../../base/shell/quoting';
import type { Places } from '../../contract/places';
import { hosts } from '../../hosts/hosts';
import { staysInside } from '../install/runtime-files';
import { readForEdit, type FileChange } from '../manifests/edit/file-change';
import type { Source } from '../manifests/manifest';

export const LANGUAGES = {
  shell: { name: 'shell', extension: '.sh' },
  node: { name: 'Node', extension: '.mjs' },
  python: { name: 'Python', extension: '.py' },
} as const;
export type Language = keyof typeof LANGUAGES;

/** The hook file that will name a script, and the system that will run it. */
export interface Site {
  source: Source;
  places: Places;
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
}

const INTERPRETERS: Record<Language, { posix: string; windows: string }> = {
  // Started by its own path: `sh missing.sh` would exit 2, which blocks.
  shell: { posix: '', windows: 'bash' },
  node: { posix: 'node', windows: 'node' },
  python: { posix: 'python3', windows: 'python' },
};

export const interpreterOf = (language: Language, { platform }: Pick<Site, 'platform'>): string =>
  INTERPRETERS[language][platform === 'win32' ? 'windows' : 'posix'];

export const isOnPath = (program: string, { env }: Pick<Site, 'env'>): boolean =>
  which.sync(program, { path: env.PATH ?? '', nothrow: true }) !== null;

export const scriptNameFault = (name: string): string | undefined =>
  /^[\p{L}\d_][\p{L}\d_. -]*$/u.test(name) ? undefined : 'Use letters, digits, spaces, dots, hyphens and underscores.';

export const scriptFile = ({ source }: Site, name: string): string =>
  join(dirname(source.file), basename(dirname(source.file)) === 'hooks' ? '.' : 'hooks', name);

function anchorFor(file: string, { source, places, platform }: Site): [variable: string, folder: string] | undefined {
  if (source.scope === 'user') return isInside(places.home, file) ? ['$HOME', places.home] : undefined;
  const variable = hosts[source.host].variables.find(({ isProject }) => isProject);
  // PowerShell would not see the variable, and these hooks start in the project's folder anyway.
  if (variable?.quotedByHost && platform === 'win32') return ['.', places.project];
  if (variable) return [`\${${variable.name}}`, places.project];
  // The host may have started in a subfolder.
  const root = checkoutOf(places.project)?.root;
  return root === undefined ? undefined : ['$(git rev-parse --show-toplevel)', root];
}

/** A file's path as one word that sh and PowerShell both read, with nothing of this machine where that is possible. */
export function pathWord(file: string, site: Site): string {
  const [variable, folder] = anchorFor(file, site) ?? [];
  const path = escapedForDoubleQuotes((folder ? relative(folder, file) : file).replaceAll(sep, '/'));
  return variable ? `"${variable}/${path}"` : `"${path}"`;
}

export function launchCommand(file: string, language: Language, site: Site): string {
  const command = `${interpreterOf(language, site)} ${pathWord(file, site)}`.trim();
  const inPowerShell = site.platform === 'win32' && hosts[site.source.host].running.windowsShell === 'powershell';
  // PowerShell would turn exit code 2 into 1.
  return inPowerShell ? `${command}; exit $LASTEXITCODE` : command;
}

/** The change that creates a file, or none when it is there already. Scripts are made executable. */
export function newFile(file: string, text: string, { source, places }: Site): FileChange[] {
  if (source.scope !== 'user' && !staysInside(places.project, file)) {
    throw new UserError(`${file} leads out of the project through a link. Remove the link, or choose the user scope.`);
  }
  if (readForEdit(file) !== undefined) return [];
  return [{ file, before: undefined, after: text, mode: text.startsWith('#!') ? 0o755 : undefined }];
}
