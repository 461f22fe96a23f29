import assert from 'node:assert/strict';
import { projectRows } from '../../src/hook-tree/project-rows';
import { loadInventory } from '../../src/manifests/inventory';
import { built } from '../../test/support/built';
import { Scratch } from '../../test/support/scratch';
import { bareNode, interleavedMedians, processSubject, type Bench } from '../support/measure';

const HOOKS = 1000;

export const bench: Bench = async () => {
  const group = (index: number) => ({
    matcher: ['Bash', 'Edit|Write', 'mcp__.*'][index % 3],
    hooks: [{ type: 'command', command: `node "$CLAUDE_PROJECT_DIR/hooks/check-${index}.js" --fast` }],
  });
  const groups = Array.from({ length: HOOKS }, (_, index) => group(index));
  const hooks = { PreToolUse: groups.slice(0, HOOKS / 2), PostToolUse: groups.slice(HOOKS / 2) };
  const scratch = new Scratch({ files: { '.claude/settings.json': { hooks } } });
  process.env.HOOKWRIGHT_MANAGED_DIR = scratch.managed;
  const list = (...args: string[]) => processSubject(scratch, [process.execPath, built('cli.cjs'), 'list', ...args]);
  const rows = async () => {
    const inventory = loadInventory(scratch.places);
    assert.equal(inventory.hooks.length, HOOKS);
    projectRows(inventory, () => ({ findings: [] }), { groupBy: 'event', filter: '' });
  };
  // Apart, or this process's garbage collector and optimiser would still be at work beside the others.
  const ms = {
    ...(await interleavedMedians(
      { node: bareNode(scratch), json: list('--format', 'json'), text: list() },
      { rounds: 11 },
    )),
    ...(await interleavedMedians({ rows }, { rounds: 11 })),
  };
  const detail = `node -e 0: ${ms.node.toFixed(0)} ms`;
  return [
    { name: '1,000 hooks read into tree rows', value: ms.rows, unit: 'ms', atMost: 300 },
    { name: 'list --format json, 1,000 hooks', value: ms.json, unit: 'ms', atMost: 300, detail },
    { name: 'list with health, 1,000 hooks', value: ms.text, unit: 'ms', detail },
  ];
};
