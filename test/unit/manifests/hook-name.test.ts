import assert from 'node:assert/strict';
import { hookName } from '../../../src/manifests/hook-name';
import { loadInventory } from '../../../src/manifests/inventory';
import { Scratch } from '../../support/scratch';
import { oneHook } from '../rules/marked';

describe("a hook's name", () => {
  const names = {
    '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh --strict': 'guard.sh',
    'cd web && uv run scripts/lint.py staged': 'lint.py staged',
    'jq -r .tool_input.file_path | xargs prettier --write': 'prettier',
    'sleep 1; ruff check --fix .': 'ruff check',
    'python3 -c "print(1)"': 'python3 (inline code)',
    'jq -c . >> logs/calls.jsonl': 'Write to calls.jsonl',
    'echo "Run the tests"': 'echo Run the tests',
    'cat "$CLAUDE_PROJECT_DIR/docs/context.md"': 'cat context.md',
    'sleep 0.8; echo hi': 'sleep 0.8; echo hi',
    'echo no >&2; exit 2': 'echo no >&2; exit 2',
    'test -f "$CLAUDE_PROJECT_DIR/.env.local" || echo "No .env.local"': 'echo No .env.local',
  };
  for (const [command, name] of Object.entries(names)) {
    it(`is "${name}" for ${command}`, () => {
      const { places } = new Scratch({ files: { '.claude/settings.json': oneHook(command, 'Stop') } });
      assert.deepEqual(loadInventory(places).hooks.map(hookName), [name]);
    });
  }
});
