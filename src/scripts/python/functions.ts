// The part of Python's standard library that hooks use.
import type { Evaluator } from '../code/evaluator';
import { absolutePath, folderOf, joinPaths, launch, type Functions } from '../code/library';
import { dataOf, dictionaryOf } from '../code/classes';
import { openFile, callMethod, itemsOf, lengthOf, NO_NAMES, patternOf, shown } from '../code/methods';
import { calculated, probe } from '../operations';
import { download, Exit, fileExists, print, readFile, readInput, runUnknownCode, variableOf, wait } from '../process';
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
  merged,
  NOTHING,
  object,
} from '../values';
import { parsedJson, scalarOf, stringOf, unknown, type Call, type Value } from '../values';

export function standardFunctions(evaluator: Evaluator): Functions {
  const { process } = evaluator;
  const { path } = process;
  const invoke = (holder: Value, method: string, args: Value[], at: Place): Value =>
    holder.kind === 'library'
      ? evaluator.callWith({ ...holder, name: `${holder.name}.${method}` }, args, at)
      : callMethod(evaluator, holder, method, { args, named: NO_NAMES, at });
  const stdout = (): Value => evaluator.replacements.get('sys.stdout') ?? library('sys.stdout');
  const writing =
    (stream: 'stdout' | 'stderr'): Functions[string] =>
    ([text = unknown()], { at }) => {
      print(process[stream], text, process, at);
      return NOTHING;
    };
  const start = (
    [command = unknown()]: Value[],
    { named, at }: Call,
    isCaptured: boolean,
    isBackground = false,
  ): Value => {
    const { status, output } = launch(
      process,
      {
        command: command.kind === 'list' ? command.items : command,
        isCaptured: isCaptured || named.has('capture_output') || named.has('stdout'),
        isBackground,
        input: named.get('input'),
        env: named.get('env'),
        cwd: named.get('cwd'),
      },
      at,
    );
    return object(
      [
        ['returncode', status.code],
        ['stdout', output],
      ],
      unknown(),
    );
  };
  const resultOf =
    (name: string, isCaptured: boolean): Functions[string] =>
    (args, call) =>
      evaluator.member(start(args, call, isCaptured), known(name), true, call.at);
  const search = (pattern: Value | undefined, text = NOTHING, start = '', hasFlags = false): Value => {
    const source = hasFlags ? undefined : patternOf(pattern)?.source;
    return path.matches(text, patternOf(knownOr(source && `${start}(?:${source})`)));
  };
  const log = { stream: 'stderr' as 'stdout' | 'stderr' | undefined, isVerbose: false };
  /** On standard error a line of a log is no message to anyone, so its words are left out. */
  const logging: Functions[string] = ([text = unknown()], call) => {
    const line: Value =
      log.stream === 'stdout'
        ? concat([known('LOG: '), shown(text), known('\n')])
        : { kind: 'unknown', isOutput: true };
    return log.stream ? writing(log.stream)([line], call, []) : NOTHING;
  };
  return {
    print(args, { named, at }) {
      const text = concat([joined(args.map(shown), named.get('sep') ?? known(' ')), named.get('end') ?? known('\n')]);
      return invoke(named.get('file') ?? stdout(), 'write', [text], at);
    },
    'sys.stdout.write': writing('stdout'),
    'sys.stderr.write': writing('stderr'),
    'io.StringIO': () => library('buffer'),
    // It gives the earlier stream, which the end of the `with` block passes back.
    'contextlib.redirect_stdout'([stream = unknown()]) {
      const earlier = stdout();
      evaluator.replacements.set('sys.stdout', stream);
      return earlier;
    },
    'logging.getLogger': () => library('logging'),
    'logging.basicConfig'(_, { named }) {
      const [stream, level] = ['stream', 'level'].map((name) => named.get(name));
      log.stream = named.has('filename')
        ? undefined
        : stream?.kind === 'library' && stream.name === 'sys.stdout'
          ? 'stdout'
          : 'stderr';
      log.isVerbose = level?.kind === 'library' && /INFO|DEBUG/.test(level.name);
      return NOTHING;
    },
    'logging.warning logging.error logging.critical logging.exception': logging,
    'logging.info': (...given) => (log.isVerbose ? logging(...given) : NOTHING),
    'sys.stdin.read sys.stdin.readline input': (_, { at }) => readInput(process, at),
    'sys.stdin.lines sys.stdin.readlines fileinput.input': (_, { at }) => list([readInput(process, at)]),
    'sys.stdin.isatty': () => known(false),
    'sys.exit exit quit os._exit SystemExit'([given = NOTHING], { at }) {
      const isMessage = given.kind === 'text' || typeof scalarOf(given) === 'string';
      if (isMessage) print(process.stderr, given, process, at);
      throw new Exit({ code: isMessage ? known(1) : isNothing(given) ? known(0) : given, at });
    },
    'json.loads': ([text = unknown()]) => parsedJson(text),
    'json.load': ([file = unknown()], { at }) => parsedJson(invoke(file, 'read', [], at)),
    'json.dumps': ([value = NOTHING]) => jsonOf(value),
    'json.dump': ([value = NOTHING, file], { named, at }) =>
      invoke(file ?? named.get('fp') ?? unknown(), 'write', [jsonOf(value)], at),
    'open io.open os.fdopen': ([name = unknown(), mode], { named, at }) =>
      openFile(process, name, mode ?? named.get('mode'), at),
    'file.read file.readline': (_, { at }, [name = unknown()]) =>
      name.kind === 'json' ? name : readFile(process, name, at),
    'os.getenv os.environ.get'([name, fallback], { at }) {
      const value = stringOf(name) ? variableOf(process, stringOf(name) ?? '', at) : unknown();
      if (!fallback) return value;
      path.markTested(value);
      return stringOf(fallback) === '' && !isNothing(value) ? value : path.truth(value) ? value : fallback;
    },
    'os.environ.copy': () => object([], unknown()),
    'os.getcwd pathlib.Path.cwd': () => knownOr(process.cwd),
    'os.path.join pathlib.Path': joinPaths,
    'os.path.dirname': folderOf,
    'os.path.abspath os.path.realpath os.path.normpath': (args) => absolutePath(process, args),
    'os.path.expanduser os.fspath': ([name = unknown()]) => (stringOf(name)?.startsWith('~') ? unknown() : name),
    'shutil.which': ([name = unknown()]) => (path.fails() ? known(null) : name),
    'os.path.exists os.path.isfile os.path.isdir': ([name]) => fileExists(process, name),
    'str textwrap.dedent': ([value = known('')]) => shown(value),
    'list tuple set frozenset sorted': ([items = list([])]) =>
      items.kind === 'list' ? list([...items.items], items.isOpen) : derived(items),
    'dict copy.copy copy.deepcopy types.SimpleNamespace': (args, { named }) => merged([...args, dictionaryOf(named)]),
    'vars dataclasses.asdict': ([instance = unknown()]) => dataOf(instance),
    'dataclasses.field': (_, { named, at }) =>
      named.get('default') ?? evaluator.callWith(named.get('default_factory'), [], at),
    getattr([holder = unknown(), name = unknown(), fallback], { at }) {
      const value = evaluator.member(holder, name, true, at);
      return fallback && isNothing(value) ? fallback : value;
    },
    // A decorator of a package is taken to leave the function as it is.
    '@'([decorator = NOTHING, target = NOTHING], { at }) {
      const result = decorator.kind === 'function' ? evaluator.callWith(decorator, [target], at) : target;
      return result.kind === 'function' ? result : target;
    },
    'int float': ([value = known(0)]) => calculated('+', value, known(0)),
    enumerate([given = NOTHING]) {
      const { items, isOpen } = itemsOf(given);
      return list(
        items.map((item) => list([unknown(), item])),
        isOpen,
      );
    },
    next: ([items = NOTHING, fallback]) =>
      items.kind === 'list' ? (items.items[0] ?? fallback ?? unknown()) : derived(items),
    bool: ([value = NOTHING]) => known(evaluator.isTrue(value)),
    len: ([value = NOTHING]) => lengthOf(value),
    range: ([count, end]) =>
      end || !(Number(scalarOf(count)) <= 60)
        ? unknown()
        : list(Array.from({ length: Number(scalarOf(count)) }, (_, index) => known(index))),
    any: ([items = NOTHING]) => known(itemsOf(items).items.some((item) => evaluator.isTrue(item))),
    all: ([items = NOTHING]) => known(itemsOf(items).items.every((item) => evaluator.isTrue(item))),
    isinstance([value = NOTHING]) {
      probe(value);
      return isNothing(value) ? known(false) : value.kind === 'field' ? path.lazily(() => !path.fails()) : unknown();
    },
    're.compile': ([source = unknown(), flags]) => library('pattern', flags ? unknown() : source),
    're.search re.findall': ([pattern, text, flags]) => search(pattern, text, '', flags !== undefined),
    're.match': ([pattern, text, flags]) => search(pattern, text, '^', flags !== undefined),
    'pattern.search pattern.findall': ([text], _, [source]) => search(source, text),
    'pattern.match': ([text], _, [source]) => search(source, text, '^'),
    'time.sleep asyncio.sleep'([seconds], { at }) {
      wait(process, Number(scalarOf(seconds)), at);
      return NOTHING;
    },
    'asyncio.run asyncio.wait_for': ([result = NOTHING]) => result,
    'asyncio.to_thread': ([callee, ...args], { at }) => evaluator.callWith(callee, args, at),
    'asyncio.create_subprocess_exec': (args, call) => start([list(args)], call, false, true) && unknown(),
    'subprocess.Popen asyncio.create_subprocess_shell': (args, call) => start(args, call, false, true) && unknown(),
    'subprocess.run': (args, call) => start(args, call, false),
    'subprocess.call subprocess.check_call os.system': resultOf('returncode', false),
    'subprocess.check_output subprocess.getoutput os.popen': resultOf('stdout', true),
    'urllib.request.urlopen requests.get': (_, { at }) => download(process, at),
    'exec eval os.fork os.execv os.execvp': ([code], { at }) => runUnknownCode(process, code, at).code,
  };
}
