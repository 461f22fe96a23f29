import assert from 'node:assert/strict';
import { hooksToTry } from '../../../src/debug/try-all';
import { loadInventory } from '../../../src/manifests/inventory';
import { Scratch, type Files } from '../../support/scratch';
import { group } from './project';

const COPILOT = { '.github/hooks/mine.json': { version: 1, hooks: { agentStop: [{ command: 'own' }] } } };

const tried = (files: Files) =>
  hooksToTry(loadInventory(new Scratch({ files: { ...COPILOT, ...files } }).places)).map(
    ({ source, command }) => `${source.host}: ${command}`,
  );

describe('the hooks to try', () => {
  it("has each handler of a shared file once, under the file's own host", () => {
    const hooks = { Stop: [group(undefined, 'a', 'b')], SessionEnd: [group(undefined, 'a')] };
    assert.deepEqual(tried({ '.claude/settings.json': { hooks } }), [
      'claude: a',
      'claude: b',
      'claude: a',
      'copilot: own',
    ]);
  });

  it('has a handler under another reader where only that one runs it', () => {
    const hooks = { Stop: [group(undefined, 'a', { type: undefined, command: 'untyped' })] };
    assert.deepEqual(tried({ '.claude/settings.json': { hooks } }), ['claude: a', 'copilot: own', 'copilot: untyped']);
  });
});
