// Which commands run tests.
import { posix } from 'node:path';
import { readArguments, readShell, type ShellCommand } from '../../shell/shell.bundle';

const ALWAYS = /^(pytest|py\.test|jest|vitest|mocha|rspec|phpunit|ctest|tox|nox)$/;

/** Programs that run tests when their operands, joined by spaces, match. Options that take a value come second. */
const BY_OPERANDS: [program: RegExp, valued: string, operands: RegExp][] = [
  [
    /^(npm|pnpm|yarn|bun)$/,
    '--prefix -C --dir --cwd -w --workspace --filter -F',
    /^(workspace \S+ )?((run(-script)? )?(test(:(?!watch)\S+)?|jest|vitest|mocha)|t)( |$)/,
  ],
  [/^cargo$/, '--manifest-path', /^(\+\S+ )?(test|nextest run)( |$)/],
  [/^(go|deno|dotnet|mix|swift|playwright|bazel|flutter|dart|rails|hatch)$/, '-C', /^test( |$)/],
  [/^(make|just|rake)$/, '-C -f', /(^| )(test\S*|check|spec)( |$)/],
  [/^(mvnw?|gradlew?)$/, '', /(^| |:)(test|verify|check)( |$)/],
  [/^bundle$/, '', /^exec (rspec|rake (test|spec)|rails test)( |$)/],
  [/^python[\d.]*$/, '', /^(pytest|unittest|tox|nox|\S*manage\.py test)( |$)/],
];

const RUNS_NO_TEST =
  /^(--help|-h|--version|--collect-only|--co|--fixtures|--markers|--listTests|--list|-list|--list-tests|--showConfig|--no-run|--dry-run|--watch(All)?|-DskipTests(=true)?)$/;

export function runsTests({ name = '', args }: ShellCommand): boolean {
  const words = args.map(({ approximate }) => approximate);
  if (words.some((word) => RUNS_NO_TEST.test(word)) || (name === 'make' && words.includes('-n'))) return false;
  if (name === 'node') return words.includes('--test');
  if (ALWAYS.test(name)) return !(name === 'vitest' && /^(watch|list|init)$/.test(words[0] ?? ''));
  const [, valued, operands] = BY_OPERANDS.find(([program]) => program.test(name)) ?? [];
  return (
    operands?.test(
      readArguments(args, valued)
        .operands.map(({ approximate }) => approximate)
        .join(' '),
    ) ?? false
  );
}

/** Whether a command is one from the config: with `exactly`, the same words, otherwise the same first words. */
export function isConfigured(command: ShellCommand, text: string, exactly: boolean): boolean {
  const wordsOf = ({ program, args }: ShellCommand): string[] => [
    posix.normalize(program?.approximate ?? ''),
    ...args.map(({ approximate }) => approximate),
  ];
  const wanted = readShell(text).commands.findLast(({ program }) => program);
  if (!wanted) return false;
  const [given, expected] = [wordsOf(command), wordsOf(wanted)];
  return expected.every((word, index) => given[index] === word) && (!exactly || given.length === expected.length);
}
