import { explanationReport } from '../../debug/hook-reports';
import type { Command } from '../command';
import { eventOptions, explainInvocation } from '../event-options';
import { hookJson } from '../hook-json';
import { reportText } from '../report-text';

export const explainCommand: Command = {
  name: 'explain',
  summary: 'Say which hooks an event fires, and why the others do not, without running any',
  options: eventOptions,
  async run(invocation) {
    const { cwd } = invocation;
    const explanation = await explainInvocation(invocation);
    const { host, event } = explanation.occurrence;
    const hooks = explanation.hooks.map(({ hook, fires, certain, reason }) => ({
      ...hookJson(hook, cwd),
      fires,
      certain,
      reason,
    }));
    return {
      exitCode: 0,
      text: reportText(explanationReport(explanation, cwd)),
      json: { host, event, hooks, notes: explanation.notes },
    };
  },
};
