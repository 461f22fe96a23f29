// Runs a Python script, with the modules of the project that it imports.
import { dirname, join, resolve } from 'node:path';
import { words } from '../../../hosts/model';
import { Evaluator, FOREIGN, type Runtime } from '../code/evaluator';
import { argumentList, functionFinder, type Functions } from '../code/library';
import { fileOf, variableOf, type Process, type Status } from '../process';
import { Scope } from '../scope';
import type { Code, Place } from '../source';
import { known, knownOr, library, list, memberOf, merged, object, unknown } from '../values';
import type { Call, LibraryValue, Value } from '../values';
import { standardFunctions } from './functions';
import { parsePython } from './translate';

const STANDARD = new Set(
  words(`__future__ abc argparse ast asyncio base64 collections concurrent configparser contextlib copy csv dataclasses
    datetime difflib enum errno fcntl fnmatch functools glob hashlib hmac html http io itertools json logging math os
    pathlib platform queue random re secrets select shlex shutil signal socket sqlite3 stat string subprocess sys tempfile
    textwrap threading time fileinput tomllib traceback typing unicodedata urllib uuid warnings xml dotenv yaml requests`),
);

const findFunction = functionFinder();

class Python implements Runtime {
  readonly language = 'Python';
  readonly evaluator: Evaluator;
  private readonly modules = new Map<string, Value>();
  private readonly searchPath: Value[];
  private readonly functions: Functions;
  private folder: string | undefined;

  constructor(
    private readonly process: Process,
    file: string | undefined,
  ) {
    this.evaluator = new Evaluator(process, this);
    this.functions = standardFunctions(this.evaluator);
    this.searchPath = [knownOr(file ? dirname(file) : process.cwd)];
  }

  runModule(code: Code, name: string): Value {
    const scope = new Scope<Value>();
    const { folder } = this;
    const module = object([], unknown());
    scope.set('__name__', known(name));
    scope.set('__file__', knownOr(code.file));
    if (code.file) this.modules.set(code.file, module);
    this.folder = code.file && dirname(code.file);
    this.evaluator.runModule(this.process.system.parsed(code, parsePython), scope);
    this.folder = folder;
    return merged([object(scope.own)], module);
  }

  get({ name }: LibraryValue, at: Place): Value | undefined {
    const { process } = this;
    if (name === 'sys.path') return list(this.searchPath);
    if (name === 'sys.executable') return known('python3');
    if (name === 'sys.stdin.buffer' || name === 'sys.stdout.buffer') return library(name.replace('.buffer', ''));
    if (name === 'sys.argv') return argumentList(process);
    const [, variable] = /^os\.environ\.([A-Z_]\w*)$/.exec(name) ?? [];
    return variable ? variableOf(process, variable, at) : undefined;
  }

  set({ name }: LibraryValue, key: string, value: Value): void {
    if (name === 'os.environ') this.process.env.set(key, value);
  }

  awaited(value: Value): Value {
    return value;
  }

  /** `a.b` for a module, `a.b c` for a name in one. */
  load(request: string, at: Place): Value {
    const [name = '', member] = request.split(' ');
    const whole = member ? `${name}.${member}` : name;
    if (STANDARD.has(name.replace(/\..*/, ''))) return this.get(library(whole), at) ?? library(whole);
    const module = this.find(name, at);
    const found = member
      ? (memberOf(module, member) ?? this.find(name.endsWith('.') ? name + member : whole, at))
      : module;
    if (!found && !module) {
      const folders = this.searchPath.flatMap((folder) => fileOf(this.process, folder) ?? []);
      this.process.path.record({ kind: 'unresolved', name, folders, isOptional: this.evaluator.tries > 0, at });
    }
    return found ?? library(FOREIGN + whole);
  }

  private find(name: string, at: Place): Value | undefined {
    const { process, folder } = this;
    const [, dots = '', rest = ''] = /^(\.*)(.*)$/.exec(name) ?? [];
    const folders = dots
      ? [folder && resolve(folder, '../'.repeat(dots.length - 1))]
      : this.searchPath.map((each) => fileOf(process, each));
    for (const through of folders) {
      const stem = through && join(through, ...rest.split('.'));
      const file = stem && [`${stem}.py`, join(stem, '__init__.py')].find((each) => process.system.files.stat(each));
      const code = file && process.system.open(file);
      if (!file || !code) continue;
      process.path.record({ kind: 'load', file, through, at }, file);
      return this.modules.get(file) ?? this.runModule(code, name);
    }
    return undefined;
  }

  call({ name, held = [] }: LibraryValue, call: Call): Value | undefined {
    const run = findFunction(this.functions, name);
    if (run) return run(call.args, call, held);
    return /^[A-Z]\w*(Error|Exception)$|^Exception$/.test(name) ? (call.args[0] ?? unknown()) : undefined;
  }
}

export function runPython(code: Code, process: Process): Status {
  const python = new Python(process, code.file);
  return python.evaluator.main(() => python.runModule(code, '__main__'));
}
