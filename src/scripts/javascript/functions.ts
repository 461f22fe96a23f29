// The part of Node's library that hooks use.
import { fileURLToPath } from 'node:url';
import type { Evaluator } from '../code/evaluator';
import { absolutePath, folderOf, joinPaths, launch, type Functions } from '../code/library';
import { callMethod, NO_NAMES, patternOf, shown } from '../code/methods';
import { calculated, probe } from '../operations';
import {
  download,
  Exit,
  fileExists,
  noteFile,
  print,
  readFile,
  readInput,
  runUnknownCode,
  type Status,
} from '../process';
import type { Place } from '../source';
import {
  concat,
  derived,
  isNothing,
  joined,
  jsonOf,
  known,
  knownOr,
  library,
  list,
  memberOf,
  merged,
  NOTHING,
} from '../values';
import { object, parsedJson, placeOf, scalarOf, sketchOf, stringOf, unknown, type Value } from '../values';
import type { EventLoop } from './event-loop';

function typeOf(value: Value | undefined): Value {
  probe(value);
  if (value?.kind === 'known') return known(typeof value.value);
  if (value?.kind === 'object' || value?.kind === 'list' || (value?.kind === 'field' && value.path.length === 0))
    return known('object');
  if (value?.kind === 'text' || value?.kind === 'json') return known('string');
  return value?.kind === 'function' ? known('function') : unknown();
}

function fileOfUrl([name, base]: Value[]): Value {
  const [text = '', from] = [stringOf(name), stringOf(base)];
  const url = from?.startsWith('file:') && URL.canParse(text, from) ? new URL(text, from).href : text;
  return /^file:\/\/\/(?!.*%(2f|5c|[^\da-f]|.?$))/i.test(url) ? known(fileURLToPath(url)) : (name ?? unknown());
}

/** What `console.log` and `util.format` make of their arguments. The first may have places for the others. */
function consoleLine([first = known(''), ...rest]: Value[]): Value {
  const pieces = rest.length > 0 ? stringOf(first)?.split(/(%[sdifjoOc])/) : undefined;
  const filled = pieces?.map((piece, index) => {
    const value = index % 2 ? rest.shift() : undefined;
    if (!value) return known(piece, placeOf(first));
    return piece === '%j' ? jsonOf(value) : piece === '%s' ? shown(value) : derived(value);
  });
  return joined([filled && filled.length > 1 ? concat(filled) : shown(first), ...rest.map(shown)], known(' '));
}

export function standardFunctions(evaluator: Evaluator, loop: EventLoop, exitStatus: () => Status): Functions {
  const { process } = evaluator;
  const { path } = process;
  const logging =
    (stream: 'stdout' | 'stderr'): Functions[string] =>
    (args, { at }) => {
      print(process[stream], concat([consoleLine(args), known('\n')]), process, at);
      return NOTHING;
    };
  const writing =
    (stream: 'stdout' | 'stderr'): Functions[string] =>
    ([text = unknown(), ...rest], { at }) => {
      print(process[stream], text, process, at);
      return evaluator.callWith(
        rest.find(({ kind }) => kind === 'function'),
        [],
        at,
      );
    };
  const starting =
    (isShell: boolean, waits: boolean, givesOutput = false): Functions[string] =>
    ([program = unknown(), ...rest], { at }) => {
      const options = rest.find(({ kind }) => kind === 'object');
      const [args] = rest.filter((each) => each !== options && each.kind !== 'function');
      const { status, output } = launch(
        process,
        {
          command: isShell ? program : [program, ...(args?.kind === 'list' ? args.items : args ? [unknown()] : [])],
          isCaptured: stringOf(memberOf(options, 'stdio')) !== 'inherit',
          isBackground: !waits,
          input: memberOf(options, 'input'),
          env: memberOf(options, 'env'),
          cwd: memberOf(options, 'cwd'),
        },
        at,
      );
      evaluator.callWith(
        rest.find(({ kind }) => kind === 'function'),
        [unknown(), output, unknown()],
        at,
      );
      return givesOutput
        ? output
        : waits
          ? object(
              [
                ['status', status.code],
                ['stdout', output],
              ],
              unknown(),
            )
          : unknown();
    };
  const promised = (settle: (resolve: Value) => void): Value => {
    const promise = library('promise');
    settle({ kind: 'function', call: ({ args: [value = NOTHING] }) => (promise.held?.push(value), NOTHING) });
    return promise;
  };
  const later = (callback: Value | undefined, ms: Value | undefined, at: Place): Value =>
    loop.schedule(() => evaluator.callWith(callback, [], at), Number(scalarOf(ms)) / 1000, at);
  const ofObject =
    (method: string): Functions[string] =>
    ([value = unknown()], { at }) =>
      value.kind === 'object'
        ? callMethod(evaluator, value, method, { args: [], named: NO_NAMES, at })
        : derived(value);
  return {
    'console.log console.info console.debug': logging('stdout'),
    'console.error console.warn': logging('stderr'),
    'util.format': consoleLine,
    'process.stdout.write': writing('stdout'),
    'process.stderr.write': writing('stderr'),
    'fs.writeSync fs.writeFileSync fs.appendFileSync fs.writeFile fs.appendFile Bun.write'([target, ...rest], call) {
      const descriptor = stringOf(target)?.replace('/dev/stdout', '1').replace('/dev/stderr', '2');
      if (descriptor === '1' || descriptor === '2')
        return writing(descriptor === '1' ? 'stdout' : 'stderr')(rest, call, []);
      noteFile(process, 'write', target, call.at);
      return NOTHING;
    },
    'process.exit Deno.exit'([code], { at }) {
      throw new Exit(code ? { code: isNothing(code) ? known(0) : code, at } : exitStatus());
    },
    'process.cwd': () => knownOr(process.cwd),
    'process.stdin.on process.stdin.once'([event, callback], { at }) {
      if (/^(data|line)$/.test(sketchOf(event ?? NOTHING))) evaluator.callWith(callback, [readInput(process, at)], at);
      else if (/^(end|close|readable)$/.test(sketchOf(event ?? NOTHING))) later(callback, undefined, at);
      return library('process.stdin');
    },
    'process.stdin.setEncoding process.stdin.resume readline.createInterface': () => library('process.stdin'),
    'process.stdin.lines process.stdin.toArray': (_, { at }) => list([readInput(process, at)]),
    'process.stdin.read Bun.stdin.text stream/consumers.text': (_, { at }) => readInput(process, at),
    'Bun.file Deno.readTextFile Deno.readTextFileSync': ([name = unknown()], { at }) => readFile(process, name, at),
    Response: ([body = unknown()], { at }) =>
      body.kind === 'library' && body.name.includes('stdin') ? readInput(process, at) : body,
    'Bun.stdin.json stream/consumers.json': (_, { at }) => parsedJson(readInput(process, at)),
    'fs.readFileSync fs.readFile'([name = unknown(), ...rest], { at }) {
      const text = readFile(process, name, at);
      evaluator.callWith(
        rest.find(({ kind }) => kind === 'function'),
        [known(null), text],
        at,
      );
      return text;
    },
    'fs.createReadStream': ([name = unknown()], { at }) => readFile(process, name, at),
    'fs.existsSync': ([name]) => fileExists(process, name),
    'Buffer.concat': ([chunks = unknown()]) => (chunks.kind === 'list' ? concat(chunks.items) : derived(chunks)),
    'Buffer.from String Error TypeError Promise.resolve Object.freeze structuredClone': ([value = known('')]) => value,
    'JSON.parse': ([text = unknown()]) => parsedJson(text),
    'JSON.stringify'([value = NOTHING, replacer = NOTHING], { at }) {
      if (!isNothing(replacer)) return jsonOf(derived(value));
      const convert = memberOf(value, 'toJSON') && evaluator.member(value, known('toJSON'), true, at);
      return jsonOf(convert ? evaluator.callWith(convert, [], at) : value);
    },
    'Object.assign': ([target = unknown(), ...rest]) =>
      target.kind === 'object' ? merged(rest, target) : merged([target, ...rest]),
    'Object.entries': ofObject('items'),
    'Object.keys': ofObject('keys'),
    'Object.values': ofObject('values'),
    Set: ([items = list([])]) => (items.kind === 'list' ? list([...items.items], items.isOpen) : derived(items)),
    Map([entries = list([])]) {
      if (entries.kind !== 'list') return derived(entries);
      const pairs = entries.items.map((entry) => (entry.kind === 'list' ? entry.items : []));
      const isKnown = !entries.isOpen && pairs.every(([key]) => stringOf(key) !== undefined);
      return object(
        pairs.map(([key, value = NOTHING]) => [stringOf(key) ?? '', value]),
        isKnown ? undefined : unknown(),
      );
    },
    'Number parseInt parseFloat': ([value = known(0)]) => calculated('+', value, known(0)),
    'Promise.all': ([given = unknown()]) =>
      given.kind === 'list'
        ? list(
            given.items.map((item) => loop.awaited(item)),
            given.isOpen,
          )
        : derived(given),
    'Promise.race': ([given = unknown()]) => (given.kind === 'list' ? (given.items[0] ?? unknown()) : derived(given)),
    'util.promisify': ([callee = unknown()]) =>
      callee.kind === 'library' ? library(`promised.${callee.name}`) : callee,
    'promised.child_process.exec': starting(true, true),
    'promised.child_process.execFile': starting(false, true),
    'http.request https.request http.get https.get'(args, { at }) {
      const listener = args.find(({ kind }) => kind === 'function');
      if (listener) evaluator.later(listener, at);
      return unknown();
    },
    Boolean: ([value = NOTHING]) => known(evaluator.isTrue(value)),
    'Array.isArray': ([value = NOTHING]) =>
      /list|known|object/.test(value.kind) ? known(value.kind === 'list') : unknown(),
    typeof: ([value]) => typeOf(value),
    RegExp: ([source = unknown(), flags = known('')]) => library('pattern', source, flags),
    'pattern.test pattern.exec': ([text = NOTHING], _, held) =>
      path.matches(text, patternOf(library('pattern', ...held))),
    'path.join': joinPaths,
    'path.resolve': (args) => absolutePath(process, args),
    'path.dirname': folderOf,
    'URL url.fileURLToPath': fileOfUrl,
    Promise: ([executor], { at }) =>
      promised((resolve) => evaluator.callWith(executor, [resolve, library('reject')], at)),
    'setTimeout setImmediate': ([callback, ms], { at }) => later(callback, ms, at),
    'timers/promises.setTimeout Bun.sleep': ([ms], { at }) => promised((resolve) => later(resolve, ms, at)),
    clearTimeout: ([timer]) => loop.cancel(timer?.kind === 'library' ? timer.held : []),
    'timer.unref': (_, __, held) => loop.cancel(held),
    'child_process.execSync': starting(true, true, true),
    'child_process.execFileSync': starting(false, true, true),
    'child_process.spawnSync': starting(false, true),
    'child_process.exec': starting(true, false),
    'child_process.spawn child_process.execFile': starting(false, false),
    fetch: (_, { at }) => download(process, at),
    'eval Function': ([code], { at }) => runUnknownCode(process, code, at).code,
  };
}
