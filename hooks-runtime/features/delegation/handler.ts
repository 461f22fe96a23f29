import type { HookEvent, ToolCall } from '../../../hosts/event';
import type { Handler, Outcome, RunContext } from '../../feature';
import { commandExists, readInvocation, routeIn } from './commands';
import { afterPlanApproval, APPROVED_PLAN_FILE, CONTINUATION_FILE, takeContinuation } from './continuation';
import { PLAN_WORK_TOOLS, type DelegationOptions } from './feature';
import {
  BYPASSED_SESSION,
  BYPASSED_TURN,
  DELEGATING,
  nudgeLevel,
  readCounts,
  record,
  startLedger,
  TEAM_MODE,
} from './ledger';
import { afterAgentCall, afterTaskNotification, checkCompliance } from './subagents';
import { routingStub, TOKEN_GUIDE } from './texts';

type Run = RunContext<DelegationOptions>;

const PER_TURN_FILES = [
  DELEGATING,
  TEAM_MODE,
  BYPASSED_TURN,
  CONTINUATION_FILE,
  APPROVED_PLAN_FILE,
  'team_config.json',
];

const uniqueId = (): string => `${process.pid}-${process.hrtime.bigint()}`;

function introduce({ options, places, env, session }: Run): Outcome {
  const stub = options.stub || routingStub(routeIn(places), commandExists('bypass', places));
  const parts = [
    !session.has(BYPASSED_SESSION) && stub,
    env.CLAUDE_TOKEN_EFFICIENCY !== '0' && (options.guide || TOKEN_GUIDE),
  ];
  return { context: parts.filter(Boolean).join('\n\n') || undefined, log: { rule: 'introduction' } };
}

function noteDelegation({ session }: Run, id: string): void {
  session.claim(DELEGATING);
  session.remove(CONTINUATION_FILE);
  record(session, { kind: 'delegation', id });
}

/** Called for the prompt and for its expansion, so that it holds in whichever order they come. */
function noteTypedCommand(
  { name, args }: { name: string; args: string },
  event: HookEvent,
  run: Run,
): Outcome | undefined {
  if (run.options.commands.includes(name)) {
    noteDelegation(run, event.turnId ?? 'typed');
    return { log: { decision: 'delegated', rule: 'typed-command' } };
  }
  if (name !== 'bypass') return undefined;
  if (args === 'off') run.session.remove(BYPASSED_SESSION);
  else run.session.claim(args === 'on' || args === '' ? BYPASSED_SESSION : BYPASSED_TURN);
  return { log: { decision: args === 'off' ? 'bypass ended' : 'bypassed' } };
}

function startTurn(prompt: string, event: HookEvent, run: Run): Outcome | undefined {
  run.session.remove(...PER_TURN_FILES);
  startLedger(run.session);
  return prompt.startsWith('/') ? noteTypedCommand(readInvocation(prompt), event, run) : undefined;
}

function nudge({ session, places }: Run): Outcome | undefined {
  if (session.names().some((name) => [DELEGATING, BYPASSED_TURN, BYPASSED_SESSION].includes(name))) return undefined;
  const { violations } = record(session, { kind: 'work', id: uniqueId() });
  const level = nudgeLevel(violations);
  if (!level) return undefined;
  const route = routeIn(places);
  const texts = {
    hint: `Delegation hint: if more work follows, hand it to ${route}.`,
    nudge: `Delegation nudge: ${violations} direct tool calls this turn. Hand the rest to ${route}.`,
    warning: `Delegation warning: ${violations} direct tool calls this turn. Their output fills the context that you need for coordinating. Hand the remaining work to ${route} now.`,
  };
  return { context: texts[level], log: { rule: level, metrics: { violations } } };
}

function beforeTool(tool: ToolCall, event: HookEvent, run: Run): Outcome | undefined {
  const { options, session, env } = run;
  const isTeamTool = options.teamTools.includes(tool.name);
  const { teams = '', subagent = [] } = event.wire.variables;
  const teamsOn = env[teams] === '1';
  if (isTeamTool && !teamsOn) {
    const deny = `${tool.name} needs agent teams, which are off. Use plain subagents, or ask the user to set ${teams}=1.`;
    return { deny, log: { rule: 'team-gate' } };
  }
  const counts = options.workTools.includes(tool.name);
  if (counts || PLAN_WORK_TOOLS.some((kind) => kind === tool.kind)) {
    // Saving the plan is not yet working on it.
    const savesPlan = tool.edits.some(({ path }) => path.endsWith(APPROVED_PLAN_FILE));
    if (savesPlan) return undefined;
    session.remove(CONTINUATION_FILE);
  }
  if (teamsOn && (isTeamTool || tool.subagent?.name)) {
    return session.claim(TEAM_MODE) ? { log: { decision: 'team mode', rule: 'team-gate' } } : undefined;
  }
  if (tool.kind === 'agent') return checkCompliance(tool, run);
  const inSubagent = event.agent ?? subagent.some((name) => env[name]);
  return counts && !inSubagent ? nudge(run) : undefined;
}

function afterTool(tool: ToolCall, event: HookEvent, run: Run): Outcome | undefined | Promise<Outcome> {
  if (tool.kind === 'plan-approval')
    return event.agent ? undefined : afterPlanApproval(run.session, routeIn(run.places));
  const named = (tool.invocations ?? []).map((text) => readInvocation(text).name);
  if (tool.kind !== 'agent' && !named.some((name) => run.options.commands.includes(name))) return undefined;
  noteDelegation(run, uniqueId());
  return tool.kind === 'agent' ? afterAgentCall(tool, run) : { log: { decision: 'delegated', rule: 'skill' } };
}

function endTurn({ session }: Run, continued: boolean): Outcome {
  const block = takeContinuation(session, continued);
  const { nudges, violations, delegations } = readCounts(session);
  const metrics = { nudges, violations, delegations };
  return { block, log: block ? { rule: 'continue-plan', metrics } : { decision: 'turn ended', metrics } };
}

export const handle: Handler<DelegationOptions> = (event, run) => {
  const { moment, tool, prompt, typedCommand, stop } = event;
  if (moment === 'session-start') return introduce(run);
  if (typedCommand !== undefined) return noteTypedCommand(readInvocation(typedCommand), event, run);
  if (prompt) return prompt.machine ? afterTaskNotification(prompt.text, run) : startTurn(prompt.text, event, run);
  if (tool) return moment === 'before-tool' ? beforeTool(tool, event, run) : afterTool(tool, event, run);
  return stop && endTurn(run, stop.continued);
};
