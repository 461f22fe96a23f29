import assert from 'node:assert/strict';
import fc from 'fast-check';
import { completionsAt } from '../../../src/authoring/completion';
import { hoverAt } from '../../../src/authoring/hover';
import { parseManifest } from '../../../src/manifests/parse';
import { standardSource } from '../../../src/manifests/sources/standard';
import { applyFixes } from '../../../src/rules/engine/apply-fixes';
import { rules } from '../../../src/rules/list';
import { Scratch } from '../../support/scratch';
import { findingsIn, oneHook } from './marked';

const SETTINGS = '.claude/settings.json';
const PIECES = [
  ...String.raw`$CLAUDE_PROJECT_DIR ${'${CLAUDE_PLUGIN_ROOT}'} $TOOL_INPUT /run.sh ./run.sh ~ C:\a\b.js /home/a/b " ' \ $( ) | && ; [[ ]] &> é 😀`.split(
    ' ',
  ),
  'sh -c ',
  'node ',
  'cd ',
  'exit 1',
  'exit 2',
  'echo ',
  'jq .x',
  'A=',
  '\n',
  '\0',
  ' ',
  ' ',
  ' ',
];
const command = fc.array(fc.constantFrom(...PIECES), { maxLength: 9 }).map((pieces) => pieces.join(''));

describe('the rules on odd input', () => {
  const scratch = new Scratch({ files: { 'run.sh': '#!/bin/sh\nexit 2\n' } });

  it('have distinct ids, and explain only rules that exist', () => {
    const ids = rules.map(({ id }) => id);
    assert.equal(new Set(ids).size, ids.length);
    assert.deepEqual(
      rules.flatMap(({ explains = [] }) => explains).filter((id) => !ids.includes(id)),
      [],
    );
  });

  it('get through a script of 100,000 exits', () => {
    scratch.write({ 'exits.sh': `#!/bin/sh\n${'exit 1\n'.repeat(100_000)}` });
    const text = JSON.stringify(oneHook('"$CLAUDE_PROJECT_DIR/exits.sh"', 'PreToolUse'));
    assert.deepEqual(
      findingsIn(scratch, SETTINGS, text).map(({ rule }) => rule),
      [],
    );
  });

  it('mark within the text, and their fixes break neither the JSON nor the command', () => {
    const property = fc.property(
      command,
      fc.option(fc.array(command, { maxLength: 2 }), { freq: 2, nil: undefined }),
      (line, args) => {
        const text = JSON.stringify(oneHook({ command: line, args }, 'PreToolUse'));
        for (const { range, fixes } of findingsIn(scratch, SETTINGS, text)) {
          assert.ok(range.start >= 0 && range.start < range.end && range.end <= text.length);
          for (const fix of fixes) {
            const broken = findingsIn(scratch, SETTINGS, applyFixes(text, [fix]).text).filter(({ rule }) =>
              /^(shell|invalid)-syntax/.test(rule),
            );
            assert.deepEqual(broken, [], fix.title);
          }
        }
      },
    );
    fc.assert(property, { seed: 3, numRuns: 1500 });
  });

  it('keep going at every stage of typing a file', () => {
    const whole = JSON.stringify(oneHook({ command: 'sh run.sh', timeout: 5000 }, 'PreToolUse', 'Bash'), null, 1);
    for (let length = 1; length < whole.length; length++) {
      const text = whole.slice(0, length);
      const found = findingsIn(scratch, SETTINGS, text).map(({ rule }) => rule);
      assert.equal(found.filter((rule) => rule === 'invalid-syntax').length, 1, text);
      const manifest = parseManifest(standardSource(scratch.places, 'claude', 'project'), text);
      for (const { range } of completionsAt(manifest, length)) assert.ok(range.start <= length && length <= range.end);
      hoverAt(manifest, length - 1);
    }
    assert.ok(findingsIn(scratch, SETTINGS, whole.slice(0, -8)).some(({ rule }) => rule === 'relative-path'));
  });
});
