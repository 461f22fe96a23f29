import assert from 'node:assert/strict';
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { relative } from 'node:path';
import { loadConfig } from '../../../contract/config';
import type { CheckOptions } from '../../../hooks-runtime/checkers/options';
import type { Diagnostic, RunningChecker } from '../../../hooks-runtime/checkers/checker';
import { enabledCheckers } from '../../../hooks-runtime/checkers/list';
import { commandsOf } from '../../../hooks-runtime/checkers/project/tasks';
import { nodeLaunch } from '../../../hooks-runtime/checkers/tools/run-tool';
import { CompilerWorker } from '../../../hooks-runtime/checkers/typescript/compiler-worker';
import { features } from '../../../hooks-runtime/features/list';
import { formatterFor } from '../../../hooks-runtime/features/format/formatters';
import { built } from '../../support/built';
import { configureChecks } from '../../support/checks';
import { TOOL_MODULES } from '../../support/paths';
import { Scratch, type Files } from '../../support/scratch';

function checkersIn(scratch: Scratch) {
  const { options } = loadConfig(scratch.places, features).enabled.find(({ feature }) => feature.id === 'checks')!;
  return enabledCheckers({ options: options as unknown as CheckOptions, places: scratch.places, env: scratch.env });
}

const contextOf = (scratch: Scratch, trusted = true) => ({ project: scratch.project, env: scratch.env, trusted });
const hook = (lines: string) => ({ '.pre-commit-config.yaml': `repos:\n- repo: local\n  hooks:\n  - ${lines}\n` });

describe("a project's own tools", () => {
  const choices: [string, Files, string, file?: string][] = [
    ['nothing chosen', { 'pyproject.toml': '[tool.black]\n' }, 'Ruff Pyright'],
    ['a section of setup.cfg', { 'setup.cfg': '[flake8]\n[mypy]\n' }, 'flake8 mypy'],
    ['a dependency group', { 'pyproject.toml': '[dependency-groups]\ndev = ["mypy>=1", "ruff"]\n' }, 'Ruff mypy'],
    ['requirements with CRLF', { 'requirements/dev.txt': 'mypy-extensions\r\n  # via mypy\r\nflake8\r\n' }, 'flake8'],
    ['a pre-commit hook', hook('id: mypy'), 'mypy'],
    ["outside a hook's files", hook('id: flake8\n    exclude: |\n      (?x)^(docs|\n        src)/'), ''],
    ['outside the paths in a Makefile', { '.flake8': '', 'lib/b.py': '', Makefile: 'lint:\n\tflake8 lib\n' }, ''],
    ["in flake8's exclude", { '.flake8': '[flake8]\nextend-exclude =\n  build,\n  src\n' }, ''],
    ["in Pyright's include", { 'pyrightconfig.json': { include: ['s*'] } }, 'Pyright'],
    [
      "outside Pyright's inherited include",
      { 'pyrightconfig.json': { extends: 'b.json' }, 'b.json': { include: ['lib'] } },
      '',
    ],
    ['a tool that is not built in', { '.pylintrc': '' }, ''],
    [
      'a check of everything beside `ruff format lib`',
      { 'ruff.toml': '', 'lib/b.py': '', Makefile: 'a:\n\truff check\n\truff format lib\n' },
      'Ruff',
    ],
    [
      'outside the paths in a package script',
      { 'biome.json': {}, 'lib/b.js': '', 'package.json': { scripts: { lint: 'biome check lib' } } },
      '',
      'a.js',
    ],
    [
      'a package that lints through another program',
      {
        'biome.json': {},
        'lib/b.js': '',
        'package.json': { scripts: { lint: 'biome check lib' } },
        'app/package.json': { scripts: { lint: 'other' } },
      },
      'Biome!',
      'app/a.js',
    ],
    ['a Deno script with no config', { 'a.ts': 'Deno.env.get("A");\n' }, 'Deno!', 'a.ts'],
    ['Deno', { 'deno.json': {} }, 'Deno!', 'a.ts'],
    ['a Svelte component', { 'tsconfig.json': {} }, 'svelte-check!', 'A.svelte'],
    ['a script without an extension', { 'bin/run': '#!/usr/bin/env bash\n' }, 'ShellCheck', 'bin/run'],
    ['a zsh script', { 'a.sh': '#!/bin/zsh\n' }, '', 'a.sh'],
  ];
  const chosen = (files: Files, file: string, trusted = true) => {
    const scratch = new Scratch({ files, tools: ['ruff', 'pyright', 'mypy', 'flake8', 'shellcheck', 'cargo'] });
    const names = checkersIn(scratch).flatMap((checker) => {
      try {
        return checker.reads(scratch.path(file)) && checker.locate(scratch.path(file), contextOf(scratch, trusted))
          ? checker.name
          : [];
      } catch {
        return `${checker.name}!`;
      }
    });
    return names.join(' ');
  };
  for (const [name, files, expected, file = 'src/a.py'] of choices) {
    it(`${name}: ${expected || 'none'}`, () => assert.equal(chosen(files, file), expected));
  }

  const commands: [file: string, text: string, args: string[]][] = [
    ['Makefile', 'lint:\n\tflake8 src --extend-ignore=E203,E501 # why\n', ['src --extend-ignore=E203,E501']],
    [
      'Makefile',
      'SRC := src\r\nflake8: deps\r\n\t@flake8 $(SRC) \\\r\n\t  --per-file-ignores="a.py:E1"\r\n',
      ['src --per-file-ignores=a.py:E1'],
    ],
    [
      'Makefile',
      'all: flake8 src\n\techo flake8 src\n\tflake8 --version\n\ttox -e flake8 -v\n\t$(MAKE) flake8 -j2\n\tpoe flake8\n',
      [],
    ],
    ['Makefile', 'a:\n\tflake8 $(FOUND) -v\n\tflake8 src\n', ['src']],
    ['justfile', 'lint:\n    pip install flake8 -q && uv run flake8 --max-line-length 99\n', ['--max-line-length 99']],
    ['tox.ini', '[testenv]\ndeps =\n  flake8\n  flake8 >= 6\ncommands = flake8 {posargs:src}\n', ['src']],
    [
      'noxfile.py',
      's.install("flake8", "src")\ns.run(\n    "flake8",\n    "--select=E,F",\n    "src",\n)\n',
      ['--select=E,F src'],
    ],
    [
      'pyproject.toml',
      'dev = ["flake8", "src-tool"]\nflake8 = "^6"\nlint = { cmd = "flake8 src", help = "all" }\n',
      ['src'],
    ],
    [
      '.github/workflows/ci.yml',
      '- run: |\n    flake8 . --select=E9,F82\n    flake8 . --exit-zero\n',
      ['. --select=E9,F82'],
    ],
  ];
  for (const [file, text, args] of commands) {
    it(`reads ${args[0] ? `\`flake8 ${args[0]}\`` : 'no command'} from ${file}`, () => {
      const scratch = new Scratch({ files: { [file]: text, 'src/a.py': '' } });
      assert.deepEqual(
        commandsOf('flake8', scratch.project).map((usage) => usage.args.join(' ')),
        args,
      );
    });
  }

  it('holds back only the tools that would run code of an unapproved project', () => {
    assert.equal(chosen({ 'mypy.ini': '[mypy]\n', '.flake8': '[flake8]\n' }, 'a.py', false), 'flake8 mypy');
    const plugins = { 'pyproject.toml': '[tool.mypy]\nplugins = ["p.py"]\n', '.flake8': '[flake8:local-plugins]\n' };
    assert.equal(chosen(plugins, 'a.py', false), 'flake8! mypy!');
    assert.equal(chosen({ 'Cargo.toml': '' }, 'src/lib.rs', false), 'Cargo!');
  });

  const formatters: [string, Files, string, string | undefined][] = [
    [
      'Biome with its formatter off',
      { 'biome.json': { formatter: { enabled: false } }, '.prettierrc': {} },
      'a.ts',
      'prettier',
    ],
    ['Biome off for one language', { 'biome.json': { json: { formatter: { enabled: false } } } }, 'a.json', undefined],
    ['Prettier that is only installed', { 'node_modules/.bin/prettier': '#!/bin/sh\n' }, 'a.ts', undefined],
    ["Black as a hook beside Ruff's config", { ...hook('id: black'), 'ruff.toml': '' }, 'a.py', 'black'],
    [
      'Ruff as a linter',
      { 'ruff.toml': '[lint]\n', 'requirements.txt': 'ruff\n', ...hook('id: ruff') },
      'a.py',
      undefined,
    ],
    [
      'Ruff as a linter in pyproject.toml',
      { 'pyproject.toml': '[tool.ruff]\n[tool.other]\nformat.a = 1\n' },
      'a.py',
      undefined,
    ],
    [
      "Black above a package's Ruff rules",
      { 'pyproject.toml': '[tool.black]\n', 'p/ruff.toml': '' },
      'p/a.py',
      'black',
    ],
    ["Ruff's format table", { 'pyproject.toml': '[tool.ruff.format]\n' }, 'a.py', 'ruff'],
    [
      "Ruff's dotted format key",
      { 'pyproject.toml': '[tool.ruff]\r\nfix = true\r\nformat.preview = true\r\n' },
      'a.py',
      'ruff',
    ],
    ["Ruff's format hook", hook('id: ruff-format'), 'a.py', 'ruff'],
    ['`ruff format` in a workflow', { '.github/workflows/ci.yml': '- run: uvx ruff format --check\n' }, 'a.py', 'ruff'],
    ['`ruff format` in a comment', { Makefile: '# ruff format\n' }, 'a.py', undefined],
  ];
  for (const [name, files, file, expected] of formatters) {
    it(`formats for ${name} with ${expected ?? 'nothing'}`, () => {
      const scratch = new Scratch({ files });
      assert.equal(formatterFor(scratch.path(file), contextOf(scratch))?.program, expected);
    });
  }
});

describe('what an edit breaks in other files', function () {
  this.timeout(120_000);
  let abort: AbortController;
  beforeEach(() => void (abort = new AbortController()));
  afterEach(() => abort.abort());

  const listed = (scratch: Scratch, files: Files) => ({
    list: () => Object.keys(files).map((file) => scratch.path(file)),
  });

  function start(scratch: Scratch, name: string, files: Files) {
    const checker = checkersIn(scratch).find((each) => each.name === name)!;
    const file = Object.keys(files)
      .map((each) => scratch.path(each))
      .find((each) => checker.reads(each))!;
    return checker.locate(file, contextOf(scratch))!.start(abort.signal, listed(scratch, files));
  }

  /** Changes or deletes a file. Gives the files named as affected, and what they gained over the earlier text. */
  async function edit(scratch: Scratch, running: RunningChecker, name: string, text?: string) {
    const earlier = [{ file: scratch.path(name), text: scratch.read(name) }];
    if (text === undefined) rmSync(scratch.path(name));
    else scratch.write({ [name]: text });
    running.filesChanged!([{ file: scratch.path(name), kind: text === undefined ? 'deleted' : 'changed' }]);
    const files = (await running.affectedBy!(earlier)).filter((file) => file !== scratch.path(name)).sort();
    const targets = files.map((file) => ({ file, text: scratch.read(file) }));
    const now = (await running.check(targets, [])) as Diagnostic[][];
    assert.deepEqual((await running.check(targets, earlier)).flat(), []);
    scratch.write({ [name]: earlier[0]!.text });
    running.filesChanged!([{ file: scratch.path(name), kind: text === undefined ? 'created' : 'changed' }]);
    return files.map((file, index) =>
      [relative(scratch.project, file), ...now[index]!.map(({ rule, kind }) => `${rule}:${kind}`)].join(' '),
    );
  }

  it('TypeScript names only the files that use what changed', async () => {
    const options = { strict: true, lib: ['es5'], types: [], module: 'preserve', resolveJsonModule: true };
    const lib = 'export function f(a: number): number { return a; }\nexport const other = 1;\n';
    const files = {
      'lib/package.json': { name: 'lib', types: 'dist/index.d.ts' },
      'lib/tsconfig.json': { compilerOptions: { ...options, noEmit: true } },
      'lib/src/index.ts': `export * from './f';\n`,
      'lib/src/f.ts': lib,
      'app/tsconfig.json': { compilerOptions: options },
      'app/env.d.ts': 'declare const BUILD: string;\n',
      'app/data.json': '{ "id": 1 }',
      'app/alias.ts': `import { f } from 'lib';\nexport const g = f;\n`,
      'app/caller.ts': `import { g } from './alias';\ng(1);\n`,
      'app/bystander.ts': `import { other } from 'lib';\nimport data from './data.json';\nexport const all = [other, BUILD, data.id];\n`,
    };
    const scratch = new Scratch({ files });
    mkdirSync(scratch.path('node_modules'));
    symlinkSync(scratch.path('lib'), scratch.path('node_modules/lib'));
    const args = [`${TOOL_MODULES}/typescript`, scratch.project];
    const launch = nodeLaunch(built('runtime/typescript-worker.cjs'), args, scratch.root, scratch.env);
    const running = new CompilerWorker(launch, listed(scratch, files), abort.signal);
    const after = (file: string, text?: string) => edit(scratch, running, file, text);
    assert.deepEqual(await after('lib/src/f.ts', lib.replace('return a', 'return a + 1')), []);
    assert.deepEqual(await after('lib/src/f.ts', lib.replace('a: number', 'a: number, b: 1')), [
      'app/alias.ts',
      'app/caller.ts TS2554:unresolved',
      'lib/src/index.ts',
    ]);
    assert.deepEqual(await after('app/data.json', '{}'), ['app/bystander.ts TS2339:unresolved']);
    assert.ok((await after('app/env.d.ts', '')).includes('app/bystander.ts TS2304:unresolved'));
    assert.deepEqual(await after('app/alias.ts'), ['app/caller.ts TS2307:unresolved']);
  });

  const PYTHON = { 'a.py': 'def f(n: int) -> int:\n    return n\n', 'b.py': 'from a import f\n\nf(1)\n' };

  it("mypy's daemon sees a quick edit of the same size, and a deleted module, and keeps an old error apart", async () => {
    const scratch = new Scratch({
      tools: ['mypy'],
      files: { ...PYTHON, 'old.py': 'é: int = "é"\n', 'mypy.ini': '[mypy]\n' },
    });
    const running = start(scratch, 'mypy', PYTHON) as RunningChecker;
    assert.deepEqual(await edit(scratch, running, 'a.py', PYTHON['a.py'].replaceAll('int', 'str')), [
      'b.py arg-type:type',
    ]);
    assert.deepEqual(await edit(scratch, running, 'a.py'), ['b.py import-not-found:unresolved']);
    const old = { file: scratch.path('old.py'), text: scratch.read('old.py') };
    const [errors] = (await running.check([old], [])) as Diagnostic[][];
    assert.deepEqual(
      errors!.map(({ rule, range }) => `${rule} ${range.start.character}-${range.end.character}`),
      ['assignment 9-12'],
    );
    assert.ok(!scratch.exists('.mypy_cache'));
  });

  it("mypy's daemon outlives a new import of a standard module, and the removal of the last", async () => {
    const old = 'def old() -> int:\n    return ""\n';
    const files = { 'a.py': old, 'mypy.ini': '[mypy]\n' };
    const scratch = new Scratch({ tools: ['mypy'], files });
    const running = start(scratch, 'mypy', files) as RunningChecker;
    const rulesIn = async (text: string) => {
      const [found] = await running.check([{ file: scratch.path('a.py'), text }], []);
      return (found as Diagnostic[]).map(({ rule }) => rule);
    };
    assert.deepEqual(await rulesIn(old), ['return-value']);
    for (const module of ['gc', 'sqlite3']) {
      assert.deepEqual(await rulesIn(`${old}import ${module}\n${module}.absent\n`), ['return-value', 'attr-defined']);
      assert.deepEqual(await rulesIn(old), ['return-value']);
    }
  });

  for (const [mode, server] of [
    ['pulls', 'pyright'],
    ['only pushes', 'pyright-push'],
  ]) {
    it(`a configured language server that ${mode}`, async () => {
      const scratch = new Scratch({ files: PYTHON });
      const command = ['node', `${TOOL_MODULES}/${server}/langserver.index.js`, '--stdio'];
      configureChecks(scratch, { servers: [{ name: 'own', command, files: ['*.py'] }] });
      const running = start(scratch, 'own', PYTHON) as RunningChecker;
      const broken = await edit(scratch, running, 'a.py', PYTHON['a.py'].replace('n: int', 'n: int, m: int'));
      assert.deepEqual(broken, ['b.py reportCallIssue:unresolved']);
    });
  }

  it('a configured language server that says nothing of a clean file', async () => {
    // It ignores requests that it doesn't know, and works for longer than the silence that passes for an answer.
    const server = `const rpc = require(${JSON.stringify(require.resolve('vscode-jsonrpc/node'))});
const connection = rpc.createMessageConnection(process.stdin, process.stdout);
connection.onRequest((method) => (method === 'initialize' ? { capabilities: {} } : new Promise(() => {})));
connection.onNotification('textDocument/didOpen', ({ textDocument: { uri, version, text } }) => {
  if (!text) return;
  for (const end = Date.now() + 3500; Date.now() < end; );
  const range = { start: { line: 0, character: 0 }, end: { line: 0, character: 1 } };
  connection.sendNotification('textDocument/publishDiagnostics', { uri, version, diagnostics: [{ range, message: text }] });
});
connection.listen();`;
    const files = { 'clean.txt': '', 'bad.txt': 'bad' };
    const scratch = new Scratch({ files: { ...files, 'server.cjs': server } });
    configureChecks(scratch, { servers: [{ name: 'own', command: ['node', 'server.cjs'], files: ['*.txt'] }] });
    const check = (file: string) =>
      (start(scratch, 'own', files) as RunningChecker).check(
        [{ file: scratch.path(file), text: scratch.read(file) }],
        [],
      );
    const [clean, [bad]] = await Promise.all([check('clean.txt'), check('bad.txt')]);
    assert.deepEqual(clean, [[]]);
    assert.deepEqual(
      (bad as Diagnostic[]).map(({ message }) => message),
      ['bad'],
    );
  });

  it('gopls finds a caller in another package, and takes new files and build tags', async () => {
    const files = {
      'a/a.go': 'package a\n\nfunc One() int { return 1 }\n',
      'b.go': 'package m\n\nimport "m/a"\n\nvar Two = a.One() + 1\n',
    };
    const scratch = new Scratch({ tools: ['go', 'gopls'], files: { ...files, 'go.mod': 'module m\n\ngo 1.21\n' } });
    const running = start(scratch, 'Go', files) as RunningChecker;
    const broken = await edit(scratch, running, 'a/a.go', files['a/a.go'].replace('One', 'Uno'));
    assert.deepEqual(broken, ['b.go UndeclaredImportedName:unresolved']);
    assert.deepEqual(await edit(scratch, running, 'a/a.go'), ['b.go BrokenImport:unresolved']);

    const added = {
      'tagged.go': '//go:build other\n\npackage m\n\nvar Two = 2\n',
      'c/c.go': 'package c\n\nvar C int = ""\n',
    };
    scratch.write(added);
    const sources = Object.entries(added).map(([file, text]) => ({ file: scratch.path(file), text }));
    running.filesChanged!(sources.map(({ file }) => ({ file, kind: 'created' })));
    const counts = async (texts: typeof sources) =>
      ((await running.check(texts, texts)) as Diagnostic[][]).map(({ length }) => length);
    assert.deepEqual(await counts(sources), [0, 1]);
    assert.deepEqual(await counts(sources.map(({ file }) => ({ file, text: '' }))), [0, 0]);
  });
});
