import * as z from 'zod/mini';
import { EDIT_TOOLS, MCP_TOOLS, SHELL_TOOLS } from '../../../contract/event';
import { defineFeature, option, type OptionsOf } from '../../../contract/feature';

const seconds = (): z.ZodMiniNumber<number> => z.number().check(z.positive());

const options = {
  agentTypes: option(
    () => z.array(z.string()),
    ['auditor'],
    "Subagent types that give verdicts, besides the gates' own `auditor`",
  ),
  deadline: option(seconds, 900, "An auditor's time budget, in seconds"),
  budgets: option(() => z.record(z.string(), seconds()), {}, 'Seconds by subagent type, for any type'),
  escalateAfter: option(seconds, 30, 'Seconds after which you are offered Wait, Cancel and Override'),
};

export type AuditorsOptions = OptionsOf<typeof options>;

export const auditors = defineFeature<AuditorsOptions>({
  id: 'auditors',
  summary: "Bind auditing subagents' verdicts to content, and give them a deadline",
  options,
  subscriptions: () => [
    { event: 'UserPromptSubmit' },
    { event: 'SubagentStart' },
    {
      event: 'PreToolUse',
      tools: [...SHELL_TOOLS, 'Read', 'Glob', 'Grep', 'WebFetch', 'WebSearch', 'Agent', ...EDIT_TOOLS, MCP_TOOLS],
    },
    { event: 'SubagentStop' },
  ],
  handler: async () => (await import('../gates.bundle')).auditors,
  inspector: () => import('./inspect'),
});
