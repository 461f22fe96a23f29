import { dirname, extname, join, resolve } from 'node:path';
import { readJson, textsIn, valueAt } from '../../checkers/project/config-files';
import { dependsOn } from '../../checkers/project/python-tools';
import { runsSubcommand } from '../../checkers/project/tasks';
import { preCommitHooks } from '../../checkers/project/usage';
import { nearestFile, packageFolders, type ToolContext } from '../../checkers/project/project-tools';
import { MEGABYTE, readBytes } from '../../../base/text-file';

export interface Formatter {
  program: string;
  /** `{file}` stands for the file, which it rewrites. With no `{file}`, it filters standard input. */
  args: string[];
  cwd: string;
  /** Its config can hold code, or name a program to run. */
  needsTrust: boolean;
}

interface KnownFormatter {
  program: string;
  extensions: RegExp;
  /** Files that show that the project uses it, each with the text that it must hold. */
  signs: Record<string, RegExp>;
  /** Its pre-commit hooks. */
  hooks?: string[];
  /** Another sign, for one that needs no config. */
  isUsedIn?: (folder: string) => boolean;
  isTurnedOff?: (config: string, file: string) => boolean;
  /** `folders` are those above the file, nearest first. */
  args: (folders: string[]) => string[];
  needsTrust?: boolean;
}

const anyOf = (...names: string[]): Record<string, RegExp> => Object.fromEntries(names.map((name) => [name, /^/]));
const SCRIPT_ENDINGS = ['js', 'cjs', 'mjs', 'ts', 'cts', 'mts'];
const RUFF_FORMAT_TABLE = /^(\[format\]|format(\.| *= *\{))/m;

/** Where one folder shows two, the earlier wins. */
const KNOWN: KnownFormatter[] = [
  {
    program: 'biome',
    extensions: /^\.([cm]?[jt]sx?|jsonc?|css|graphql|gql)$/,
    signs: anyOf('biome.json', 'biome.jsonc', '.biome.json', '.biome.jsonc'),
    isTurnedOff: (config, file) => biomeFormats(config, biomeLanguage(file)) === false,
    args: () => ['format', '--write', '--no-errors-on-unmatched', '{file}'],
    needsTrust: true,
  },
  {
    program: 'prettier',
    extensions: /^\.([cm]?[jt]sx?|json[c5]?|css|scss|less|html|vue|svelte|astro|mdx?|ya?ml|graphql|gql)$/,
    signs: {
      ...anyOf('.prettierrc', ...SCRIPT_ENDINGS.map((ending) => `prettier.config.${ending}`)),
      ...anyOf(...['json', 'json5', 'yaml', 'yml', 'toml', ...SCRIPT_ENDINGS].map((ending) => `.prettierrc.${ending}`)),
      'package.json': /"prettier"\s*:/,
    },
    hooks: ['prettier'],
    args: () => ['--write', '--ignore-unknown', '--log-level=error', '{file}'],
    needsTrust: true,
  },
  {
    program: 'black',
    extensions: /^\.pyi?$/,
    signs: { 'pyproject.toml': /^\[tool\.black\]/m },
    hooks: ['black', 'black-jupyter'],
    isUsedIn: (folder) => dependsOn(folder, 'black'),
    args: () => ['--quiet', '{file}'],
  },
  {
    program: 'ruff',
    extensions: /^\.(pyi?|ipynb)$/,
    // Many projects have Ruff only as their linter.
    signs: {
      'ruff.toml': RUFF_FORMAT_TABLE,
      '.ruff.toml': RUFF_FORMAT_TABLE,
      'pyproject.toml': /^\[tool\.ruff\.format\]|^\[tool\.ruff\].*(\r?\n(?!\[).*)*?\r?\nformat(\.| *= *\{)/m,
    },
    hooks: ['ruff-format'],
    isUsedIn: (folder) => runsSubcommand('ruff', 'format', folder),
    args: () => ['format', '--force-exclude', '--no-cache', '{file}'],
  },
  { program: 'gofmt', extensions: /^\.go$/, signs: anyOf('go.mod'), args: () => ['-w', '{file}'] },
  {
    program: 'rustfmt',
    extensions: /^\.rs$/,
    signs: anyOf('Cargo.toml'),
    // Given a path, it would also rewrite every module that the file declares.
    args: (folders) => ['--edition', rustEdition(folders)],
    needsTrust: true,
  },
  {
    program: 'clang-format',
    extensions: /^\.(c|cc|cpp|cxx|cu|h|hh|hpp|hxx|cuh|m|mm|proto)$/,
    signs: anyOf('.clang-format', '_clang-format'),
    args: () => ['-i', '{file}'],
  },
];

/** As Cargo finds it: the package's own, the workspace's if it inherits that, or else the first edition. */
function rustEdition(folders: string[]): string {
  const manifests = folders.flatMap((folder) => textOf(join(folder, 'Cargo.toml')) ?? []);
  const inherits = /^[ \t]*edition\b.*\bworkspace\b/m.test(manifests[0] ?? '');
  const editions = manifests.map((manifest) => /^[ \t]*(?:package\.)?edition\s*=\s*["'](\d+)/m.exec(manifest)?.[1]);
  return (inherits ? editions.find(Boolean) : editions[0]) ?? '2015';
}

function biomeLanguage(file: string): string {
  const ending = extname(file).slice(1);
  return ending.startsWith('json')
    ? 'json'
    : ending === 'css'
      ? 'css'
      : ending.startsWith('g')
        ? 'graphql'
        : 'javascript';
}

/** Undefined where neither a config nor those that it extends say. */
function biomeFormats(config: string, language: string, seen: string[] = []): unknown {
  if (seen.includes(config)) return undefined;
  const options = readJson(config);
  const bases = textsIn(valueAt(options, 'extends')).flatMap((base) =>
    base === '//'
      ? (nearestFile(dirname(config), dirname(config), ['biome.json', 'biome.jsonc']) ?? [])
      : resolve(dirname(config), base),
  );
  return (
    valueAt(options, language, 'formatter', 'enabled') ??
    valueAt(options, 'formatter', 'enabled') ??
    bases.map((base) => biomeFormats(base, language, [...seen, config])).findLast((enabled) => enabled !== undefined)
  );
}

function isChosenIn(folder: string, { signs, isUsedIn, isTurnedOff }: KnownFormatter, file: string): boolean {
  const isConfigured = Object.entries(signs).some(([name, sign]) => {
    const config = textOf(join(folder, name));
    return config !== undefined && sign.test(config) && !isTurnedOff?.(join(folder, name), file);
  });
  return isConfigured || isUsedIn?.(folder) === true;
}

/** The formatter that the project has chosen nearest to the file. One that is merely installed may be anyone's dependency. */
export function formatterFor(file: string, context: ToolContext): Formatter | undefined {
  const candidates = KNOWN.filter(({ extensions }) => extensions.test(extname(file)));
  const folders = packageFolders(file, context.project);
  const chosen = ({ program, args, needsTrust = false }: KnownFormatter, folder: string): Formatter => {
    // Prettier looks for its ignore file only in the folder that it starts in.
    const ignores = folders.find((above) => textOf(join(above, '.prettierignore')));
    const cwd = program === 'prettier' ? (ignores ?? folder) : program === 'rustfmt' ? dirname(file) : folder;
    return { program, args: args(folders), cwd, needsTrust };
  };
  const hooks = new Map(
    candidates.map((known) => [known, known.hooks ? preCommitHooks(known.hooks, file, context.project) : []]),
  );
  for (const folder of folders) {
    const hooked = candidates.find((known) => hooks.get(known)?.some((hook) => hook.folder === folder));
    if (hooked && hooks.get(hooked)?.some((hook) => hook.covers(file))) return chosen(hooked, folder);
    const candidate = candidates.find((known) => isChosenIn(folder, known, file));
    if (candidate) return candidate === hooked ? undefined : chosen(candidate, folder);
  }
  return undefined;
}

function textOf(file: string): string | undefined {
  return readBytes(file, MEGABYTE)?.toString();
}
