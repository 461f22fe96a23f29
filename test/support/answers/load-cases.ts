// Holds `explain` against what Claude Code did with each captured settings file.
import { explain } from '../../../src/debug/explain';
import { samplePayload } from '../../../src/debug/samples';
import { loadInventory } from '../../../src/manifests/inventory';
import { jsonFixture } from '../fixtures';
import { Scratch } from '../scratch';

export const LOAD_CASES: { name: string; settings: string; observed: Record<string, unknown> }[] =
  jsonFixture('claude-load-cases.json');

/** The events of the captured sessions, in which Bash ran one allowed and one denied command. */
const EVENTS = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PostToolBatch', 'Stop', 'SessionEnd'];

export function loadCaseDisagreements(): string[] {
  const scratch = new Scratch();
  return LOAD_CASES.flatMap(({ name, settings, observed }) => {
    scratch.write({ '.claude/settings.json': settings });
    const inventory = loadInventory(scratch.places);
    const firing = EVENTS.flatMap((event) => {
      const payload = { ...samplePayload('claude', event, scratch.project), tool_input: { command: 'touch tool-ran' } };
      const { hooks } = explain({ host: 'claude', event, payload, startedIn: scratch.project }, inventory);
      return hooks.filter(({ fires }) => fires).map(({ hook }) => [hook.command, ...(hook.args ?? [])].join(' '));
    });
    const predicted = ['hook-ran', 'other-'].map((mark) => firing.some((command) => command.includes(`touch ${mark}`)));
    const seen = [observed.hookRan, observed.otherHooksRan ?? false];
    return String(predicted) === String(seen)
      ? []
      : `${name}: explain says ${String(predicted)}, the host did ${String(seen)}`;
  });
}
