import assert from 'node:assert/strict';
import { matchCondition } from '../../../hosts/matchers/condition';
import { matchPayload } from '../../../hosts/matchers/matcher';
import { loadInventory, type Hook } from '../../../src/manifests/inventory';
import { checkInventory } from '../../../src/rules/check';
import { jsonFixture } from '../../support/fixtures';
import { Scratch } from '../../support/scratch';

interface LoadCase {
  name: string;
  settings: string;
  observed: { hookRan: boolean; otherHooksRan: boolean | null; permissionsKept?: boolean };
}

/** What happened in each recorded session. */
const SESSION = { source: 'startup', tool_name: 'Bash', tool_input: { command: 'touch tool-ran' } };

describe('settings files with the verdict that Claude Code gave them', () => {
  const scratch = new Scratch();
  const fires = ({ active, event, matcher, condition }: Hook) =>
    active &&
    matchPayload('claude', event, matcher, SESSION).matches &&
    matchCondition('claude', event, condition ?? '', SESSION, scratch.places).matches;

  for (const { name, settings, observed } of jsonFixture('claude-load-cases.json') as LoadCase[]) {
    it(name, () => {
      scratch.write({ '.claude/settings.json': settings });
      const inventory = loadInventory(scratch.places);
      // With `args`, the whole of `command` would be taken for the program's name.
      const ran = inventory.hooks.filter(fires).map(({ command, args }) => (args ? `${command} ${args[0]}` : command));
      assert.equal(ran.includes('touch hook-ran'), observed.hookRan);
      if (observed.otherHooksRan !== null)
        assert.equal(
          ran.some((command) => command?.includes('other')),
          observed.otherHooksRan,
        );
      assert.equal(inventory.manifests[0]!.dropped, observed.permissionsKept === false);

      const errors = checkInventory(inventory, scratch.env).filter(({ severity }) => severity === 'error');
      if (observed.hookRan) assert.deepEqual(errors, []);
      if (observed.permissionsKept === false) assert.equal(errors.length, 1);
    });
  }
});
