// Only lines known to be routine are left out, so a warning in a form we have never seen still reaches the agent.
import { stripVTControlCharacters } from 'node:util';
import type { OutputKind } from './commands';

const MAX_ROUTINE_LINE = 500;
const GIT_LINES_KEPT = 5;
const EARLIER_LOG_LINES_KEPT = 30;

/** Lists of files and refs. A forced update, a deletion of a ref and a conflict match none of these. */
const GIT_LISTS = [
  /^ \S.* \| +(\d+ ?[+-]*|Bin .*)$/,
  /^ (create|delete) mode \d+ /,
  /^ (rename|copy) .* \(\d+%\)$/,
  /^ \* \[new (branch|tag|ref)\] /,
  /^ {3}[\da-f]+\.\.[\da-f]+ +\S+ +-> /,
  /^Auto-merging /,
  /^(add|remove) '.*'$/,
  /^\t(modified|new file|deleted|renamed): /,
];

const GIT_PROGRESS =
  /^(remote: )?((Enumerating|Counting|Compressing|Writing|Receiving|Unpacking) objects|Resolving deltas|Updating files): /;

const PASSED_OR_PROGRESS = [
  // pytest, pytest-xdist and unittest
  /^(\S+ )?\.+ +\[ *\d+%\]$/,
  /^\S+::.* PASSED( +\[ *\d+%\])?$/,
  /^\[gw\d+\] \[ *\d+%\] PASSED /,
  /^(platform \w+ -- Python|cachedir:|rootdir:|configfile:|plugins:) /,
  // cargo and unittest
  /^\S.* \.\.\. ok$/,
  /^ +(Compiling|Downloaded|Downloading|Fresh) \S+ v\d/,
  // go
  /^=== (RUN|PAUSE|CONT|NAME) /,
  /^ *--- PASS: /,
  // mocha, jest, vitest, playwright, bun and nextest; a passed file may count its skipped tests
  /^ *([✓✔√]|\(pass\)|PASS) (?!.*\d (skipped|todo)\b)(?!.*# (SKIP|TODO))/,
  // TAP
  /^ *ok \d+ (?!.*# (SKIP|TODO))/,
  /^ *(# Subtest: .*|---|\.\.\.|duration_ms: [\d.]+|type: '(test|suite)'|1\.\.\d+)$/,
];

/** With no total in the output, the passed lines are all that says how many tests ran. */
const GO_PACKAGE_PASSED = /^ok {2}\t\S+\t(\(cached\)|[\d.]+s)$/;
const NOTABLE_IN_LOG = /warn|error|fatal|panic|exception|traceback|critical|fail|deprecat|skip|https?:\/\//i;
const TIMESTAMP = /\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[.,\d]*Z?/;

const isAny = (patterns: RegExp[], line: string): boolean =>
  line.length <= MAX_ROUTINE_LINE && patterns.some((pattern) => pattern.test(line));

function withoutPassed(lines: string[]): string[] {
  const kept = lines.filter((line) => !isAny([...PASSED_OR_PROGRESS, GO_PACKAGE_PASSED], line));
  const packages = lines.filter((line) => isAny([GO_PACKAGE_PASSED], line)).length;
  return packages > 0 ? [...kept, `ok: ${packages} ${packages === 1 ? 'package' : 'packages'}`] : kept;
}

/** Each list keeps its first lines, and says how many more it had. */
function withShortLists(lines: string[]): string[] {
  const kept: string[] = [];
  let listed = 0;
  for (const line of lines.filter((candidate) => !GIT_PROGRESS.test(candidate))) {
    listed = isAny(GIT_LISTS, line) ? listed + 1 : 0;
    if (listed > GIT_LINES_KEPT + 1) kept.pop();
    kept.push(listed > GIT_LINES_KEPT ? ` … ${listed - GIT_LINES_KEPT} more` : line);
  }
  return kept;
}

function endOfLog(lines: string[], count: number): string[] {
  const runs: { line: string; message: string; times: number }[] = [];
  for (const line of lines) {
    const message = line.replace(TIMESTAMP, '');
    const last = runs.at(-1);
    if (last?.message === message) Object.assign(last, { line, times: last.times + 1 });
    else runs.push({ line, message, times: 1 });
  }
  const shown = ({ line, times }: (typeof runs)[number]): string =>
    times > 1 && line ? `${line} [${times} times]` : line;
  const earlier = runs.slice(0, -count);
  if (earlier.length === 0) return runs.map(shown);
  const notable = [
    ...new Map(earlier.filter(({ line }) => NOTABLE_IN_LOG.test(line)).map((run) => [run.message, run])).values(),
  ];
  const kept = notable.slice(-EARLIER_LOG_LINES_KEPT);
  const heading = `[Earlier lines with a warning, an error or a URL: ${kept.length} of ${notable.length} distinct ones]`;
  return [
    ...(kept.length > 0 ? [heading, ...kept.map(shown)] : []),
    '[The end of the log]',
    ...runs.slice(-count).map(shown),
  ];
}

export function shorten(output: string, kinds: OutputKind[], logLines: number): string {
  // A terminal shows only what follows a line's last carriage return.
  let lines = stripVTControlCharacters(output)
    .trimEnd()
    .split('\n')
    .map((line) => line.trimEnd())
    .map((line) => line.slice(line.lastIndexOf('\r') + 1));
  if (kinds.includes('tests')) lines = withoutPassed(lines);
  if (kinds.includes('git')) lines = withShortLists(lines);
  if (kinds.includes('logs')) lines = endOfLog(lines, logLines);
  return lines.filter((line, index) => line || lines[index - 1]).join('\n');
}
