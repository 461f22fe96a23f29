import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import which from 'which';
import { checkoutRoot } from '../../../base/checkout';
import { unlessMissing } from '../../../base/errors';
import { isInside } from '../../../base/paths';

export interface ToolContext {
  project: string;
  /** Whether programs that the project supplies may run. */
  trusted: boolean;
  env: NodeJS.ProcessEnv;
}

const ENVIRONMENT_NAMES = ['.venv', 'venv', 'env', '.env'];
/** Variables that say where code is loaded from, or which program a tool starts. */
const CODE_VARIABLES =
  /^(PYTHONPATH|NODE_PATH|VIRTUAL_ENV|CONDA_PREFIX|(DY)?LD_LIBRARY_PATH|GO(FLAGS|ROOT|ENV)|CC|CXX)$/;
const ENVIRONMENT_PROGRAMS = process.platform === 'win32' ? 'Scripts' : 'bin';

/** Keeps tools from downloading anything, and Python from leaving compiled files in the project. */
const UNOBTRUSIVE = {
  GOPROXY: 'off',
  GONOPROXY: 'none',
  GOVCS: '*:off',
  CARGO_NET_OFFLINE: 'true',
  RUSTUP_AUTO_INSTALL: '0',
  PYTHONDONTWRITEBYTECODE: '1',
};

/** The folders that hold a file, nearest first. */
export function foldersAbove(file: string): string[] {
  const folder = dirname(file);
  return folder === file ? [] : [folder, ...foldersAbove(folder)];
}

/** The folders from a file up to the root of its repository, which lies above a project opened on one package. */
export function packageFolders(file: string, project: string): string[] {
  const root = repositoryRoot(project);
  return foldersAbove(file).filter((folder) => isInside(root, folder));
}

/** The nearest of these names in the folders above a file, within its repository. */
export function nearestFile(file: string, project: string, names: readonly string[]): string | undefined {
  return packageFolders(file, project)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
}

/** The virtual environment of a file's package, else the active one. Only a trusted project's may be run. */
export function pythonEnvironment(file: string, { project, env }: ToolContext): string | undefined {
  const marker = nearestFile(
    file,
    project,
    ENVIRONMENT_NAMES.map((name) => join(name, 'pyvenv.cfg')),
  );
  return marker ? dirname(marker) : env.VIRTUAL_ENV || env.CONDA_PREFIX || undefined;
}

/** The program that a file's package would run: from its environment or node_modules if trusted, else from PATH. */
export function findTool(name: string, file: string, context: ToolContext): string | undefined {
  const folders = [...(context.trusted ? projectProgramFolders(file, context) : []), ...searchPath(context)];
  return folders
    .flatMap((folder) => which.sync(join(folder, name), { nothrow: true }) ?? [])
    .find((program) => context.trusted || !suppliedByProject(program, context.project));
}

/** The program of a configured command: a path from the project, or a name to look up. */
export function configuredProgram(name: string, file: string, context: ToolContext): string | undefined {
  return /[\\/]/.test(name) ? resolve(context.project, name) : findTool(name, file, context);
}

/** The folder of an npm package as a file would import it, whether or not the project is trusted. */
export function findPackage(name: string, file: string): string | undefined {
  const folder = foldersAbove(file)
    .map((above) => join(above, 'node_modules', name))
    .find((candidate) => existsSync(join(candidate, 'package.json')));
  return folder && realpathSync(folder);
}

/** The environment to run a tool in. Unless the project is trusted, nothing in it leads into the project. */
export function toolEnvironment(context: ToolContext): NodeJS.ProcessEnv {
  const kept = Object.entries(context.env).filter(
    ([name]) => name.toUpperCase() !== 'PATH' && (context.trusted || !CODE_VARIABLES.test(name)),
  );
  // A tool that starts with `env node` still runs where this process's Node is not on PATH.
  const PATH = [...searchPath(context), dirname(process.execPath)].join(delimiter);
  return { ...Object.fromEntries(kept), PATH, ...UNOBTRUSIVE };
}

function projectProgramFolders(file: string, context: ToolContext): string[] {
  const environment = pythonEnvironment(file, context);
  return [
    ...(environment ? [join(environment, ENVIRONMENT_PROGRAMS)] : []),
    ...packageFolders(file, context.project).map((folder) => join(folder, 'node_modules', '.bin')),
  ];
}

function searchPath({ project, trusted, env }: ToolContext): string[] {
  return (env.PATH ?? env.Path ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && (trusted || !suppliedByProject(folder, project)));
}

function suppliedByProject(path: string, project: string): boolean {
  const spellings = (named: string): string[] => [named, unlessMissing(() => realpathSync(named)) ?? named];
  return spellings(repositoryRoot(project)).some((root) => spellings(path).some((inner) => isInside(root, inner)));
}

export function repositoryRoot(project: string): string {
  const root = checkoutRoot(project);
  // A home folder kept in git is not the repository of every project below it.
  return root === undefined || root === homedir() ? project : root;
}
