// The project's files that a command or a script leads to, and the steps that lead somewhere unknown.
import { readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isInside } from '../../base/paths';
import { readShell, type ShellCommand } from '../../base/shell/shell.bundle';
import { fitsWildcard } from '../../base/wildcard';
import { readIndex } from '../../hosts/files/plugins';
import { stringAt } from '../../base/syntax/tree';
import { interpreted } from '../scripts/interpreters';

const SCRIPT_PATH = /\.(sh|bash|zsh|py|[cm]?[jt]s|rb|pl|php|ps1|cmd|bat|go)$/;
/** It has a slash, and is no package of a scope, such as `@scope/tool`. */
const PROGRAM_PATH = /^(?!@).*\//s;
const MAX_NAMES = 1000;
const MAX_SUBFOLDERS = 20;
const PROJECT_VARIABLE = /^\$\{?\w+_PROJECT_DIR\b/;
const PACKAGE_MANAGERS = ['npm', 'pnpm', 'yarn', 'bun'];
const TASK_FILES = new Map([
  ['make', ['Makefile', 'makefile', 'GNUmakefile']],
  ['just', ['justfile', 'Justfile']],
  ['task', ['Taskfile.yml', 'Taskfile.yaml']],
  ['pre-commit', ['.pre-commit-config.yaml']],
]);

function orNothing<Value>(look: () => Value): Value | undefined {
  try {
    return look();
  } catch {
    // A word from a script may be no path at all.
    return undefined;
  }
}

export const isFile = (path: string): boolean =>
  orNothing(() => statSync(path, { throwIfNoEntry: false })?.isFile()) ?? false;

/** A leading variable or substitution is taken for the script's folder or the project. */
const withoutFolder = (word: string): string => word.replace(/["']/g, '').replace(/^(?:.*[)}]|\$\w+)\//s, '');

function expandGlob(base: string, glob: string): string[] {
  const step = (folders: string[], segment: string): string[] =>
    folders.slice(0, MAX_NAMES).flatMap((folder) => {
      if (!/[*?[]/.test(segment)) return [join(folder, segment)];
      const wildcard = segment.replace(/\?|\[[^\]]*\]/g, '*');
      const names = orNothing(() => readdirSync(folder)) ?? [];
      return names.filter((name) => fitsWildcard(wildcard, name)).map((name) => join(folder, name));
    });
  return glob.split('/').reduce(step, [base]);
}

/** Gathers what the texts of one script or command lead to. It reads, and runs nothing. */
export class References {
  readonly files = new Set<string>();
  /** Each is the step as written, and why it was not followed. */
  readonly unfollowed = new Set<string>();
  private readonly packageScripts = new Set<string>();
  /** What the script's variables add to a folder: `lib`, in `LIB="$HERE/lib"`. */
  private readonly subfolders = new Set(['.']);

  constructor(
    private readonly folder: string,
    private readonly project: string,
  ) {}

  /** Paths and imports, in any language. */
  inText(text: string): this {
    const words = [...new Set(text.split(/[\s"'`;|&<>(){}=,]+/))].filter((word) => word.length < 300);
    const quoted = Array.from(text.matchAll(/["']([^"'\n]{1,300})["']/g), ([, path = '']) =>
      path.replace(/^.*[)}]/, ''),
    );
    const paths = [...words, ...quoted].filter((word) => SCRIPT_PATH.test(word) || /^\.\.?\/\w/.test(word));
    if (paths.length > MAX_NAMES) this.unfollowed.add(`Only the first ${MAX_NAMES} paths were followed.`);
    for (const path of paths.slice(0, MAX_NAMES)) {
      const rest = path.replace(/^(\$\w+)?\//, '');
      // TypeScript imports a file by its compiled name.
      const source = rest.replace(/\.([cm]?)js$/, '.$1ts');
      const isFound = this.add(rest, `${rest}.js`, `${rest}.ts`, `${rest}/index.js`, `${rest}/index.ts`);
      if (!isFound && !this.add(source) && rest !== path) this.addBehindVariable(rest);
    }
    for (const [, name = '', members = ''] of text.matchAll(
      /^[ \t]*(?:from|import) \.?([\w.]*)(?: import ([\w, ]+))?/gm,
    )) {
      for (const member of new Set(['', ...members.split(/[, ]+/)])) this.addModule(`${name}.${member}`);
    }
    return this;
  }

  inShell(text: string): this {
    for (const [assignment] of text.matchAll(/\b\w+=.{1,300}/g)) {
      const [, subfolder] = /(?:[)}]"?|\$\w+)\/([\w./-]+)/.exec(assignment) ?? [];
      if (subfolder && !SCRIPT_PATH.test(subfolder) && this.subfolders.size < MAX_SUBFOLDERS)
        this.subfolders.add(subfolder);
    }
    this.inText(text);
    const loopVariables = new Set<string>();
    for (const [, name = '', list = ''] of text.matchAll(/\bfor (\w+) in ([^;\n]{1,500})/g)) {
      const globs = list
        .replace(/\$\([^()]*\)/g, '${}')
        .split(/\s+/)
        .filter((word) => /[*?[]/.test(word));
      if (globs.filter((glob) => this.addGlob(glob)).length > 0) loopVariables.add(name);
    }
    const { commands, errors } = readShell(text);
    if (errors.length > 0) this.unfollowed.add('Part of this shell code could not be read, and was not followed.');
    for (const command of commands) this.inCommand(command, loopVariables);
    return this;
  }

  /** Adds those of the paths that are files of the project, and says whether there was one. */
  add(...paths: string[]): boolean {
    const found = paths
      .flatMap((path) => [resolve(this.folder, path), resolve(this.project, path)])
      .filter((file) => isInside(this.project, file) && !file.includes('node_modules') && isFile(file));
    for (const file of found) this.files.add(file);
    return found.length > 0;
  }

  /** A variable's folder is mostly the script's, one above it, or a subfolder of those. The nearest counts. */
  private addBehindVariable(path: string, from = this.folder): boolean {
    if (!isInside(this.project, from)) return false;
    const isFound = this.add(...[...this.subfolders].map((subfolder) => join(from, subfolder, path)));
    return isFound || (from !== dirname(from) && this.addBehindVariable(path, dirname(from)));
  }

  private addGlob(glob: string): boolean {
    return this.add(...[this.folder, this.project].flatMap((base) => expandGlob(base, withoutFolder(glob))));
  }

  /** Python runs the `__init__.py` of each package on the way too. */
  private addModule(name: string, ...endings: string[]): boolean {
    const steps = name.split('.').filter(Boolean).slice(0, 20);
    const paths = [
      ...steps.map((_, index) => `${steps.slice(0, index + 1).join('/')}/__init__.py`),
      ...['.py', ...endings].map((ending) => steps.join('/') + ending),
    ];
    return steps.length > 0 && this.add(...paths, ...paths.map((path) => `src/${path}`));
  }

  /** Whether the project's package.json has the script. */
  private addPackageScript(name: string): boolean {
    const root = readIndex(join(this.project, 'package.json'));
    if (stringAt(root, 'scripts', name) === undefined) return false;
    if (this.packageScripts.has(name)) return true;
    this.packageScripts.add(name);
    for (const each of [`pre${name}`, name, `post${name}`]) this.inShell(stringAt(root, 'scripts', each) ?? '');
    return true;
  }

  private inCommand(command: ShellCommand, loopVariables: ReadonlySet<string>): void {
    const { name = '', program, args, wrappers } = command;
    const values = args.map(({ approximate }) => approximate);
    const skip = (why: string): void =>
      void this.unfollowed.add(
        `${command.words
          .map(({ text }) => text)
          .join(' ')
          .slice(0, 120)}: ${why}`,
      );
    const { script } = interpreted(command);
    for (const word of [program, script]) {
      if (!word || (word === program && word.value !== undefined && !PROGRAM_PATH.test(word.value))) continue;
      if (word.parts.some((part) => loopVariables.has(part.name ?? ''))) continue;
      const path = withoutFolder(word.approximate);
      const isBuilt = /[$`]/.test(word.approximate.replace(PROJECT_VARIABLE, ''));
      const isFound = word.glob ? this.addGlob(word.text) : this.add(path) || (isBuilt && this.addBehindVariable(path));
      if (isFound || /^\/(?:usr\/)?s?bin\//.test(word.approximate)) continue;
      skip(isBuilt ? 'the path is built when it runs.' : 'no such file is in this repository.');
    }
    const module = /^python[\d.]*$/.test(name) && !script && values.includes('-m') && values[values.indexOf('-m') + 1];
    const taskFiles = TASK_FILES.get(name);
    if (module) {
      if (!this.addModule(module, '/__main__.py')) skip('the module is not in this repository.');
    } else if (taskFiles) {
      this.add(...taskFiles);
      skip('what its tasks run was not followed.');
    } else if (name === 'run-parts') {
      for (const folder of values) this.addGlob(`${folder}/*`);
    } else if (PACKAGE_MANAGERS.includes(name) && !script) {
      this.add(join(this.project, 'package.json'));
      const task = values.find((value) => !/^(?:-|run$|run-script$)/.test(value));
      if (task ? !this.addPackageScript(task) : values.length === 0)
        skip("it is no script of the project's package.json, so what it runs is not shown.");
    } else if (wrappers.some((wrapper) => /^(?:npx|bunx|uvx|pnpm|yarn|npm|pipx)$/.test(wrapper.name))) {
      skip('it runs a package, whose code is not shown.');
    } else if (name === 'eval' && !command.expanded) {
      skip('the code is built when it runs.');
    }
  }
}
