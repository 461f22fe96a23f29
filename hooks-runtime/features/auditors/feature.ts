import * as z from 'zod/mini';
import { SHELL_TOOLS } from '../../../hosts/event';
import { defineFeature, option, type OptionsOf } from '../../feature';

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
  needs: 'subagent-stop',
  options,
  subscriptions: () => [
    { moment: 'prompt' },
    { moment: 'subagent-start' },
    {
      moment: 'before-tool',
      tools: [...SHELL_TOOLS, 'read', 'find', 'search', 'web-fetch', 'web-search', 'agent', 'edit', 'mcp'],
    },
    { moment: 'subagent-stop' },
  ],
  handler: async () => (await import('../gates.bundle')).auditors,
  inspector: () => import('./inspect'),
});
