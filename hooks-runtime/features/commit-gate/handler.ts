import { UserError } from '../../../base/errors';
import type { HookEvent } from '../../../hosts/event';
import type { RunContext } from '../../feature';
import { gate, type GateResult, type Objection } from '../../evidence/gate';
import { commandsOf, Repository } from '../../evidence/repository';
import { unmet, type Requirement } from '../../evidence/requirements';
import { readGit, type GitCall, type ShellCommand } from '../../../base/shell/shell.bundle';
import { selectsBranch } from '../repository-globs';
import {
  branchStartedBy,
  commitArguments,
  commitContent,
  contentOfRevision,
  differsOnlyInIgnored,
  type CommitContent,
} from './commit-content';
import type { CommitGateOptions } from './feature';
import { pushArguments, pushedRefs } from './push-content';
import { readSameCall, type SameCall } from './same-call';

type Run = RunContext<CommitGateOptions>;

/** One commit or push, with what precedes it in its shell call. */
interface Step extends SameCall {
  call: GitCall;
  repository: Repository;
  earlier: GitCall[];
  branch: string;
}

function requirementsOf({ require, commands, auditor, auditCommand }: CommitGateOptions): Requirement[] {
  return [...new Set(require)].flatMap((kind): Requirement[] => {
    if (kind === 'commands') return commands.map((name) => ({ kind: 'command', name }));
    return [
      kind === 'tests' ? { kind } : { kind, name: auditCommand ?? auditor, isCommand: auditCommand !== undefined },
    ];
  });
}

function isGated(call: GitCall, { on }: CommitGateOptions): boolean {
  if (!on.some((name) => name === call.subcommand)) return false;
  if (call.subcommand === 'push') return !pushArguments(call).has('-n', '--dry-run', '-h', '--help');
  return !commitArguments(call).has('--dry-run', '-h', '--help');
}

function protectedBranch(branch: string, { options }: Run): Objection | undefined {
  if (!selectsBranch(options.protectedBranches, branch)) return undefined;
  return {
    rule: 'protected-branch',
    reason: `${branch} is a protected branch.`,
    next: 'Start a branch with `git switch -c <name>`, and commit and push there.',
  };
}

/** What the content is new against: HEAD for a commit, and for a push the commits that the remote has. */
async function basesOf({ repository, call }: Step, source: string): Promise<string[]> {
  const tip = await repository.resolve(`${source}^{commit}`);
  if (!tip || call.subcommand === 'commit') return tip ? [tip] : [];
  const commits = await repository.git('rev-list', '--boundary', tip, '--not', '--remotes');
  return commits === '' ? [tip] : (commits.match(/(?<=^-)\w+/gm) ?? []);
}

async function needsNoTests(step: Step, content: CommitContent, source: string): Promise<boolean> {
  const [base, ...others] = step.edited ? [] : await basesOf(step, source);
  return base !== undefined && others.length === 0 && differsOnlyInIgnored(content, step.repository, base);
}

async function lacksEvidence(
  step: Step,
  content: CommitContent,
  source: string,
  event: HookEvent,
  run: Run,
): Promise<Objection | undefined> {
  const { repository, call, promised, edited } = step;
  const { tree, testedTree, working } = content;
  const { maxAge, base } = run.options;
  const subject = {
    root: repository.checkout.root,
    tree,
    testedTree,
    promised: { ...working, runs: promised },
    edited,
    wire: event.wire,
    maxAgeSeconds: maxAge,
    base: call.subcommand === 'push' ? base : undefined,
  };
  const requirements = requirementsOf(run.options);
  let objection = unmet(requirements, subject, run);
  if (objection && (await needsNoTests(step, content, source)))
    objection = unmet(
      requirements.filter(({ kind }) => kind !== 'tests'),
      subject,
      run,
    );
  const { leftOut } = content;
  if (!objection || objection.ask) return objection;
  const reason = [objection.reason, leftOut?.reason].filter(Boolean).join(' ');
  return {
    ...objection,
    reason,
    next: [leftOut?.next, objection.next, `Then ${call.subcommand} again.`].filter(Boolean).join('\n'),
  };
}

function contentOfCommit({ repository, call, earlier }: Step): Promise<CommitContent> {
  const args = commitArguments(call);
  const { operands } = args;
  if (
    args.has('-p', '--patch', '--interactive', '--pathspec-from-file') ||
    operands.some(({ value }) => value === undefined)
  ) {
    throw new UserError('What this commit holds is chosen while it runs. Stage the files first, then commit.');
  }
  return commitContent(repository, call, earlier);
}

/** Undefined when the remote has it all already. */
async function contentOfPush(step: Step, source: string): Promise<CommitContent | undefined> {
  const { repository, earlier } = step;
  const commit = source === 'HEAD' ? earlier.findLast(({ subcommand }) => subcommand === 'commit') : undefined;
  if (commit) return contentOfCommit({ ...step, call: commit, earlier: earlier.slice(0, earlier.indexOf(commit)) });
  const id = await repository.resolve(`${source}^{commit}`);
  if (!id) throw new UserError(`"${source}" names no commit yet. Push in a call of its own, and name the branch.`);
  if ((await repository.git('rev-list', '--max-count=1', id, '--not', '--remotes')) === '') return undefined;
  return contentOfRevision(repository, id);
}

async function objectionTo(step: Step, event: HookEvent, run: Run): Promise<Objection | undefined> {
  if (step.call.subcommand === 'commit')
    return protectedBranch(step.branch, run) ?? lacksEvidence(step, await contentOfCommit(step), 'HEAD', event, run);
  for (const { source, target } of await pushedRefs(step.repository, step.call, step.branch, step.earlier)) {
    const content = source ? await contentOfPush(step, source) : undefined;
    const objection =
      protectedBranch(target, run) ?? (content && (await lacksEvidence(step, content, source, event, run)));
    if (objection) return objection;
  }
  return undefined;
}

function stepOf(
  command: ShellCommand,
  call: GitCall,
  before: ShellCommand[],
  sameCall: SameCall,
  run: Run,
): Step | undefined {
  const redirected =
    call.gitDir ??
    call.workTree ??
    command.assignments.find(({ name }) => /^GIT_(DIR|WORK_TREE|INDEX_FILE)$/.test(name));
  if (call.cwd === undefined || redirected)
    throw new UserError('It cannot tell which repository this is. Use a plain path with `cd` or `git -C`.');
  const repository = Repository.at(call.cwd, run);
  if (!repository) return undefined;
  const earlier = before
    .flatMap((other) => readGit(other) ?? [])
    .filter(({ cwd }) => cwd !== undefined && Repository.at(cwd, run)?.checkout.root === repository.checkout.root);
  return {
    ...sameCall,
    call,
    repository,
    earlier,
    branch: earlier.map(branchStartedBy).findLast(Boolean) ?? repository.branch,
  };
}

async function check(event: HookEvent, run: Run): Promise<GateResult> {
  if (!/git/i.test(event.tool?.command ?? '')) return undefined;
  const commands = commandsOf(event, run);
  let finding: GateResult;
  for (const [index, command] of commands.entries()) {
    const call = readGit(command);
    if (!call || !isGated(call, run.options)) continue;
    // A substitution in its own words, such as its message, writes nothing.
    const before = commands.slice(0, index).filter(({ start, substituted }) => !substituted || start < command.start);
    const sameCall = readSameCall(command, call, before, run);
    if ('rule' in sameCall) return sameCall;
    const step = stepOf(command, call, before, sameCall, run);
    const objection = step && (await objectionTo(step, event, run));
    if (objection) return objection;
    finding = step && 'passed';
  }
  return finding;
}

export const handle = gate('commit-gate', check);
