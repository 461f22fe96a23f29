import { join } from 'node:path';
import { playCase, type CheckCase } from '../../support/check-cases';
import { ROOT } from '../../support/paths';

/** A case in which one file is written. */
const writing = (
  id: string,
  needs: CheckCase['needs'],
  files: CheckCase['files'],
  [file_path, content]: [string, string],
  told: string[],
  notTold: string[] = [],
): CheckCase => ({
  id,
  needs,
  files,
  steps: [{ tool: 'Write', file_path, content }],
  expect: { told, notTold },
});

/** A case in which one edit breaks another file. */
const breaking = (
  id: string,
  needs: CheckCase['needs'],
  files: CheckCase['files'],
  [file_path, old_string, new_string]: [string, string, string],
  broken: string,
): CheckCase => ({
  id,
  needs,
  files,
  steps: [{ tool: 'Edit', file_path, old_string, new_string }],
  expect: { told: [`1 problem.*\n${broken}.*after your edit of ${file_path}`], notTold: ['skipped'] },
});

/** A case in which a declaration is written anew, and then the old one is removed. */
const replacing = (
  needs: CheckCase['needs'],
  files: CheckCase['files'],
  file_path: string,
  old: string,
  text: string,
): CheckCase => ({
  id: `a name that is declared twice for one edit: ${needs.join(', ')}`,
  needs,
  files: { ...files, [file_path]: old },
  steps: [
    { tool: 'Edit', file_path, old_string: old, new_string: old + text },
    { tool: 'Edit', file_path, old_string: old.replace(/^package m\n/, ''), new_string: '' },
  ],
  expect: { told: [], notTold: ['problem|skipped'] },
});

const TSCONFIG = { compilerOptions: { lib: ['es5'], types: [], module: 'preserve', resolveJsonModule: true } };
const NO_DEBUGGER = { rules: { 'no-debugger': 'error' } };
const TASTE_AND_FAULT = 'from typing import List\n\nx: List[int] = eval("[]")\nassert x\nprint(x)\n';
const preset = { '.claude/hookwright.json': { features: { checks: { pythonPreset: 'opinionated' } } } };

const wordServer = {
  name: 'words',
  command: ['node', join(ROOT, 'test/fixtures/word-server.cjs')],
  files: ['*.txt'],
  settings: { word: 'BAD' },
};

const CASES: CheckCase[] = [
  writing(
    'a server that is sent its settings, and is busy at first',
    [],
    { '.claude/hookwright.json': { features: { checks: { servers: [wordServer] } } } },
    ['a.txt', 'BAD\n'],
    ['a.txt:1:1 found BAD'],
    ['skipped'],
  ),
  replacing(
    ['typescript@7', '.bin/biome', '.bin/oxlint'],
    { 'tsconfig.json': TSCONFIG, 'biome.json': {}, '.oxlintrc.json': {} },
    'a.ts',
    'export const a = 1;\n',
    'export const a = 2;\n',
  ),
  replacing(['eslint'], { 'eslint.config.js': 'module.exports = [{}];' }, 'a.js', 'const a = 1;\n', 'const a = 2;\n'),
  replacing(
    ['ruff', 'mypy'],
    { 'mypy.ini': '[mypy]\n', 'ruff.toml': '' },
    'a.py',
    'def f() -> int:\n    return 1\n',
    'def f() -> int:\n    return 2\n',
  ),
  replacing(['go', 'gopls'], { 'go.mod': 'module m\n' }, 'a.go', 'package m\nconst A = 1\n', 'const A = 2\n'),
  writing('the default rules are faults', ['ruff'], {}, ['a.py', TASTE_AND_FAULT], ['S307'], ['S101|T201|UP0']),
  writing('the opinionated preset', ['ruff'], preset, ['a.py', TASTE_AND_FAULT], ['S101', 'T201', 'UP006']),
  writing(
    "flake8 with the project's config",
    ['flake8', 'ruff'],
    { 'tox.ini': '[flake8]\nignore = E225\n', 'a.py': 'import os\n' },
    ['a.py', 'import os\nx=eval("1") \n'],
    ['a.py:2:12 W291'],
    ['E225|F401|S307'],
  ),
  writing(
    'ShellCheck',
    ['shellcheck'],
    { 'a.sh': '#!/bin/sh\nrm $@\n' },
    ['a.sh', '#!/bin/sh\nrm $@\necho $1\n[ $1 == a ]\n'],
    ['a.sh:4:6 SC3014'],
    ['SC2068|SC2086'],
  ),
  writing(
    'eslintConfig in package.json',
    ['eslint'],
    { 'package.json': { eslintConfig: NO_DEBUGGER } },
    ['a.js', 'debugger;\n'],
    ['no-debugger'],
  ),
  writing(
    'a leftover .eslintrc below a flat config',
    ['eslint'],
    { 'eslint.config.js': `module.exports = [{ rules: { 'no-empty': 2 } }];`, 'src/.eslintrc.json': NO_DEBUGGER },
    ['src/a.js', 'debugger;\n{}\n'],
    ['no-empty'],
    ['no-debugger'],
  ),
  writing(
    '.eslintignore above a nested .eslintrc',
    ['eslint'],
    { '.eslintignore': 'src/old\n', 'src/.eslintrc.json': NO_DEBUGGER },
    ['src/old/a.js', 'debugger;\n'],
    [],
    ['no-debugger|skipped'],
  ),
  writing(
    'a kind of file that an .eslintrc leaves out',
    ['eslint'],
    { '.eslintrc.json': NO_DEBUGGER },
    ['A.vue', '<template />\n'],
    [],
    ['problem|skipped'],
  ),
  writing(
    'a kind of file that an override of an .eslintrc names',
    ['eslint'],
    { '.eslintrc.json': { overrides: [{ files: '*.mjs', ...NO_DEBUGGER }] } },
    ['a.mjs', 'debugger;\n'],
    ['no-debugger'],
  ),
  writing(
    "the config and extensions in the project's ESLint command",
    ['eslint'],
    {
      'lint/rules.json': NO_DEBUGGER,
      'package.json': { scripts: { lint: 'eslint -c lint/rules.json --ext .js,.mjs .' } },
    },
    ['a.mjs', 'debugger;\n'],
    ['no-debugger'],
  ),
  writing(
    'a tsconfig whose base is not generated yet',
    ['typescript@7'],
    { 'tsconfig.json': { extends: './.svelte-kit/tsconfig.json' } },
    ['a.ts', `export { goto } from '$app/navigation';\n`],
    ['skipped TypeScript: tsconfig.json extends'],
    ['TS2307'],
  ),
  writing(
    "an old error in a file that Biome's includes name",
    ['.bin/biome'],
    { 'biome.json': { files: { includes: ['src/a.js'] } }, 'src/a.js': 'debugger;\n' },
    ['src/a.js', 'debugger;\nexport const a = 1;\ndebugger;\n'],
    ['a.js:3:1'],
    ['a.js:1:1'],
  ),
  writing(
    "outside the include of TypeScript 7's config",
    ['typescript@7'],
    { 'tsconfig.json': { include: ['src'] }, 'src/a.ts': '' },
    ['b.ts', 'export const b: string = 1;\n'],
    [],
    ['TS\\d|skipped'],
  ),
  writing(
    'Go without gopls',
    ['go'],
    { 'go.mod': 'module m\n' },
    ['a.go', 'package m\n\nvar A int = ""\n'],
    ['a.go:3:13'],
  ),
  writing(
    'Cargo without a lock file',
    ['cargo'],
    { 'Cargo.toml': '[package]\nname = "m"\nedition = "2021"\n', 'src/lib.rs': '' },
    ['src/lib.rs', 'pub const A: i32 = "";\n'],
    ['1 problem', 'lib.rs:1:20 E0308'],
  ),
  breaking(
    'Pyright, through a re-export and an inferred type',
    ['pyright'],
    {
      'pyrightconfig.json': {},
      'shop/__init__.py': 'from .prices import *\n',
      'shop/prices.py': 'def total():\n    return 1\n',
      'middle.py': 'import shop\n\nSUM = shop.total()\n',
      'far.py': 'from middle import SUM\n\ncount: int = SUM\n',
    },
    ['shop/prices.py', '1', '"one"'],
    'far.py:3',
  ),
  breaking(
    'TypeScript 7, through a global declaration',
    ['typescript@7'],
    { 'tsconfig.json': TSCONFIG, 'env.d.ts': 'declare const ID: number;\n', 'a.ts': 'export const a: number = ID;\n' },
    ['env.d.ts', 'number', 'string'],
    'a.ts:1',
  ),
  breaking(
    'TypeScript 7, through imported JSON',
    ['typescript@7'],
    { 'tsconfig.json': TSCONFIG, 'data.json': '{"id":1}', 'a.ts': `import data from './data.json';\ndata.id;\n` },
    ['data.json', 'id', 'key'],
    'a.ts:2',
  ),
  breaking(
    '`cargo check` as a command, on a first edit',
    ['cargo'],
    {
      '.gitignore': 'target\nCargo.lock\n',
      'Cargo.toml': '[package]\nname = "m"\nedition = "2021"\n',
      'src/lib.rs': 'pub mod a;\npub const B: i32 = a::ONE;\n',
      'src/a.rs': 'pub const ONE: i32 = 1;\n',
      '.claude/hookwright.json': {
        features: {
          checks: {
            commands: [
              {
                name: 'cargo',
                command: ['cargo', 'check', '--message-format=short'],
                files: ['*.rs'],
                pattern: '^(?<file>[^:]+):(?<line>\\d+):(?<column>\\d+): (?<message>error.*)',
              },
            ],
          },
        },
      },
    },
    ['src/a.rs', 'ONE', 'UNO'],
    'src/lib.rs:2',
  ),
  {
    id: 'TypeScript 7, through a workspace package that is not built again',
    needs: ['typescript@7'],
    setup: 'ln -s ../lib node_modules/lib',
    files: {
      '.gitignore': 'dist\n',
      'lib/package.json': { name: 'lib', exports: { '.': './dist/index.js', './*': './dist/*.js' } },
      'lib/tsconfig.json': { ...TSCONFIG, include: ['src'] },
      'lib/src/index.ts': `export * from './f';\n`,
      'lib/src/f.ts': 'export function f(a: number) {}\nexport default 1;\n',
      'lib/dist/index.d.ts': `export * from './f';\n`,
      'lib/dist/f.d.ts': 'export declare function f(a: number): void;\ndeclare const one: 1;\nexport default one;\n',
      'app/tsconfig.json': TSCONFIG,
      'app/a.ts': `import { f } from 'lib';\nf(1);\n`,
      'app/b.ts': `import one from 'lib/f';\n`,
    },
    steps: [
      {
        tool: 'Edit',
        file_path: 'lib/src/f.ts',
        old_string: 'number) {}',
        new_string: 'string) {}\nexport const g = 1;',
      },
      { tool: 'Edit', file_path: 'app/b.ts', old_string: 'one', new_string: 'one, { g }' },
    ],
    expect: { told: ['1 problem.*\napp/a.ts:2:3 TS2345'], notTold: ['b.ts:|skipped'] },
  },
  {
    id: 'an empty module that is deleted',
    needs: ['cargo'],
    files: { 'Cargo.toml': '[package]\nname = "m"\nedition = "2021"\n', 'src/lib.rs': 'pub mod a;\n', 'src/a.rs': '' },
    steps: [{ tool: 'Bash', command: 'rm src/a.rs' }],
    expect: { told: ['lib.rs:1:1 E0583'], notTold: [] },
  },
  {
    id: "a moved Python file's own relative import",
    needs: ['pyright'],
    files: { 'pyrightconfig.json': {}, 'p/a.py': 'A = 1\n', 'p/b.py': 'from .a import A\nold: str = 1\n' },
    steps: [{ tool: 'Bash', command: 'mkdir q && git mv p/b.py q/' }],
    expect: { told: ['q/b.py:1:6 reportMissingImports'], notTold: ['b.py:2'] },
  },
];

describe("checks with a project's own tools", function () {
  this.timeout(120_000);
  for (const item of CASES) it(item.id, () => playCase(item));
});
