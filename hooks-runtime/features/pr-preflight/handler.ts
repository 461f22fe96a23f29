import * as z from 'zod/mini';
import { UserError } from '../../../base/errors';
import type { HookEvent } from '../../../hosts/event';
import type { Handler, RunContext } from '../../feature';
import { activeOverride, promptStore } from '../../../contract/gates';
import { gate, type GateResult } from '../../evidence/gate';
import { readPullRequest, type PullRequestCall } from '../../evidence/pull-request';
import { askInEditor } from '../../evidence/question';
import { commandsOf, Repository } from '../../evidence/repository';
import { readGit } from '../../../base/shell/shell.bundle';
import { faultsOf } from './faults';
import type { PrPreflightOptions } from './feature';

type Run = RunContext<PrPreflightOptions>;

const TYPED_ACK = 'reviewed.json';

const subjectOf = async (repository: Repository): Promise<string> =>
  `${repository.branch}@${await repository.resolve('HEAD')}`;

/** A confirmation is about one commit on one branch, and is spent when used. */
async function acknowledgement({ action }: PullRequestCall, repository: Repository, run: Run): Promise<GateResult> {
  const subject = await subjectOf(repository);
  const prompt = promptStore(run.session);
  if (prompt.read(TYPED_ACK, z.object({ subject: z.string() }))?.subject === subject) {
    prompt.remove(TYPED_ACK);
    return 'passed';
  }
  const text = `The agent wants to ${action === 'ready' ? 'mark ready' : action} a pull request for ${repository.branch}. Have you read the change?`;
  const reply =
    activeOverride(run.session) === undefined
      ? await askInEditor(run, subject, text, run.options.timeout)
      : 'no-editor';
  if (reply === 'approved') return 'passed';
  if (reply === 'no-editor' || (reply === 'expired' && run.options.fallback === 'ask')) {
    return {
      rule: 'unread',
      reason: text,
      next: 'The user confirms this call, or starts a prompt with "reviewed: <what changed>".',
      ask: true,
    };
  }
  const reason = reply === 'declined' ? 'The user declined.' : 'The user did not answer in time.';
  return {
    rule: reply,
    reason,
    next: `${action === 'create' ? 'Create it with --draft' : 'Leave it as it is'}, and tell the user.`,
  };
}

async function check(event: HookEvent, run: Run): Promise<GateResult> {
  if (!event.tool?.command?.includes('gh')) return undefined;
  const commands = commandsOf(event, run);
  const calls = commands
    .flatMap((command) => readPullRequest(command) ?? [])
    .filter(({ action }) => run.options.commands.some((name) => name === action));
  for (const call of calls) {
    const repository = call.command.cwd === undefined ? undefined : Repository.at(call.command.cwd, run);
    if (!repository) throw new UserError('It cannot tell which repository this is. Run gh inside the checkout.');
    const earlier = commands.slice(0, commands.indexOf(call.command));
    if (
      earlier.some((command) =>
        /^(commit|merge|rebase|cherry-pick|pull|checkout|switch)$/.test(readGit(command)?.subcommand ?? ''),
      )
    ) {
      return {
        rule: 'content-not-final',
        reason: 'git changes the branch earlier in this call.',
        next: 'Run that first, then run `gh pr` as a call of its own.',
      };
    }
    const faults = await faultsOf(call, earlier, repository, run);
    if (faults.length > 0)
      return {
        rule: 'not-ready',
        reason: faults.map(({ reason }) => reason).join(' '),
        next: faults.map(({ next }) => next).join('\n'),
      };
    const needsAck = run.options.requireAck && !(call.action === 'create' && call.args.has('-d', '--draft'));
    const answer = needsAck ? await acknowledgement(call, repository, run) : 'passed';
    if (answer !== 'passed') return answer;
  }
  return calls.length > 0 ? 'passed' : undefined;
}

const gated = gate('pr-preflight', check);

export const handle: Handler<PrPreflightOptions> = async (event, run) => {
  const outcome = await gated(event, run);
  const typed = event.prompt?.machine === false && /^\s*reviewed: *\S/i.test(event.prompt.text);
  const repository = typed ? Repository.at(event.cwd, run) : undefined;
  if (!repository) return outcome;
  promptStore(run.session).write(TYPED_ACK, { subject: await subjectOf(repository) });
  return { log: { decision: 'reviewed', detail: repository.branch } };
};
