// Which commands run tests.
import { posix, relative } from 'node:path';
import { checkoutRoot } from '../../../base/checkout';
import { maskSecrets } from '../../../base/secrets';
import type { Run } from '../../evidence/requirements';
import type { Watched } from './watched';
import { readArguments, readShell, type ShellCommand } from '../../../base/shell/shell.bundle';

const MAX_NAME = 200;
const ALWAYS = /^(pytest|py\.test|jest|vitest|mocha|ava|bats|rspec|phpunit|pest|ctest|tox|nox)$/;
const SCRIPT = String.raw`tests?([:_-](?!watch|lint|types?\b|typecheck|format)\S+)?`;

/** Programs that run tests when their operands, joined by spaces, match. Options that take a value come second. */
const BY_OPERANDS: [program: RegExp, valued: string, operands: RegExp][] = [
  [/^npm$/, '--prefix -C -w --workspace', new RegExp(`^((run(-script)? )?(${SCRIPT}|jest|vitest|mocha)|t)( |$)`)],
  [
    /^(pnpm|yarn|bun|turbo|composer)$/,
    '-C --dir --cwd --filter -F',
    new RegExp(`^(workspace \\S+ )?((run(-script)? )?(${SCRIPT}|jest|vitest|mocha)|t)( |$)`),
  ],
  [/^cargo$/, '--manifest-path', /^(\+\S+ )?(test|nextest run)( |$)/],
  [/^(go|dotnet|mix|swift|playwright|bazel|flutter|dart|rails|hatch|ng|nx|sbt|manage\.py)$/, '-C', /^test( |$)/],
  [/^deno$/, '', /^(task )?test( |$)/],
  [/^(make|just|rake)$/, '-C -f', /(^| )(test\S*|check|spec)( |$)/],
  [/^(mvnw?|gradlew?)$/, '', /(^| |:)(test|verify|check)( |$)/],
  [/^php$/, '', /^(artisan test|\S*phpunit|\S*pest)( |$)/],
  [
    /^(python[\d.]*|py|coverage)$/,
    '-W -X --source',
    /^((coverage )?run )?(pytest|unittest|tox|nox|\S*manage\.py test)( |$)/,
  ],
];

const RUNS_NO_TEST =
  /^(--help|-h|--version|--collect-only|--co|--fixtures|--markers|--listTests|--list|-list|--list-tests|--showConfig|--no-run|--dry-run|--watch(All)?|-D(skipTests|maven\.test\.skip)(=true)?)$/;
const SKIPS_TESTS =
  /^(gradlew? (.* )?(-x|--exclude-task) :?test|[tn]ox -[es] (lint|docs|format|mypy)$|make (.* )?-n)( |$)/;

/** Words that change how a run is shown or scheduled, and not which tests it holds. */
const SELECTS_NOTHING =
  /^(-[qvxs]+|-r[a-zA-Z]+|-m|--|\.|\.\/\.\.\.|run|discover|-count=1|-race|--(quiet|verbose|silent|run|ci|bail|runInBand|no-header|disable-warnings|nocapture|test|(tb|colou?r|reporter|maxfail|cov|cov-report|coverage|watch|watchAll)(=.*)?))$/;

interface TestRun {
  /** The same for each way to start one set of tests, such as `pytest -q` and `python -m pytest`. */
  runner: string;
  /** No argument narrows it. */
  whole: boolean;
}

/** Undefined when the command runs no tests. */
export function readTestRun({ name = '', args }: ShellCommand): TestRun | undefined {
  const words = args.map(({ approximate }) => approximate);
  const run = (runner: string, used: string[] = []): TestRun | undefined =>
    words.some((word) => RUNS_NO_TEST.test(word)) || SKIPS_TESTS.test([name, ...words].join(' '))
      ? undefined
      : { runner, whole: words.every((word) => used.includes(word) || SELECTS_NOTHING.test(word)) };
  if (name === 'node' || name === 'tsx') return words.includes('--test') ? run('node --test') : undefined;
  if (ALWAYS.test(name)) return name === 'vitest' && /^(watch|list|init)$/.test(words[0] ?? '') ? undefined : run(name);
  const [, valued, pattern] = BY_OPERANDS.find(([program]) => program.test(name)) ?? [];
  const operands = readArguments(args, valued).operands.map(({ approximate }) => approximate);
  const used = pattern?.exec(operands.join(' '))?.[0].trim().split(' ');
  if (!used) return undefined;
  const last = used.at(-1) ?? '';
  return run(ALWAYS.test(last) ? last : [name, ...used.filter((word) => word !== 'run')].join(' '), used);
}

export const runsTests = (command: ShellCommand): boolean => readTestRun(command) !== undefined;

const MAY_SELECT_NOTHING =
  /^(-run|-t|-g|-f|--(grep|fgrep|filter|example|testNamePattern|test-name-pattern|passWithNoTests|if-present))(=|$)/;

/** Whether it would end well even if it found no test, so that only its output can show that one ran. */
export function mayRunNothing(command: ShellCommand): boolean {
  const { name, args } = command;
  if (name === 'cargo') return readArguments(args, '-p --package -F --features --manifest-path').operands.length > 1;
  return (
    !/^(pnpm|turbo|make)$/.test(name ?? '') && args.some(({ approximate }) => MAY_SELECT_NOTHING.test(approximate))
  );
}

/** Whether a command is one from the config: with `exactly`, the same words, otherwise the same first words. */
function isConfigured(command: ShellCommand, text: string, exactly: boolean): boolean {
  const wordsOf = ({ program, args }: ShellCommand): string[] => [
    posix.normalize(program?.approximate ?? ''),
    ...args.map(({ approximate }) => approximate),
  ];
  const wanted = readShell(text).commands.findLast(({ program }) => program);
  if (!wanted) return false;
  const [given, expected] = [wordsOf(command), wordsOf(wanted)];
  return expected.every((word, index) => given[index] === word) && (!exactly || given.length === expected.length);
}

export type WatchedRun = Run & { command: ShellCommand };

/** As written, less the quotes that the reader puts around PowerShell's plain words. */
const spelling = ({ words }: ShellCommand): string =>
  words.map(({ text }) => text.replace(/^'([\w./:=@+-]+)'$/, '$1')).join(' ');

/** The evidence that a command would give: as a test run, and as each of the config's commands. */
export function watchedRuns(command: ShellCommand, watched: Watched[], env: NodeJS.ProcessEnv): WatchedRun[] {
  const configured = watched.filter(({ kind, text }) => isConfigured(command, text, kind !== 'tests'));
  const suite = readTestRun(command);
  const runs = configured.filter(({ kind }) => kind !== 'tests').map(({ kind, text }) => ({ kind, name: text }));
  if (suite || configured.some(({ kind }) => kind === 'tests'))
    runs.unshift({ kind: 'tests', name: maskSecrets(spelling(command), env).slice(0, MAX_NAME) });
  const { cwd = '' } = command;
  return runs.map((run) => ({ ...run, command, suite, folder: relative(checkoutRoot(cwd) ?? cwd, cwd) || undefined }));
}
