import { playCase, type CheckCase } from '../../support/check-cases';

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

const NO_DEBUGGER = { rules: { 'no-debugger': 'error' } };
const TASTE_AND_FAULT = 'from typing import List\n\nx: List[int] = eval("[]")\nassert x\nprint(x)\n';
const preset = { '.claude/hookwright.json': { features: { checks: { pythonPreset: 'opinionated' } } } };

const CASES = [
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
];

describe("checks with a project's own tools", function () {
  this.timeout(120_000);
  for (const item of CASES) it(item.id, () => playCase(item));
});
