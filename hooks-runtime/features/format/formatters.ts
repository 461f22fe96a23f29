import { dirname, extname, join } from 'node:path';
import { findTool, packageFolders, type ToolContext } from '../../checkers/tools/project-tools';
import { isInside } from '../../../base/paths';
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
  /** `folders` are those above the file, nearest first. */
  args: (folders: string[]) => string[];
  needsTrust?: boolean;
}

const anyOf = (...names: string[]): Record<string, RegExp> => Object.fromEntries(names.map((name) => [name, /^/]));
const SCRIPT_ENDINGS = ['js', 'cjs', 'mjs', 'ts', 'cts', 'mts'];

/** Where one folder shows two, the earlier wins: a project with Black and Ruff has Ruff for linting. */
const KNOWN: KnownFormatter[] = [
  {
    program: 'biome',
    extensions: /^\.([cm]?[jt]sx?|jsonc?|css|graphql|gql)$/,
    signs: anyOf('biome.json', 'biome.jsonc'),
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
    args: () => ['--write', '--ignore-unknown', '--log-level=error', '{file}'],
    needsTrust: true,
  },
  {
    program: 'black',
    extensions: /^\.pyi?$/,
    signs: { 'pyproject.toml': /^\[tool\.black\]/m },
    args: () => ['--quiet', '{file}'],
  },
  {
    program: 'ruff',
    extensions: /^\.(pyi?|ipynb)$/,
    signs: { ...anyOf('ruff.toml', '.ruff.toml'), 'pyproject.toml': /^\[tool\.ruff[\].]/m },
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

/** The formatter whose config is nearest to the file, else one that is installed inside the project. */
export function formatterFor(file: string, context: ToolContext): Formatter | undefined {
  const candidates = KNOWN.filter(({ extensions }) => extensions.test(extname(file)));
  const folders = packageFolders(file, context.project);
  const chosen = ({ program, args, needsTrust = false }: KnownFormatter, folder: string): Formatter => {
    // Prettier looks for its ignore file only in the folder that it starts in.
    const ignores = folders.find((above) => textOf(join(above, '.prettierignore')));
    const cwd = program === 'prettier' ? (ignores ?? folder) : program === 'rustfmt' ? dirname(file) : folder;
    return { program, args: args(folders), cwd, needsTrust };
  };
  for (const folder of folders) {
    for (const candidate of candidates) {
      for (const [name, sign] of Object.entries(candidate.signs)) {
        const config = textOf(join(folder, name));
        if (config !== undefined && sign.test(config)) return chosen(candidate, folder);
      }
    }
  }
  const installed = candidates.find(({ program }) => {
    const path = findTool(program, file, context);
    return path !== undefined && isInside(context.project, path);
  });
  return installed && chosen(installed, context.project);
}

function textOf(file: string): string | undefined {
  return readBytes(file, MEGABYTE)?.toString();
}
