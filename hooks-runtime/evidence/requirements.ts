// Whether the evidence that a gate wants exists for a tree.
import type { Trees } from '../../base/git-content';
import { NO_TEST_RAN, readEvidence, type Evidence } from '../../contract/evidence';
import type { RunContext } from '../feature';
import { supports, type Wire } from '../../hosts/wire';
import type { Objection } from './gate';
import { VERDICT_FORM } from './verdict';

export type Requirement =
  { kind: 'tests' } | { kind: 'command'; name: string } | { kind: 'audit'; name: string; isCommand: boolean };

/** A run as far as it is known before it ends. */
export type Run = Pick<Evidence, 'kind' | 'name' | 'folder' | 'suite'>;

interface Subject extends Trees {
  root: string;
  /** Runs that the same call must get through first, and the files that they will see. */
  promised?: Trees & { runs: Run[] };
  /** The call changes files first, so what is on record does not count. */
  edited?: boolean;
  wire: Wire;
  /** Evidence older than this lapses. */
  maxAgeSeconds: number;
  /** What an auditor should compare with. */
  base?: string;
}

function howToRun(what: string, wire: Wire): string {
  return supports(wire, 'see-exit-code')
    ? `Run ${what} as a call of its own, in the foreground and with no pipe.`
    : `Run ${what} as a call of its own, ending in \`; echo "exit=$?"\`, since ${wire.name} shows hooks no exit code.`;
}

function howToGet(requirement: Requirement, { wire, base }: Subject, last: Evidence | undefined): string {
  if (requirement.kind === 'tests')
    return howToRun(
      last ? `the tests (\`${last.name}\`${last.folder ? ` in ${last.folder}` : ''})` : 'the tests',
      wire,
    );
  if (requirement.kind === 'command' || requirement.isCommand) return howToRun(`\`${requirement.name}\``, wire);
  return `Have the "${requirement.name}" subagent audit the changes since ${base ?? 'HEAD'}, and wait for it. It ends with ${VERDICT_FORM}.`;
}

/** The same command again, or all the tests of its runner. */
function repeats(later: Run, earlier: Run): boolean {
  const covers = later.suite?.whole === true && later.suite.runner === earlier.suite?.runner;
  return later.folder === earlier.folder && (later.name === earlier.name || covers);
}

/** Each command's latest word on the tree counts. A run of unknown outcome takes nothing away. */
function decisive(evidence: Evidence[]): Evidence | undefined {
  const conclusive = evidence.filter(({ status }) => status === 'pass' || status === 'fail');
  const latest = conclusive.filter((one, index) => !conclusive.slice(0, index).some((later) => repeats(later, one)));
  return latest.find(({ status }) => status === 'fail') ?? latest[0] ?? evidence[0];
}

function shortfall(requirement: Requirement, subject: Subject, run: RunContext<unknown>): Objection | undefined {
  const recorder = requirement.kind === 'audit' && !requirement.isCommand ? 'auditors' : 'receipts';
  if (!run.optionsOf(recorder)) {
    return {
      rule: 'undecided',
      reason: `It needs the ${recorder} feature, which is off.`,
      next: `The user runs "hookwright install --enable ${recorder}".`,
      ask: true,
    };
  }
  const isRelated = ({ kind, name }: Run): boolean =>
    kind === requirement.kind && (requirement.kind === 'tests' || name === requirement.name);
  // A linter or an auditor may well judge the files that tests ignore.
  const isOnTree = ({ tree, testedTree }: Pick<Evidence, 'tree' | 'testedTree'>): boolean =>
    tree === subject.tree || (requirement.kind === 'tests' && testedTree === subject.testedTree);
  const related = readEvidence(run.state).filter((one) => one.root === subject.root && isRelated(one));
  const onTree = subject.edited ? [] : related.filter(isOnTree);
  const current = onTree.filter(({ at }) => Date.now() - at <= subject.maxAgeSeconds * 1000);
  const promised = (subject.promised && isOnTree(subject.promised) ? subject.promised.runs : [])
    .filter(isRelated)
    .filter((one) => related.find((earlier) => repeats(earlier, one))?.note !== NO_TEST_RAN);
  const found = decisive(current.filter((earlier) => !promised.some((one) => repeats(one, earlier))));
  if (found?.status === 'pass' || (promised.length > 0 && found?.status !== 'fail')) return undefined;

  const what =
    requirement.kind === 'tests'
      ? 'test run'
      : requirement.kind === 'audit'
        ? 'audit'
        : `run of \`${requirement.name}\``;
  const next = howToGet(
    requirement,
    subject,
    found?.status === 'fail' ? found : (related.find(({ status }) => status === 'pass') ?? related[0]),
  );
  const rule = `${requirement.kind}-${found?.status ?? (related.length > 0 ? 'stale' : 'missing')}`;
  if (!found) {
    const why = onTree.length > 0 ? 'is too old' : 'was of other content: files have changed since';
    return { rule, reason: related.length > 0 ? `The last ${what} ${why}.` : `No ${what} is on record.`, next };
  }
  if (found.status === 'fail') {
    const findings = (found.findings ?? []).map((finding) => `\n- ${finding}`).join('');
    return { rule, reason: `The ${what} failed on this content.`, next: `Fix what it found. ${next}${findings}` };
  }
  const reason = `The ${what} on this content is ${found.status === 'unknown' ? 'of unknown outcome' : found.status}${found.note ? `: ${found.note}` : ''}.`;
  return { rule, reason, next, ask: found.status === 'incomplete' };
}

/** All that is missing, as one objection. */
export function unmet(requirements: Requirement[], subject: Subject, run: RunContext<unknown>): Objection | undefined {
  const missing = requirements.flatMap((requirement) => shortfall(requirement, subject, run) ?? []);
  if (!missing[0]) return undefined;
  return {
    rule: missing[0].rule,
    reason: missing.map(({ reason }) => reason).join(' '),
    next: missing.map(({ next }) => next).join('\n'),
    ask: missing.every(({ ask }) => ask),
  };
}
