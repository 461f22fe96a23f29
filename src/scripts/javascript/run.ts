// Runs a JavaScript or TypeScript script, with the modules of the project that it loads.
import { isBuiltin } from 'node:module';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { asText } from '../../../base/json';
import { parseObject } from '../../../hosts/answer/stdout';
import { Evaluator, FOREIGN, type Runtime } from '../code/evaluator';
import { argumentList, functionFinder, type Functions } from '../code/library';
import { isSought, SUCCESS, variableOf, type Process, type Status } from '../process';
import { Scope } from '../scope';
import { textAt, type Code, type Place } from '../source';
import { known, knownOr, library, memberOf, merged, NOTHING, object, stringOf, unknown } from '../values';
import type { Call, LibraryValue, Value } from '../values';
import { EventLoop } from './event-loop';
import { standardFunctions } from './functions';
import { parseJavaScript } from './translate';

const ENDINGS = ['', '.js', '.ts', '.cjs', '.mjs', '.json', '/index.js', '/index.ts'];
const COMMONJS_NAMES = ['require', 'module', 'exports', '__dirname', '__filename'];

export function* foldersAbove(file: string): Iterable<string> {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) yield folder;
}

const findFunction = functionFinder();

const typeIn = ({ text }: Code): string | undefined => asText(parseObject(text)?.type);

class JavaScript implements Runtime {
  readonly language = 'JavaScript';
  readonly evaluator: Evaluator;
  readonly loop: EventLoop;
  /** What `process.exitCode` was set to. */
  status: Status = SUCCESS;
  private readonly functions: Functions;
  private readonly modules = new Map<string, Value>();
  private main: Value | undefined;

  constructor(
    private readonly process: Process,
    /** Bun and the TypeScript runners let a file mix both kinds of module. */
    private readonly isNode: boolean,
  ) {
    this.evaluator = new Evaluator(process, this);
    this.loop = new EventLoop(process);
    this.functions = standardFunctions(this.evaluator, this.loop, () => this.status);
  }

  runModule(code: Code): Value {
    const { file } = code;
    const { path, system } = this.process;
    const program = system.parsed(code, parseJavaScript);
    const declared = file && this.isNode ? this.declaredType(file) : undefined;
    const syntax = 'body' in program ? program.moduleSyntax : undefined;
    const hasImports = syntax !== undefined;
    if (syntax && declared === 'commonjs')
      path.record({ kind: 'module-mismatch', name: textAt(syntax), isModule: false, at: syntax });
    const module = object([['exports', object()]]);
    const globals = new Scope<Value>();
    const [filename, folder] = [knownOr(file), knownOr(file && dirname(file))];
    this.main ??= module;
    globals.set(
      'import.meta',
      object([
        ['url', knownOr(file && pathToFileURL(file).href)],
        ['dirname', folder],
        ['filename', filename],
        ['main', known(this.main === module)],
      ]),
    );
    if (!this.isNode || !(declared === 'module' || (hasImports && !declared))) {
      const values = [library('require'), module, memberOf(module, 'exports'), folder, filename];
      COMMONJS_NAMES.forEach((name, index) => globals.set(name, values[index] ?? NOTHING));
    }
    for (const name of COMMONJS_NAMES) {
      const type = name === 'require' ? 'function' : name.startsWith('__') ? 'string' : 'object';
      globals.set(`typeof ${name}`, known(globals.get(name) ? type : 'undefined'));
    }
    const scope = new Scope(globals, true);
    if (file) this.modules.set(file, library(FOREIGN + file));
    this.evaluator.runModule(code, program, scope);
    const exported = hasImports
      ? merged([object(scope.own, library(FOREIGN))])
      : (memberOf(module, 'exports') ?? NOTHING);
    if (file) this.modules.set(file, exported);
    return exported;
  }

  /** By the file's extension, else by the nearest package.json. */
  private declaredType(file: string): string | undefined {
    if (/\.[cm][jt]s$/.test(file)) return /\.m.s$/.test(file) ? 'module' : 'commonjs';
    const { files } = this.process.system;
    const manifest = [...foldersAbove(file)]
      .map((folder) => join(folder, 'package.json'))
      .find((each) => files.stat(each));
    const code = manifest && this.process.system.open(manifest);
    return code ? this.process.system.parsed(code, typeIn) : undefined;
  }

  get({ name }: LibraryValue, at: Place): Value | undefined {
    const { process } = this;
    if (COMMONJS_NAMES.includes(name)) process.path.record({ kind: 'module-mismatch', name, isModule: true, at });
    if (name === 'require.main') return this.main;
    if (name === 'fs.promises') return library('fs');
    if (name === 'process.execPath') return known('node');
    if (name === 'process.stdin.isTTY') return known(false);
    const descriptor = ['process.stdin.fd', 'process.stdout.fd', 'process.stderr.fd'].indexOf(name);
    if (descriptor >= 0) return known(descriptor);
    if (name === 'Bun.stdout' || name === 'Bun.stderr') return known(name.endsWith('out') ? 1 : 2);
    if (name === 'process.argv' || name === 'Bun.argv') return argumentList(process, [known('node')]);
    const [, variable] = /^(?:process|Bun)\.env\.(\w+)$/.exec(name) ?? [];
    return variable ? variableOf(process, variable, at) : undefined;
  }

  set({ name }: LibraryValue, key: string, value: Value, at: Place): void {
    if (name === 'console') this.evaluator.replacements.set(`console.${key}`, value);
    if (name === 'process.env') this.process.env.set(key, value);
    if (name === 'process' && key === 'exitCode')
      this.status = { code: value, at: { ...at, end: Math.max(at.end, this.process.path.at.end) } };
  }

  awaited(value: Value): Value {
    return this.loop.awaited(value);
  }

  later(listener: Value, at: Place): void {
    this.loop.schedule(() => this.evaluator.callWith(listener, [unknown(), unknown()], at), 0, at);
  }

  load(name: string, at: Place, isRequired = false): Value {
    const { path, system, cwd } = this.process;
    if (isBuiltin(name)) return library(name.replace(/^node:/, '').replace('fs/promises', 'fs'));
    const from = at.source.file ?? (cwd && join(cwd, 'inline'));
    const isPath = name.startsWith('.') || isAbsolute(name);
    if (!from || name.includes('\0')) return library(FOREIGN + name);
    const stem = resolve(from, '..', name);
    const isOptional = this.evaluator.tries > 0 || (isPath && isSought(this.process, stem));
    const candidates = isPath
      ? [...ENDINGS.map((ending) => stem + ending), stem.replace(/js$/, 'ts')]
      : [...foldersAbove(from)].map((folder) =>
          join(folder, 'node_modules', /^(@[^/]*\/)?[^/]*/.exec(name)?.[0] ?? name),
        );
    const file = candidates.find((each) => (isPath ? system.files.stat(each)?.isFile() : system.files.stat(each)));
    if (file) path.record({ kind: 'load', file, isOptional, hasStandIn: this.evaluator.hasStandIn, at }, file);
    else path.record({ kind: 'unresolved', name, file: isPath ? stem : undefined, folders: [], isOptional, at });
    if (file && isPath && file !== stem && this.isNode && !isRequired && !isOptional) {
      const right = name.replace(/\.js$|\/$/, '') + file.slice(stem.replace(/\.js$/, '').length).replaceAll('\\', '/');
      path.record({ kind: 'misnamed-import', name, right, at });
    }
    const code = file && isPath && !file.endsWith('.json') ? system.open(file) : undefined;
    return file && code ? (this.modules.get(file) ?? this.runModule(code)) : library(FOREIGN + name);
  }

  call({ name, held = [] }: LibraryValue, call: Call): Value | undefined {
    const [first] = call.args;
    // What is not an ES module is its own default export.
    if (name === 'import.default') return memberOf(first, 'default') ?? first;
    if (name === 'module.createRequire') return library('require');
    if (name !== 'require' && name !== 'import') return findFunction(this.functions, name)?.(call.args, call, held);
    const request = stringOf(first);
    return request === undefined ? library(FOREIGN) : this.load(request, call.at, name === 'require');
  }
}

export function runJavaScript(code: Code, process: Process, runner: string): Status {
  const script = new JavaScript(process, runner === 'node');
  const thrown = script.evaluator.main(() => {
    script.runModule(code);
    script.loop.drain();
  });
  return thrown === SUCCESS ? script.status : thrown;
}
