// Runs a Python script, with the modules of the project that it imports.
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { Evaluator, FOREIGN, type Runtime } from '../code/evaluator';
import { argumentList, functionFinder, type Functions } from '../code/library';
import { fileOf, variableOf, type Process, type Status } from '../process';
import { Scope } from '../scope';
import type { Code, Place } from '../source';
import { HOLE, known, knownOr, library, list, memberOf, merged, object, sketchOf, unknown } from '../values';
import type { Call, LibraryValue, Value } from '../values';
import { argumentParser } from './arguments';
import { standardFunctions } from './functions';
import { STANDARD_MODULES } from './standard-modules';
import { parsePython } from './translate';

/** Packages that neither print nor exit. */
const QUIET_PACKAGES = ['dotenv', 'yaml', 'requests'];
/** These run other code of the script's, which is not followed. */
const RUNNING_MODULES = ['atexit', 'concurrent', 'importlib', 'multiprocessing', 'runpy', 'threading'];

const [findFunction, findArgumentFunction] = [functionFinder(), functionFinder()];

function extraFolders({ env }: Process): Value[] {
  const given = env.get('PYTHONPATH');
  const folders = given ? sketchOf(given).split(delimiter) : [];
  return folders.map((folder) => (folder.includes(HOLE) ? unknown() : known(folder)));
}

/** The file that `python -m` starts, if it is one of the project's. */
export function moduleFile(name: string, process: Process): string | undefined {
  return [knownOr(process.cwd), ...extraFolders(process)]
    .flatMap((folder) => fileOf(process, folder) ?? [])
    .flatMap((folder) => ['.py', '/__main__.py'].map((ending) => join(folder, name.replaceAll('.', '/') + ending)))
    .find((file) => process.system.files.stat(file));
}

class Python implements Runtime {
  readonly language = 'Python';
  readonly evaluator: Evaluator;
  private readonly modules = new Map<string, Value>();
  private readonly searchPath: Value[];
  private readonly functions: Functions;
  private parser: Functions | undefined;
  private folder: string | undefined;
  /** The present file was started by its path, and so lies in no package. */
  private isScript = false;

  constructor(
    private readonly process: Process,
    file: string | undefined,
  ) {
    this.evaluator = new Evaluator(process, this);
    this.functions = standardFunctions(this.evaluator);
    this.searchPath = [knownOr(file && !process.module ? dirname(file) : process.cwd), ...extraFolders(process)];
  }

  runModule(code: Code, name: string): Value {
    const scope = new Scope<Value>();
    const { folder, isScript } = this;
    const module = object([], unknown());
    scope.set('__name__', known(name));
    scope.set('__file__', knownOr(code.file));
    if (code.file) this.modules.set(code.file, module);
    this.folder = code.file && dirname(code.file);
    this.isScript = name === '__main__' && !this.process.module;
    try {
      this.evaluator.runModule(code, this.process.system.parsed(code, parsePython), scope);
    } finally {
      Object.assign(this, { folder, isScript });
    }
    return merged([object(scope.own)], module);
  }

  get({ name }: LibraryValue, at: Place): Value | undefined {
    const { process } = this;
    if (name === 'sys.path') return list(this.searchPath);
    if (name === 'sys.__stdout__') return library('sys.stdout');
    if (name === 'sys.executable') return known('python3');
    if (name === 'sys.stdin.buffer' || name === 'sys.stdout.buffer') return library(name.replace('.buffer', ''));
    if (name === 'sys.argv') return argumentList(process);
    const [, variable] = /^os\.environ\.([A-Z_]\w*)$/.exec(name) ?? [];
    return variable ? variableOf(process, variable, at) : undefined;
  }

  set({ name }: LibraryValue, key: string, value: Value): void {
    // What is not known is taken to wrap the same stream, as for another encoding.
    if (name === 'sys' && key === 'stdout' && value.kind === 'library')
      this.evaluator.replacements.set('sys.stdout', value);
    if (name === 'os.environ') this.process.env.set(key, value);
  }

  awaited(value: Value): Value {
    return value;
  }

  /** `a.b` for a module, `a.b c` for a name in one. */
  load(request: string, at: Place): Value {
    const { process, evaluator } = this;
    const [name = '', member] = request.split(' ');
    const [top = ''] = name.split('.');
    const whole = member ? `${name}.${member}` : name;
    if (RUNNING_MODULES.includes(top)) return library(FOREIGN + whole);
    if (STANDARD_MODULES.has(top)) return this.get(library(whole), at) ?? library(whole);
    if (!top && this.isScript && evaluator.tries === 0 && /^\.\w/.test(name))
      process.path.record({ kind: 'misnamed-import', name, right: name.slice(1), at });
    const module = this.find(name, at);
    const found = member
      ? (memberOf(module, member) ?? this.find(name.endsWith('.') ? name + member : whole, at))
      : module;
    if (!found && !module && top) {
      const folders = this.searchPath.flatMap((folder) => fileOf(process, folder) ?? []);
      const isOptional =
        evaluator.tries > 0 || process.hasOwnPackages === true || folders.length < this.searchPath.length;
      process.path.record({ kind: 'unresolved', name, folders, isOptional, at });
    }
    return found ?? library(QUIET_PACKAGES.includes(top) ? whole : FOREIGN + whole);
  }

  private find(name: string, at: Place): Value | undefined {
    const { process, folder } = this;
    const { files } = process.system;
    const [, dots = '', rest = ''] = /^(\.*)(.*)$/.exec(name) ?? [];
    const folders = dots
      ? [folder && resolve(folder, '../'.repeat(dots.length - 1))]
      : this.searchPath.map((each) => fileOf(process, each));
    for (const through of folders.filter((each) => each !== undefined)) {
      const stem = join(through, ...rest.split('.'));
      const file = [`${stem}.py`, join(stem, '__init__.py')].find((each) => files.stat(each));
      const code = file && process.system.open(file);
      if (!file || !code) continue;
      const { tries, hasStandIn } = this.evaluator;
      process.path.record({ kind: 'load', file, through, isOptional: tries > 0, hasStandIn, at }, file);
      const module = this.modules.get(file) ?? this.runModule(code, name);
      // A module becomes a member of its package.
      const parent = dots || !rest.includes('.') ? undefined : this.find(rest.replace(/\.[^.]*$/, ''), at);
      if (parent?.kind === 'object') parent.members.set(basename(stem), { value: module });
      return module;
    }
    // A folder is a package even without an __init__.py.
    const bare = folders
      .map((each) => each && join(each, ...rest.split('.')))
      .find((stem) => stem && files.stat(stem)?.isFile() === false);
    if (bare && !this.modules.has(bare)) this.modules.set(bare, object([], unknown()));
    return bare ? this.modules.get(bare) : undefined;
  }

  call({ name, held = [] }: LibraryValue, call: Call): Value | undefined {
    const run = /^(argparse|parser)\./.test(name)
      ? findArgumentFunction((this.parser ??= argumentParser(this.process)), name)
      : findFunction(this.functions, name);
    if (run) return run(call.args, call, held);
    return /^[A-Z]\w*(Error|Exception)$|^Exception$/.test(name) ? (call.args[0] ?? unknown()) : undefined;
  }
}

export function runPython(code: Code, process: Process): Status {
  const python = new Python(process, code.file);
  return python.evaluator.main(() => python.runModule(code, '__main__'));
}
