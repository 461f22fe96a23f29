// Which Python tools a project has chosen, by its config files, its dependencies and its pre-commit config.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packageFolders } from './project-tools';
import { briefly, entriesIn, readIni, readPlain, readToml, valueAt } from './config-files';
import { commandsOf } from './tasks';
import { preCommitHooks, type Usage } from './usage';

interface Signs {
  /** Its names as a package, and as a table under `tool` in pyproject.toml. */
  names: string[];
  /** Config files of its own. */
  files: string[];
  /** Shared INI files in which it may have a section. */
  shared?: string[];
  /** Its pre-commit hooks, besides those that go by its names. */
  hooks?: string[];
}

/** Hookwright runs only some of these, but a project that has any of them has made its choice. */
const CHECKERS = {
  ruff: { names: ['ruff'], files: ['.ruff.toml', 'ruff.toml'], hooks: ['ruff-check'] },
  flake8: { names: ['flake8'], files: ['.flake8'], shared: ['setup.cfg', 'tox.ini'] },
  mypy: { names: ['mypy'], files: ['mypy.ini', '.mypy.ini'], shared: ['setup.cfg'] },
  pyright: { names: ['pyright', 'basedpyright'], files: ['pyrightconfig.json'] },
  pylint: { names: ['pylint'], files: ['.pylintrc', 'pylintrc'] },
  pyrefly: { names: ['pyrefly'], files: ['pyrefly.toml'] },
  pyre: { names: ['pyre-check'], files: ['.pyre_configuration'] },
  ty: { names: ['ty'], files: ['ty.toml'] },
} satisfies Record<string, Signs>;

export type PythonTool = keyof typeof CHECKERS;

export interface Choice {
  /** Where the project runs the tool. */
  folder: string;
  config?: string;
  /** Empty where the project doesn't say how it runs the tool. */
  usages: Usage[];
}

export const PYTHON_FILES = /\.pyi?$/;
const MANIFESTS = ['pyproject.toml', 'setup.cfg', 'setup.py', 'tox.ini', 'Pipfile', 'environment.yml', 'package.json'];

function configIn(folder: string, { names, files, shared = [] }: Signs): string | undefined {
  const pyproject = join(folder, 'pyproject.toml');
  const hasTable = names.some((name) => valueAt(readToml(pyproject), 'tool', name));
  const hasSection = (file: string): boolean => names.some((name) => readIni(file)?.[name]);
  return (
    files.map((name) => join(folder, name)).find((file) => existsSync(file)) ??
    (hasTable ? pyproject : shared.map((name) => join(folder, name)).find(hasSection))
  );
}

/** Whether a folder's manifests or requirements files list a package. */
export const dependsOn = briefly((folder: string, name: string): boolean => {
  const requirement = new RegExp(
    `(^[ \\t]*(- )?|["']|^deps *= *)${name}(\\[[\\w,-]+\\])?[ \\t]*([<>=!~;@"'#]|\\r?$)`,
    'im',
  );
  return [
    ...MANIFESTS.map((manifest) => join(folder, manifest)),
    ...entriesIn(folder, /requirements.*\.(txt|in)$/),
    ...entriesIn(join(folder, 'requirements'), /\.(txt|in)$/),
  ].some((file) => {
    const text = readPlain(file) ?? '';
    return text.includes(name) && requirement.test(text.replace(/^\s*(#|keywords\b|name *=).*/gm, ''));
  });
});

/** The config of a tool that is nearest to a file, among some folders. */
export function configOf(tool: PythonTool, folders: readonly string[]): string | undefined {
  return folders.map((folder) => configIn(folder, CHECKERS[tool])).find(Boolean);
}

const choiceIn = briefly((tool: PythonTool, nearest: string, project: string): Choice | undefined => {
  const file = join(nearest, 'any.py');
  const { names, hooks = [] }: Signs = CHECKERS[tool];
  const folders = packageFolders(file, project);
  const config = configOf(tool, folders);
  const preCommit = preCommitHooks([...names, ...hooks], file, project).filter(({ args }) => args[0] !== 'format');
  const folder = config
    ? dirname(config)
    : (folders.find((above) => names.some((name) => dependsOn(above, name))) ?? preCommit[0]?.folder);
  if (!folder) return undefined;
  return { folder, config, usages: [...preCommit, ...names.flatMap((name) => commandsOf(name, folder))] };
});

/** Undefined if nothing above the file shows that the project uses the tool. */
export const choiceOf = (tool: PythonTool, file: string, project: string): Choice | undefined =>
  choiceIn(tool, dirname(file), project);

export const hasChosenTools = (file: string, project: string): boolean =>
  (Object.keys(CHECKERS) as PythonTool[]).some((tool) => choiceOf(tool, file, project));
