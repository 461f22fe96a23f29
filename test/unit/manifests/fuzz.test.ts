import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { stringify } from 'yaml';
import { conditionFault } from '../../../hosts/matchers/condition-faults';
import { matchCondition } from '../../../hosts/matchers/condition';
import { matcherFaults } from '../../../hosts/matchers/matcher-faults';
import { matchPayload } from '../../../hosts/matchers/matcher';
import type { Source } from '../../../src/manifests/manifest';
import { parseManifest } from '../../../src/manifests/parse';
import { parseJson } from '../../../base/syntax/json';
import { parseToml } from '../../../base/syntax/toml';
import { valueOf } from '../../../base/syntax/tree';
import { goodHooks, mutated, seededPicks } from '../../support/loading/mutations';
import { Scratch } from '../../support/scratch';

const RUNS = { seed: 3, numRuns: Number(process.env.HOOKWRIGHT_FUZZ_RUNS ?? 300) };
const sourceOf = (host: Source['host'], kind: Source['kind']): Source => ({
  host,
  kind,
  scope: 'project',
  file: 'file',
});

const documents = seededPicks(40, 3).map((pick) =>
  mutated(pick, { hooks: goodHooks(pick, 'claude', 'http://localhost') }),
);
const json = documents.map((document) => JSON.stringify(document, null, 2));
const SAMPLES: [Source, string[]][] = [
  [sourceOf('claude', 'settings'), json],
  [sourceOf('claude', 'plugin-manifest'), json],
  [sourceOf('codex', 'codex-hooks'), json],
  [sourceOf('claude', 'frontmatter'), documents.map((document) => `---\n${stringify(document)}---\n`)],
  [
    sourceOf('codex', 'codex-config'),
    [
      'a.b = [1, { c = 2.0 }]\n[[hooks.Stop]]\nmatcher = \'a\'\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = """true"""\n',
    ],
  ],
];

const noise = fc.string({
  unit: fc.constantFrom(...'{}[]",:=\'\\/*#&!|>-. \t\r\n0aé\0\uFEFF'.split('')),
  maxLength: 4,
});

function damaged(texts: string[]) {
  return fc
    .tuple(fc.constantFrom(...texts), fc.array(fc.tuple(fc.nat(), fc.nat(12), noise), { maxLength: 3 }))
    .map(([text, cuts]) =>
      cuts.reduce(
        (rest, [at, length, put]) =>
          rest.slice(0, at % (rest.length + 1)) + put + rest.slice((at % (rest.length + 1)) + length),
        text,
      ),
    );
}

describe('readers under damaged input', () => {
  for (const [source, texts] of SAMPLES) {
    it(`${source.kind}: always gives a result, with ranges inside the text`, () => {
      const property = fc.property(damaged(texts), (saved) => {
        const { text, hooks, problems } = parseManifest(source, saved);
        for (const { range } of [...hooks, ...problems])
          assert.ok(0 <= range.start && range.start <= range.end && range.end <= text.length);
        assert.equal(new Set(hooks.map(({ id }) => id)).size, hooks.length);
      });
      fc.assert(property, RUNS);
    });
  }

  it('JSON is accepted exactly when JSON.parse accepts it, and has the same value', () => {
    const property = fc.property(damaged(json), (text) => {
      const { root, faults } = parseJson(text);
      if (faults.length > 0) assert.throws(() => JSON.parse(text));
      else if (root) assert.deepEqual(valueOf(root), JSON.parse(text));
    });
    fc.assert(property, RUNS);
  });

  it('takes no bracket in a TOML text or comment for nesting', () => {
    const many = '['.repeat(200);
    const text = `a = "\\"${many}" # ${many}\nb = '${many}'\nc = """\n${many}"""\nd = '''\n${many}'''`;
    assert.deepEqual(parseToml(text).faults, []);
  });

  it('refuses deep nesting and alias bombs in every format', () => {
    const deep = '['.repeat(50_000);
    const bomb = Array.from(
      { length: 30 },
      (_, level) => `k${level + 1}: &a${level + 1} [*a${level}, *a${level}]`,
    ).join('\n');
    const texts = [
      deep,
      '[}'.repeat(50_000),
      `a = ${deep}`,
      `${'a.'.repeat(5000)}a = 1`,
      `---\nhooks: ${deep}\n---`,
      `---\nhooks: &a0 [1]\n${bomb}\n---`,
    ];
    const kinds = ['settings', 'settings', 'codex-config', 'codex-config', 'frontmatter', 'frontmatter'] as const;
    texts.forEach((text, index) =>
      assert.ok(
        parseManifest(sourceOf(kinds[index] === 'codex-config' ? 'codex' : 'claude', kinds[index]!), text).dropped,
        text.slice(0, 20),
      ),
    );
  });
});

describe('matchers and conditions', () => {
  const { places } = new Scratch();
  const pattern = fc.string({
    unit: fc.constantFrom('Bash', 'Edit', 'Write', 'mcp__', 'a', '(?i)', '{2}', ...'()[]{}|*+?.\\^$/, -:'.split('')),
    maxLength: 7,
  });

  it('are called dead only when they match no call', () => {
    const property = fc.property(pattern, fc.constantFrom('claude', 'codex'), (text, host) => {
      const calls = ['Bash', 'Edit', 'Write', 'apply_patch', 'mcp__a__a'].map((tool_name) => ({
        tool_name,
        tool_input: { command: 'a a', file_path: 'a/a' },
      }));
      const faults = matcherFaults(host, 'PreToolUse', text);
      for (const { part } of faults) assert.equal(text.slice(part.start, part.end), part.text);
      const isDead = faults.some(({ cost }) => cost === 'never-runs');
      if (isDead) assert.ok(!calls.some((call) => matchPayload(host, 'PreToolUse', text, call).matches));
      for (const condition of [text, `Bash(${text})`, `Edit(${text})`]) {
        const matches = calls.some((call) => matchCondition('claude', 'PreToolUse', condition, call, places).matches);
        assert.ok(!matches || conditionFault('claude', 'PreToolUse', undefined, condition)?.cost !== 'never-runs');
      }
    });
    fc.assert(property, RUNS);
  });

  it('give up on a regex that would backtrack for years', () => {
    const call = { tool_name: `mcp__${'a'.repeat(80)}` };
    for (let index = 0; index < 500; index++)
      assert.equal(matchPayload('claude', 'PreToolUse', `(a+)+b${index}`, call).matches, undefined);
    for (const everyday of ['mcp__.*', 'Read|mcp__git__.*|mcp__.*__.*|mcp__a.*', '^(Edit|Write|mcp__(a|b).+?)$'])
      assert.equal(matchPayload('claude', 'PreToolUse', everyday, call).matches, true, everyday);
  });

  it('hold no slow regex against the next file', async () => {
    const call = { tool_name: `mcp__${'a'.repeat(80)}` };
    for (const slow of ['(a|a)*b', '(?:a?){40}a{40}b', 'a*a*a*a*a*a*a*a*b', '(a[^)]*)+b', '((a)|\\w)+b'])
      assert.equal(matchPayload('claude', 'PreToolUse', slow, call).matches, undefined, slow);
    await setImmediate();
    assert.equal(matchPayload('claude', 'PreToolUse', '^(mcp__|a)+$', call).matches, true);
  });
});
