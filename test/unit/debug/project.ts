import { explain } from '../../../src/debug/explain';
import { occurrenceOf } from '../../../src/debug/occurrence';
import { runHooks } from '../../../src/debug/run/run';
import { loadInventory } from '../../../src/manifests/inventory';
import { payload } from '../../support/fixtures';
import type { Scratch } from '../../support/scratch';

export const group = (matcher: string | undefined, ...handlers: (string | object)[]) => ({
  matcher,
  hooks: handlers.map((handler) => ({
    type: 'command',
    ...(typeof handler === 'string' ? { command: handler } : handler),
  })),
});

export function explained(
  scratch: Scratch,
  name: Parameters<typeof payload>[1] = 'claude/PreToolUse.Bash',
  overrides = {},
) {
  const inventory = loadInventory(scratch.places);
  return explain(occurrenceOf(payload(scratch, name, overrides), name, inventory), inventory);
}

export const ran = (...args: Parameters<typeof explained>) => runHooks(explained(...args), { env: args[0].env });
