import fc from 'fast-check';
import assert from 'node:assert/strict';
import { mergeSequences } from '../../../base/merge';
import { SYNTAXES } from '../../../src/editing/documents/syntaxes';
import { planDelete } from '../../../src/editing/hook-changes';
import { planUndo } from '../../../src/editing/undo';
import { loadInventory } from '../../../src/manifests/inventory';
import { Scratch } from '../../support/scratch';

function undone(name: string, before: string | undefined, after: string, now: string) {
  const scratch = new Scratch({ files: { [name]: now } });
  return planUndo([{ file: scratch.path(name), before, after }]).changes[0]!.after!;
}

const TOML_HOOK = '\n[[hooks.Stop]]\n\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "date" # mine\n';
const YAML_HOOK = 'hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: date # mine\n';

describe('undo, in a file that has changed since', () => {
  it('keeps the other keys and items', () => {
    const restored = undone('a.json', '{"hooks":{"Stop":[1]}}', '{}', '{ "model": "x" }');
    assert.deepEqual(JSON.parse(restored), { model: 'x', hooks: { Stop: [1] } });
    const removed = undone('a.json', undefined, '{"hooks":{"Stop":[1]}}', '{"hooks":{"Stop":[1],"Setup":[2]}}');
    assert.deepEqual(JSON.parse(removed), { hooks: { Setup: [2] } });
    const beside = undone('a.json', '{"a":[{"b":[1,2]}]}', '{"a":[{"b":[1]}]}', '{"a":[{"b":[3],"c":4}]}');
    assert.deepEqual(JSON.parse(beside), { a: [{ b: [3, 2], c: 4 }] });
  });

  it('takes away the copy of an item whose original was edited, and never does nothing in silence', () => {
    assert.deepEqual(JSON.parse(undone('a.json', '[1]', '[1,1]', '[2,1]')), [2]);
    assert.throws(() => undone('a.json', '[1]', '[1,1]', '[1,2]'), /same place/);
    assert.throws(() => undone('a.json', '[1,3]', '[1,1,3]', '[2,1,4]'), /same place/);
  });

  it('keeps a key that was typed where a TOML hook stood out of that hook', () => {
    const [model, typed] = ['model = "a"\n', 'approval_policy = "never"'];
    assert.equal(undone('a.toml', model + TOML_HOOK, model, `${model}${typed}\n`), `${model}${typed}\n${TOML_HOOK}`);
    const onLastLine = undone('a.toml', model + TOML_HOOK, model, model + typed);
    assert.equal(onLastLine.trimEnd(), (model + typed + TOML_HOOK).trimEnd());
  });

  it('keeps a key that was typed at the end of the frontmatter, and the text below', () => {
    const skill = (rest: string, body = '') => `---\nname: a\n${rest}---\n${body}`;
    const restored = undone('a.md', skill(YAML_HOOK), skill(''), skill('model: x\n', 'New\n'));
    assert.equal(restored, skill(`${YAML_HOOK}model: x\n`, 'New\n'));
  });

  it('brings comments back, and adds no trailing comma', () => {
    const file = (...lines: string[]) => ['// Mine', '{', ...lines, '}'].join('\n');
    const hooks = ['"hooks": [', '// Why', '1', ']'];
    const restored = undone('a.json', file(...hooks), file('"hooks": [', ']'), file('"ui": {},', '"hooks": [', ']'));
    assert.equal(restored, file('"ui": {},', ...hooks));
    assert.deepEqual(JSON.parse(undone('a.json', '{\n"a": 1,\n"b": 2\n}', '{\n"b": 2\n}', '{\n}')), { a: 1 });
  });

  it('refuses when the same value or a script has changed, a comment would go, or the file is broken', () => {
    assert.throws(() => undone('a.json', '{"a":[1]}', '{"a":[2]}', '{"a":[3]}'), /same place/);
    assert.throws(() => undone('a.json', '{"a":[]}', '{"a":[{"b":1}]}', '{"a":[{"b":2}]}'), /same place/);
    assert.throws(() => undone('a.json', '{"a":[1,2]}', '{"a":[1]}', '{"a":[1 /* new */]}'), /same place/);
    assert.throws(() => undone('a.sh', undefined, 'date\n', 'date\npwd\n'), /same place/);
    assert.throws(() => undone('a.json', '{"a":1}', '{}', '{"half": }'), /a\.json has a syntax error/);
    assert.throws(() => undone('a.toml', 'a = 1', '', 'half ='), /a\.toml has a syntax error/);
  });

  const handlers = (count: number) => Array.from({ length: count }, (_, at) => `echo ${at}`);
  const FILES = {
    json: {
      file: '.gemini/settings.json',
      textOf: (commands: string[]) =>
        `// Mine\n${JSON.stringify({ a: 1, hooks: { AfterAgent: [{ hooks: commands.map((command) => ({ type: 'command', command })) }] }, z: 1 }, null, 2)}\n`,
      key: '  "typed": 1,',
    },
    toml: {
      file: '.codex/config.toml',
      textOf: (commands: string[]) =>
        `a = 1\n${commands.map((command) => TOML_HOOK.replace('date', command)).join('')}\n[z]\ny = 1\n`,
      key: 'typed = 1',
    },
    yaml: {
      file: '.claude/agents/a.md',
      textOf: (commands: string[]) =>
        `---\nname: a\nhooks:\n  Stop:\n    - hooks:\n${commands.map((command) => `        - type: command\n          command: ${command}\n`).join('')}z: 1\n---\nText\n`,
      key: 'typed: 1',
    },
  };
  for (const [format, { file, textOf, key }] of Object.entries(FILES)) {
    it(`brings back a deleted hook in ${format}, wherever a key was typed at the top level`, () => {
      const scratch = new Scratch();
      const { read } = SYNTAXES[format];
      const isAtTop = (text: string) => {
        try {
          return read(text).typed === 1;
        } catch {
          return false;
        }
      };
      const choices = [fc.integer({ min: 1, max: 3 }), fc.nat(), fc.nat(), fc.constantFrom('\n', '\r\n')] as const;
      const property = fc.property(...choices, (count, which, where, lineBreak) => {
        const before = textOf(handlers(count)).replaceAll('\n', lineBreak);
        scratch.write({ [file]: before });
        const { changes } = planDelete(loadInventory(scratch.places).hooks[which % count]!);
        const lines = changes[0]!.after!.split(lineBreak);
        const typed = lines.map((_, at) => lines.toSpliced(at, 0, key).join(lineBreak)).filter(isAtTop);
        scratch.write({ [file]: typed[where % typed.length]! });
        const restored = planUndo(changes).changes[0]!.after!;
        assert.deepEqual(read(restored), { ...read(before), typed: 1 });
        const written = (text: string) => text.split(lineBreak).filter((line) => line !== key && line !== '');
        assert.deepEqual(written(restored), written(before));
      });
      fc.assert(property, { seed: 6, numRuns: 60 });
    });
  }
});

describe('a merge of sequences', () => {
  it('gives one side where the other has changed nothing, or the same', () => {
    const items = fc.array(fc.nat(4), { maxLength: 8 });
    const property = fc.property(items, items, (base, changed) => {
      for (const [ours, theirs] of [
        [base, changed],
        [changed, base],
        [changed, changed],
      ])
        assert.deepEqual(mergeSequences(base, ours!, theirs!), changed);
    });
    fc.assert(property, { seed: 6 });
  });
});
