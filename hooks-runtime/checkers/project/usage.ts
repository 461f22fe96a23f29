// How a project runs a tool: with which arguments, and on which files.
import { existsSync } from 'node:fs';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { asList, asText } from '../../../base/json';
import { nearestFile } from './project-tools';
import { readYaml, textsIn, valueAt } from './config-files';
import { isListed } from './scope';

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
const PATH_OPTION = /^(-c|--(?!force-|no-)[\w-]*(exclude|dir|config|file|path|pattern|location|ext))$/;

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
      const isNamed = scopeOf(takesFiles ? [] : args, folder);
      const covers = (checked: string): boolean => {
        const name = relative(folder, checked).replaceAll(sep, '/');
        return (
          isNamed(checked) &&
          patterns('files').every((pattern) => matches(pattern, name) !== false) &&
          !patterns('exclude').some((pattern) => matches(pattern, name))
        );
      };
      return [{ folder, args, covers, excludes: patterns('exclude') }];
    }),
  );
}

/** A command's words without the options that name a file, and their values. */
const operandsOf = (args: readonly string[]): string[] =>
  args.filter((word, index) => !word.startsWith('-') && !PATH_OPTION.test(args[index - 1] ?? ''));

/** The folders and source files that a command names. */
export function pathsAmong(args: readonly string[], folder: string): string[] {
  return operandsOf(args)
    .filter((word) => /^[\w.][\w./@-]*$/.test(word) && !/\w\.(?!(pyi?|[cm]?[jt]sx?)$)\w+$/.test(word))
    .map((word) => resolve(folder, word))
    .filter((path) => existsSync(path));
}

/** Whether a file is among those that a command names. With none named, all are. */
export function scopeOf(args: readonly string[], folder: string): Usage['covers'] {
  const named = [...pathsAmong(args, folder), ...operandsOf(args).filter((word) => /\*|\{.*,/.test(word))];
  return (file) => named.length === 0 || isListed(file, named, folder);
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

/** The arguments with which the project runs a tool on a file. Undefined if it runs the tool only on others. */
export function argumentsFor(usages: readonly Usage[], file: string): string[] | undefined {
  return usages.length === 0 ? [] : usages.find((usage) => usage.covers(file))?.args;
}
