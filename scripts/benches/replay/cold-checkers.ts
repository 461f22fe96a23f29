// Shares nothing with the runtime's own choice and reading of checkers, since it has to judge them.
import { UserError } from '../../../base/errors';
import type { Scratch } from '../../../test/support/scratch';
import type { Copy } from './copy';
import { problemAt, type Problem } from './problems';

export interface ColdChecker {
  /** Runs in a shell, in the project's root. */
  command: string;
  sources: RegExp;
  /** It has no way to stay running, so an edit is not expected to be much faster than a cold run. */
  isNeverWarm?: boolean;
  /** For output that is not a line for each problem. */
  read?(scratch: Scratch, stdout: string): Problem[];
}

interface EslintResult {
  filePath: string;
  messages: { line?: number; severity: number; ruleId: string | null; message: string }[];
}

function readEslint(scratch: Scratch, stdout: string): Problem[] {
  return (JSON.parse(stdout || '[]') as EslintResult[]).flatMap(({ filePath, messages }) =>
    messages.map(({ line = 1, severity, ruleId, message }) =>
      problemAt(scratch, filePath, line, `${severity === 2 ? 'error' : 'warning'} ${ruleId} ${message}`),
    ),
  );
}

const SCRIPTS = /\.[cm]?[jt]sx?$/;
const PYTHON = /\.pyi?$/;

function knownCheckers(copy: Copy): Record<string, ColdChecker & { isUsed: boolean }> {
  const { scratch } = copy;
  const files = copy.git(['ls-files', '-z']).split('\0');
  const has = (path: RegExp) => files.some((file) => path.test(file));
  const textOf = (...names: string[]) =>
    names.flatMap((name) => (scratch.exists(name) ? [scratch.read(name)] : [])).join('\n');

  const pythonConfig = textOf('pyproject.toml', 'setup.cfg', 'tox.ini', 'mypy.ini', '.mypy.ini', '.flake8');
  const uses = (tool: string) =>
    new RegExp(`^\\[(tool\\.)?${tool}[.\\]]`, 'm').test(pythonConfig) ||
    new RegExp(`id: ${tool}\\b`).test(textOf('.pre-commit-config.yaml')) ||
    has(new RegExp(`^\\.?${tool}(\\.toml|config\\.json)$`));
  const choseNone = has(PYTHON) && !['mypy', 'pyright', 'ruff', 'flake8'].some(uses);
  const mypySection = pythonConfig.split(/^(?=\[)/m).find((section) => /^\[(tool\.)?mypy\]/.test(section));
  const mypyTargets = /^(files|packages|modules)\s*=/m.test(mypySection ?? '') ? '' : ' .';
  // A mypy from elsewhere would not see the project's packages.
  const python = ['.venv/bin/python', 'venv/bin/python'].find((path) => scratch.exists(path));
  const mypyEnvironment = python ? ` --python-executable=${python}` : '';

  return {
    tsc: {
      isUsed: has(/^tsconfig\.json$/),
      command: `tsc ${textOf('tsconfig.json').includes('"references"') ? '-b --force' : '--noEmit'} --pretty false`,
      sources: SCRIPTS,
    },
    eslint: {
      isUsed: has(/^(eslint\.config\.|\.eslintrc)/) || textOf('package.json').includes('"eslintConfig"'),
      command: 'eslint --format json .',
      sources: SCRIPTS,
      read: readEslint,
    },
    mypy: {
      isUsed: uses('mypy'),
      command: `mypy --no-pretty --cache-dir=/dev/null${mypyEnvironment}${mypyTargets}`,
      sources: PYTHON,
    },
    pyright: { isUsed: uses('pyright') || choseNone, command: 'pyright', sources: PYTHON },
    ruff: {
      isUsed: uses('ruff') || choseNone,
      command: 'ruff check --no-fix --no-cache --output-format concise',
      sources: PYTHON,
      isNeverWarm: true,
    },
    flake8: { isUsed: uses('flake8'), command: 'flake8 --format default', sources: PYTHON, isNeverWarm: true },
    go: {
      isUsed: has(/^go\.mod$/),
      // vet gives up at a package's first type error. `list -export` compiles it and its tests, and gives them all.
      command: 'go list -export -test -gcflags=-e ./... && go vet ./...',
      sources: /\.go$/,
    },
    cargo: {
      isUsed: has(/^Cargo\.toml$/),
      command: 'cargo check --workspace --all-targets --keep-going --message-format short',
      sources: /\.rs$/,
      isNeverWarm: true,
    },
    shellcheck: {
      isUsed: has(/\.(ba)?sh$/),
      command: "git ls-files -z '*.sh' '*.bash' | xargs -0r shellcheck --format gcc",
      sources: /\.(ba)?sh$/,
      isNeverWarm: true,
    },
  };
}

/** The checkers asked for, by name or as commands, or else those that the checked-out project is set up for. */
export function coldCheckers(copy: Copy, asked: string[]): ColdChecker[] {
  const known = new Map(Object.entries(knownCheckers(copy)));
  const sources = anyOf([...known.values()]);
  if (asked.length > 0) return asked.map((command) => known.get(command) ?? { command, sources });

  if (known.get('cargo')!.isUsed && copy.git(['ls-files', ':(glob)**/build.rs'])) {
    throw new UserError('Checking this project runs its build.rs. If you trust it, pass --checker cargo.');
  }
  const used = [...known.values()].filter(({ isUsed }) => isUsed);
  if (used.length > 0) return used;
  throw new UserError("No checker is set up in the repository's root. Name its command with --checker.");
}

export const anyOf = (checkers: ColdChecker[]) => new RegExp(checkers.map(({ sources }) => sources.source).join('|'));
