// How a project runs a tool, as far as its pre-commit config, task files and workflows say.
import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { asList, asText } from '../../../base/json';
import { linesOf } from '../../../base/line-map';
import { isInside } from '../../../base/paths';
import { nearestFile } from './project-tools';
import { entriesIn, readPlain, readYaml, textsIn, valueAt } from './config-files';

/** One way in which the project runs a tool. */
export interface Usage {
  folder: string;
  args: string[];
  covers(file: string): boolean;
}

export interface PreCommitHook extends Usage {
  /** Python regular expressions. */
  excludes: string[];
}

/** By repository, what its hook passes unless the project gives arguments of its own. */
const DEFAULT_ARGUMENTS = new Map([['mirrors-mypy', ['--ignore-missing-imports', '--scripts-are-modules']]]);
const PRE_COMMIT_CONFIG = '.pre-commit-config.yaml';
const TASK_FILES = ['Makefile', 'justfile', 'Justfile', 'tox.ini', 'noxfile.py', 'pyproject.toml', 'package.json'];

/** Undefined for a pattern that only Python can read. */
function matches(pattern: string, path: string): boolean | undefined {
  const source = pattern.includes('(?x)') ? pattern.replace(/\(\?x\)|(?<!\\)#.*|\s/g, '') : pattern;
  try {
    return new RegExp(source).test(path);
  } catch {
    return undefined;
  }
}

/** The pre-commit hooks that have one of these names as their id or program. */
export function preCommitHooks(names: readonly string[], file: string, project: string): PreCommitHook[] {
  const path = nearestFile(file, project, [PRE_COMMIT_CONFIG]);
  if (!path) return [];
  const [config, folder] = [readYaml(path), dirname(path)];
  return asList(valueAt(config, 'repos')).flatMap((repo) =>
    asList(valueAt(repo, 'hooks')).flatMap((hook): PreCommitHook[] => {
      const entry = asText(valueAt(hook, 'entry'))?.split(/\s+/) ?? [];
      const program = entry.findIndex((word) => names.includes(basename(word)));
      if (program < 0 && !names.includes(asText(valueAt(hook, 'id')) ?? '')) return [];
      const defaults = DEFAULT_ARGUMENTS.get(basename(asText(valueAt(repo, 'repo')) ?? '', '.git'));
      const args = [...(program < 0 ? [] : entry.slice(program + 1)), ...textsIn(valueAt(hook, 'args') ?? defaults)];
      const takesFiles = valueAt(hook, 'pass_filenames') !== false;
      const patterns = (key: string): string[] =>
        takesFiles ? textsIn([valueAt(config, key), valueAt(hook, key)]) : [];
      const paths = takesFiles ? [] : pathsAmong(args, folder);
      const covers = (checked: string): boolean => {
        const name = relative(folder, checked).replaceAll(sep, '/');
        return (
          (paths.length === 0 || paths.some((named) => isInside(named, checked))) &&
          patterns('files').every((pattern) => matches(pattern, name) !== false) &&
          !patterns('exclude').some((pattern) => matches(pattern, name))
        );
      };
      return [{ folder, args, covers, excludes: patterns('exclude') }];
    }),
  );
}

/** The folders and Python files that a command's words name, other than as the value of an option. */
export function pathsAmong(args: readonly string[], folder: string): string[] {
  return args
    .filter((word, index) => /^[\w.][\w./-]*$/.test(word) && !/^--.*(exclude|dir|config)/.test(args[index - 1] ?? ''))
    .filter((word) => !/\w\.(?!pyi?$)\w+$/.test(word))
    .map((word) => resolve(folder, word))
    .filter((path) => existsSync(path));
}

/** The commands in a folder's task files, scripts and workflows that give a tool paths, as `mypy src` does. */
export function commandsWithPaths(program: string, folder: string): Usage[] {
  const files = [
    ...TASK_FILES.map((name) => join(folder, name)),
    ...entriesIn(join(folder, 'scripts'), /^(lint|check|type)/),
    ...entriesIn(join(folder, '.github', 'workflows')),
  ];
  const call = new RegExp(`(?:^|[\\s"'/}@])${program}["']?,? +([^;&|#]*)`);
  return files
    .map((file) => readPlain(file) ?? '')
    .filter((text) => text.includes(program))
    .flatMap(linesOf)
    .filter((line) => !/^\s*(#|(- )?name:)|\binstall\b/.test(line))
    .flatMap((line): Usage[] => {
      const args = call.exec(line)?.[1]?.match(/[^\s"',()[\]{}:]+/g) ?? [];
      const paths = pathsAmong(args, folder);
      return paths.length === 0 ? [] : [{ folder, args, covers: (file) => paths.some((path) => isInside(path, file)) }];
    });
}

/** The values of an option, given as `--name=value` or `--name value`. */
export function optionValues(args: readonly string[], name: string): string[] {
  return args.flatMap((word, index) =>
    word === name ? (args[index + 1] ?? []) : word.startsWith(`${name}=`) ? word.slice(name.length + 1) : [],
  );
}

/** Some of a command's options, each as `--name=value`. */
export const pickOptions = (args: readonly string[], names: readonly string[]): string[] =>
  names.flatMap((name) => optionValues(args, name).map((value) => `${name}=${value}`));
