// What a test runner's own output says about its run.
import { stripVTControlCharacters } from 'node:util';

interface Summary {
  /** At least one test passed. */
  passed: RegExp;
  failed: RegExp;
  /** No test ran, at least in this part of the run. */
  empty: RegExp;
  /** `passed` matches only what would also show a failure, so it holds however other lines are filtered out. */
  standsAlone?: boolean;
  /** Other signs that a test ran, too weak to show that all passed. */
  ran?: RegExp;
}

const SUMMARIES: Record<string, Summary> = {
  pytest: {
    passed: /^(?:=+ )?[1-9]\d* passed(?:, \d+ (?:skipped|deselected|x\w+|warnings?|subtests passed))* in [\d.]+s.*/m,
    failed: /^(?:=+ )?(?:\d+ \w+, ){0,6}\d+ (?:failed|errors?)(?:, \d+ \w+)* in [\d.]+s/m,
    empty: /^(?:=+ )?(?:no tests ran|\d+ (?:skipped|deselected)(?:, \d+ (?:deselected|warnings?))*) in [\d.]+s/m,
    standsAlone: true,
  },
  unittest: {
    passed: /^Ran [1-9]\d* tests? in \S+\n\nOK\b.*/m,
    failed: /^FAILED \((?:failures|errors)=/m,
    empty: /^Ran 0 tests in /m,
  },
  node: {
    passed: /^[#ℹ] pass [1-9]\d*\n[#ℹ] fail 0$/m,
    failed: /^[#ℹ] (?:fail|cancelled) [1-9]|^✖ failing tests:/m,
    empty: /^[#ℹ] pass 0$/m,
    standsAlone: true,
  },
  jest: {
    passed: /^Test Suites: +(?:\d+ skipped, )?\d+ passed, .*\nTests: +(?:\d+ (?:skipped|todo), )*\d+ passed, .*/m,
    failed: /^(?:Test Suites|Tests|Snapshots): +\d+ failed/m,
    empty: /^No tests found|^Tests: +(?:\d+ (?:skipped|todo), )*\d+ total/m,
    standsAlone: true,
  },
  vitest: {
    passed: /^ *Test Files +\d+ passed.*\n *Tests +\d+ passed.*/m,
    failed: /^ *(?:Test Files|Tests) +\d+ failed|^ *Errors +\d+ errors?$/m,
    empty: /^No test files found|^ *Tests +(?:no tests|\d+ (?:skipped|todo))/m,
    standsAlone: true,
  },
  mocha: {
    passed: /^ {2}[1-9]\d* passing \(.*/m,
    failed: /^ {2}\d+ failing$/m,
    empty: /^ {2}0 passing \(/m,
  },
  playwright: {
    passed: /^ {2}[1-9]\d* passed \([\d.]+\w+\)$/m,
    failed: /^ {2}\d+ (?:failed|interrupted|did not run)$/m,
    empty: /^Error: No tests found/m,
  },
  cargo: {
    passed: /^test result: ok\. [1-9].*/m,
    failed: /^test result: FAILED|^error: (?:test failed|\d+ targets? failed|could not compile)/m,
    empty: /^test result: ok\. 0 passed/m,
  },
  go: {
    passed: /^ok {2}\t\S+\t(?!.*\[no tests to run\]).*/m,
    failed: /^FAIL(?:\t|$)/m,
    empty: /\[no test files\]$|\[no tests to run\]$/m,
  },
  deno: {
    passed: /^ok \| [1-9]\d* passed.*/m,
    failed: /^FAILED \| /m,
    empty: /^ok \| 0 passed/m,
    standsAlone: true,
  },
  bun: { passed: /^ [1-9]\d* pass\n(?: \d+ \w+\n)* 0 fail$/m, failed: /^ [1-9]\d* fail$/m, empty: /^ 0 pass$/m },
  'rspec and mix': {
    passed: /^(?:\d+ doctests?, )?[1-9]\d* (?:example|test)s?, 0 failures(?:, \d+ (?:pending|skipped|excluded))*$/m,
    failed: /^(?:\d+ doctests?, )?\d+ (?:example|test)s?, [1-9]\d* failures?/m,
    empty: /^0 (?:examples|tests), 0 failures|^There are no tests to run/m,
    standsAlone: true,
  },
  phpunit: { passed: /^OK \([1-9]\d* tests?, .*/m, failed: /^(?:FAILURES|ERRORS)!$/m, empty: /^No tests executed!/m },
  dotnet: {
    passed: /^Passed! +- Failed: +0, Passed: +[1-9].*/m,
    failed: /^Failed! +- Failed: /m,
    empty: /^No test (?:is available|matches)/m,
  },
  ctest: {
    passed: /^100% tests passed, 0 tests failed out of [1-9].*/m,
    failed: /^\d+% tests passed, [1-9]/m,
    empty: /^No tests were found/m,
    standsAlone: true,
  },
  maven: {
    passed:
      /^\[\w+\] Tests run: [1-9]\d*, Failures: 0, Errors: 0, Skipped: \d+$(?:\n.*){1,200}?\n\[INFO\] BUILD SUCCESS/m,
    failed: /^\[INFO\] BUILD FAILURE/m,
    empty: /^\[\w+\] (?:No tests to run|Tests are skipped|Tests run: 0,)/m,
    ran: /Tests run: [1-9]/,
  },
  gradle: {
    passed: /^> Task \S*:test(?: UP-TO-DATE| FROM-CACHE)?$(?:\n.*){1,200}?\nBUILD SUCCESSFUL/m,
    failed: /^BUILD FAILED/m,
    empty: /^> Task \S*:test (?:NO-SOURCE|SKIPPED)$/m,
    ran: /^> Task \S*:test(?: UP-TO-DATE| FROM-CACHE)?$/m,
  },
};

/** npm's banner for a script that only prints. */
const IDLE_SCRIPT = /^> (?:\S+ )?test\n> (?:echo [^&|;\n]*(?:(?:&&|;) *exit 0)?|true|exit 0)$/m;
/** From whatever runs after the tests in the same script, such as a linter or a coverage threshold. */
const LATER_TROUBLE = /(?<![\w/.-])(?:errors?|fail\w*|threshold|ELIFECYCLE)(?![\w/.-])|ERR!|\*\*\*/i;
const ZERO_COUNTS = /\b0 (?:fail|error)\w*|\b(?:fail|error)\w*:? +0\b/gi;
const MAX_CHARACTERS = 64 * 1024;

export interface Shown {
  outcome: 'pass' | 'fail' | 'empty';
  standsAlone?: boolean;
}

/** Undefined when the output does not tell. */
export function shownOutcome(output: string): Shown | undefined {
  const text = stripVTControlCharacters(output.slice(-MAX_CHARACTERS)).replaceAll('\r\n', '\n');
  const summaries = Object.values(SUMMARIES);
  if (summaries.some(({ failed }) => failed.test(text))) return { outcome: 'fail' };
  for (const { passed, standsAlone } of summaries) {
    const last = [...text.matchAll(new RegExp(passed, 'gm'))].at(-1);
    if (!last) continue;
    const after = text.slice(last.index + last[0].length).replace(ZERO_COUNTS, '');
    return LATER_TROUBLE.test(after) ? undefined : { outcome: 'pass', standsAlone };
  }
  const isEmpty = IDLE_SCRIPT.test(text) || summaries.some(({ empty }) => empty.test(text));
  return isEmpty && !summaries.some(({ ran }) => ran?.test(text)) ? { outcome: 'empty' } : undefined;
}
