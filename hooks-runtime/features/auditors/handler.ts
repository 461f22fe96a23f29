import { readAudit, readAudits, saveAudit, type Audit } from '../../../contract/audits';
import type { HookEvent } from '../../../hosts/event';
import type { Handler, Outcome, RunContext } from '../../feature';
import { epochOf, OVERRIDE_PREFIX, promptStore } from '../../../contract/gates';
import { NOTICES_FOLDER, postNotice } from '../../../contract/notices';
import { safeName } from '../../../contract/state-store';
import { formatDuration } from '../../../contract/turns';
import { notePrompt, respond } from '../../evidence/gate';
import { Repository } from '../../evidence/repository';
import { readVerdict, VERDICT_FORM, type AuditResult } from '../../evidence/verdict';
import type { AuditorsOptions } from './feature';

type Run = RunContext<AuditorsOptions>;
type Agent = NonNullable<HookEvent['agent']>;

const noticeName = (agentId: string): string => `audit-${safeName(agentId)}`;

async function start({ id, type }: Agent, event: HookEvent, run: Run): Promise<Outcome | undefined> {
  const { options, session } = run;
  const judges = [
    ...options.agentTypes,
    run.optionsOf('commit-gate')?.auditor,
    run.optionsOf('stop-gate')?.auditor,
  ].includes(type);
  const budgetSeconds = Object.hasOwn(options.budgets, type)
    ? options.budgets[type]
    : judges
      ? options.deadline
      : undefined;
  if (budgetSeconds === undefined) return undefined;
  const repository = judges ? Repository.at(event.cwd, run) : undefined;
  const subject = repository && { root: repository.checkout.root, tree: (await repository.workingTrees()).tree };
  const startedAt = Date.now();
  const deadline = startedAt + budgetSeconds * 1000;
  saveAudit(session, {
    agentId: id,
    type,
    epoch: epochOf(session),
    startedAt,
    deadline,
    budgetSeconds,
    status: 'running',
    subject,
  });

  const text = `The ${type} subagent has been working for ${formatDuration(options.escalateAfter)}.`;
  const from = startedAt + options.escalateAfter * 1000;
  if (subject)
    postNotice(
      run.state,
      { severity: 'info', text, from, audit: { session: session.name, agentId: id } },
      noticeName(id),
    );
  const verdict = subject
    ? ` Change no files. End your reply with ${VERDICT_FORM}. Only critical or high problems are findings. If you have not finished, the verdict is INCOMPLETE.`
    : '';
  return {
    context: `You have ${formatDuration(budgetSeconds)} for this task.${verdict}`,
    log: { decision: 'started', detail: type },
  };
}

function beforeTool(audit: Audit, event: HookEvent, { session, options }: Run): Outcome | undefined {
  if (audit.status === 'cancelled') {
    return {
      deny: 'Hookwright auditors: this task was cancelled.\nNext: stop, and reply that it was cancelled.',
      log: { rule: 'cancelled' },
    };
  }
  if (audit.status !== 'running') return undefined;
  if (Date.now() > audit.deadline) {
    const next = audit.subject
      ? `Call no more tools, and end with ${VERDICT_FORM}.`
      : 'Call no more tools, and report what you have.';
    return respond(
      'auditors',
      { rule: 'deadline', reason: `The time budget of ${audit.type} is used up.`, next },
      event,
      session,
    );
  }
  const slow = audit.subject && Date.now() - audit.startedAt > options.escalateAfter * 1000;
  if (!slow || !promptStore(session).claim(noticeName(audit.agentId))) return undefined;
  return {
    message: `The ${audit.type} subagent is still working. Wait, or interrupt it and start a prompt with "${OVERRIDE_PREFIX} <reason>".`,
  };
}

function settle(
  audit: Audit,
  given: AuditResult | undefined,
  tree: string,
): Partial<AuditResult> & Pick<AuditResult, 'status'> & { note?: string } {
  if (tree !== audit.subject?.tree) return { status: 'unknown', note: 'files changed while it ran' };
  if (!given) return { status: 'incomplete', note: 'it gave no verdict' };
  return given.status === 'pass' && Date.now() > audit.deadline
    ? { ...given, status: 'incomplete', note: 'it ran out of time' }
    : given;
}

async function finish(audit: Audit, event: HookEvent, run: Run): Promise<Outcome | undefined> {
  run.state.child(NOTICES_FOLDER).remove(`${noticeName(audit.agentId)}.json`);
  if (audit.status === 'cancelled') {
    saveAudit(run.session, { ...audit, status: 'dropped' });
    return { log: { decision: 'dropped', detail: `${audit.type} was cancelled` } };
  }
  if (audit.status !== 'running') return undefined;
  const repository = audit.subject && Repository.at(audit.subject.root, run);
  if (!repository) {
    saveAudit(run.session, { ...audit, status: 'finished' });
    return undefined;
  }

  const given = readVerdict(event.stop?.lastMessage ?? '', run.env);
  if (!given && !event.stop?.continued && promptStore(run.session).claim(`reminded-${safeName(audit.agentId)}`)) {
    return {
      block: `Hookwright auditors: your reply has no verdict.\nNext: end it with ${VERDICT_FORM}.`,
      log: { rule: 'no-verdict' },
    };
  }
  const { tree } = await repository.workingTrees();
  const result = settle(audit, given, tree);
  await repository.record({ kind: 'audit', name: audit.type, tree, ...result });
  saveAudit(run.session, {
    ...audit,
    status: result.status === 'pass' || result.status === 'fail' ? result.status : 'incomplete',
  });
  return { log: { decision: 'verdict', rule: `audit-${result.status}`, detail: result.note } };
}

/** An audit belongs to its prompt, so that an abandoned turn never holds up the next. */
function atPrompt(event: HookEvent, { session }: Run): Outcome | undefined {
  const outcome = notePrompt(event, session);
  const abandoned = readAudits(session).filter(
    ({ status, epoch, subject }) => subject && status === 'running' && epoch !== epochOf(session),
  );
  for (const audit of abandoned) saveAudit(session, { ...audit, status: 'cancelled' });
  return outcome ?? (abandoned[0] && { log: { decision: 'cancelled', detail: abandoned[0].type } });
}

export const handle: Handler<AuditorsOptions> = (event, run) => {
  if (event.prompt) return atPrompt(event, run);
  if (!event.agent) return undefined;
  if (event.moment === 'subagent-start') return start(event.agent, event, run);
  const audit = readAudit(run.session, event.agent.id);
  return audit && (event.stop ? finish(audit, event, run) : beforeTool(audit, event, run));
};
