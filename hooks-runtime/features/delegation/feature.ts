import * as z from 'zod/mini';
import { SHELL_TOOLS, type ToolKind } from '../../../hosts/event';
import { defineFeature, option, type OptionsOf } from '../../feature';
import { BYPASS_COMMAND, DELEGATE_COMMAND } from './texts';
import { TEAM_TOOLS, WORK_TOOLS } from '../../../contract/config-names';

const toolNames = (): z.ZodMiniType<string[]> => z.array(z.string().check(z.regex(/^[\w-]+$/)));
const ownText = (): z.ZodMiniType<string> => z.string().check(z.maxLength(4000));

const options = {
  workTools: option(toolNames, WORK_TOOLS, 'Tools that count as direct work; add `Read` to count it'),
  stub: option(ownText, '', 'Your own routing instructions for the start of a session, in place of the built-in ones'),
  guide: option(ownText, '', 'Your own token guide, in place of the built-in one'),
  commands: option(
    () => z.array(z.string()),
    ['delegate'],
    'Commands and skills that count as delegating, without any `plugin:` prefix',
  ),
  teamTools: option(toolNames, TEAM_TOOLS, 'Tools that are refused unless agent teams are on, by exact name'),
  compliance: option(
    () => z.enum(['hint', 'deny', 'off']),
    'hint',
    'What happens when a subagent does not follow the task graph',
  ),
  minDepth: option(() => z.int().check(z.minimum(0)), 3, 'The depth that an atomic phase should have; 0 for no hint'),
  verifiers: option(
    () => z.array(z.string()),
    ['task-completion-verifier', 'delegation-orchestrator'],
    'Agent types after which no verification is suggested',
  ),
};

export type DelegationOptions = OptionsOf<typeof options>;

/** Any of these shows that work on an approved plan has begun, whether or not it counts for nudges. */
export const PLAN_WORK_TOOLS: readonly ToolKind[] = [...SHELL_TOOLS, 'edit', 'agent'];

export const delegation = defineFeature<DelegationOptions>({
  id: 'delegation',
  summary: 'Steer the agent to hand work to subagents, along a task graph',
  needs: 'typed-command',
  options,
  subscriptions: ({ workTools, teamTools }) => [
    { moment: 'session-start' },
    { moment: 'prompt' },
    { moment: 'typed-command', unregistered: true },
    { moment: 'before-tool', tools: PLAN_WORK_TOOLS, toolNames: [...workTools, ...teamTools] },
    { moment: 'after-tool', tools: ['agent', 'skill', 'plan-approval'] },
    { moment: 'stop' },
  ],
  companionFiles: { 'commands/delegate.md': DELEGATE_COMMAND, 'commands/bypass.md': BYPASS_COMMAND },
  handler: () => import('../delegation.bundle'),
  inspector: () => import('./inspect'),
});
