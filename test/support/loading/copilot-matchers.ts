import { explain } from '../../../src/debug/explain';
import { samplePayload } from '../../../src/debug/samples';
import { loadInventory } from '../../../src/manifests/inventory';
import { runCopilot } from '../copilot';
import { Scratch } from '../scratch';
import { disagreement } from './compare';

/** What each event carries in the sessions below. */
const OCCURRENCES: Record<string, { tool?: string; fields?: object }> = {
  sessionStart: {},
  preToolUse: { tool: 'bash' },
  permissionRequest: { tool: 'bash' },
  postToolUse: { tool: 'bash' },
  subagentStart: {},
  subagentStop: {},
  preCompact: {},
  notification: { fields: { notification_type: 'shell_completed' } },
};
const MATCHERS = '* ** .* bash Bash ba.* Ba.* Ba ^Bash$ bash|x Bash,Edit ta.* manual|auto auto shell_completed'.split(
  ' ',
);
const EVENTS = Object.keys(OCCURRENCES).flatMap((name) => [name, name[0]!.toUpperCase() + name.slice(1)]);

export const MATCHER_CASES = EVENTS.length * MATCHERS.length;

/** Each matcher on each event: whether `explain` says that it fires, against whether it did. */
export async function compareCopilotMatchers(): Promise<string[]> {
  // Only the shell's calls count, since those of the subagent tool would match other patterns.
  const command = (event: string, matcher: string) =>
    `grep -Eq '"tool_?[nN]ame":"(task|Agent|read_bash)"' || echo '${event} ${matcher}' >>fired`;
  const hooks = EVENTS.map((event) => [event, MATCHERS.map((matcher) => ({ matcher, bash: command(event, matcher) }))]);
  const scratch = new Scratch({
    files: { '.github/hooks/matchers.json': { version: 1, hooks: Object.fromEntries(hooks) } },
  });
  await runCopilot(scratch, {
    turns: [
      { tool: 'bash', input: { command: 'sleep 1; touch done', description: 'Wait', mode: 'async' } },
      { tool: 'task', input: { name: 'helper', agent_type: 'task', description: 'Look', prompt: 'LOOK' } },
      { tool: 'bash', input: { command: 'until [ -f done ]; do sleep 1; done; sleep 1', description: 'Wait' } },
    ],
    threads: { LOOK: [{ text: 'Seen.' }] },
  });
  await runCopilot(scratch, { prompt: '/compact', args: ['--continue'] });
  const fired = [...new Set(scratch.read('fired').trim().split('\n'))];
  const inventory = loadInventory(scratch.places);
  return Object.entries(OCCURRENCES).flatMap(([event, { tool, fields }]) => {
    const payload = { ...samplePayload('copilot', event, scratch.project, tool), ...fields };
    const predicted = explain({ host: 'copilot', event, payload, startedIn: scratch.project }, inventory)
      .hooks.filter(({ fires }) => fires)
      .map(({ hook }) => `${hook.event} ${hook.matcher}`);
    const observed = fired.filter((line) => line.toLowerCase().startsWith(`${event.toLowerCase()} `));
    return disagreement(event, predicted.sort(), observed.sort());
  });
}
