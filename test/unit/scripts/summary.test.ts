import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parseManifest } from '../../../src/manifests/parse';
import { standardSource } from '../../../src/manifests/sources/standard';
import { checkManifests } from '../../../src/rules/check';
import { Disk } from '../../../src/rules/engine/disk';
import { hookAbilities } from '../../../src/rules/reading/behaviour';
import { jsonFixture } from '../../support/fixtures';
import { Scratch } from '../../support/scratch';
import { oneHook } from '../rules/marked';

const RUNNERS: Record<string, string> = { sh: 'bash', py: 'python3', js: 'node' };
const STARTS: Record<string, string> = {
  sh: 'input=$(cat)\n',
  py: 'import json, os, re, subprocess, sys\ndata = json.load(sys.stdin)\n',
  js: 'const data = JSON.parse(require("fs").readFileSync(0));\n',
};

describe("a script's summary", () => {
  const scratch = new Scratch({ files: { 'hook.sh': '', 'hook.py': '', 'hook.js': '' } });
  const manifestOf = (handler: string | object, event = 'PreToolUse') =>
    parseManifest(standardSource(scratch.places, 'claude', 'project'), JSON.stringify(oneHook(handler, event, 'Bash')));
  const findingsIn = (language: string, text: string) =>
    checkManifests([manifestOf(`${RUNNERS[language]} "$CLAUDE_PROJECT_DIR/hook.${language}"`)], {
      places: scratch.places,
      env: scratch.env,
      disk: new Disk(new Map([[scratch.path(`hook.${language}`), text]])),
    });

  it('says what a hook can do', () => {
    const answer = (fields: string) => `jq '{hookSpecificOutput: {hookEventName: "PreToolUse", ${fields}}}'`;
    const cases: [string | object, string[], string?][] = [
      ['grep -q rm && { echo No >&2; exit 2; }; exit 0', ['block']],
      [answer('permissionDecision: (if .tool_input.command == "ls" then "allow" else "ask" end)'), ['ask', 'approve']],
      [answer('updatedInput: (.tool_input + {timeout: 1})'), ['rewrite']],
      ['echo Read the plan.', ['context'], 'SessionStart'],
      ['jq -r .tool_name >>tools.log', ['observe']],
      [{ command: 'echo No >&2; exit 2', async: true }, ['observe']],
      ['some-program', ['unknown']],
      [{ type: 'http', url: 'http://127.0.0.1' }, ['unknown']],
    ];
    for (const [handler, expected, event] of cases) {
      assert.deepEqual(hookAbilities(manifestOf(handler, event).hooks[0]!, scratch.places, new Disk()), expected);
    }
  });

  it('is the same with a byte order mark and CRLF', () => {
    const text = 'import json, sys\nif json.load(sys.stdin).get("toolName"):\n    pass\n';
    const found = (script: string) => findingsIn('py', script).map(({ rule, start }) => [rule, start]);
    assert.deepEqual(found(`\uFEFF${text.replaceAll('\n', '\r\n')}`), [
      ['absent-payload-field', { line: 2, column: 29 }],
    ]);
  });

  it('takes no gap in a parser for a syntax error', () => {
    assert.deepEqual(
      findingsIn('py', 'def f[T = int](x: T, /) -> T:\n    return f"{x!r:{"a"}}"\n@a[0].b\ndef g(): ...\n'),
      [],
    );
    assert.deepEqual(findingsIn('js', '@sealed class A {}\n'), []);
  });

  it('ends on scripts that recurse, double a text or nest deeply', () => {
    const scripts: [string, string][] = [
      ['sh', `f() { f; f; }\nf`],
      ['sh', `a=$(date)x\n${'a=$a$a\n'.repeat(80)}echo "$a" >log`],
      ['py', `a = {}\na["a"] = a\nimport json\njson.dumps(a)\ndef f(): f(); f()\nf()`],
      ['js', `${'['.repeat(20_000)}${']'.repeat(20_000)}`],
      ['sh', `${'for i in {1..99}; do '.repeat(8)}:${'; done'.repeat(8)}`],
      ['sh', `a=xx\n${'a=${a//x/$a}\n'.repeat(40)}`],
      ['sh', `jq -n 'def f: f, f, f, f, f, f, f, f; f' >log`],
      ['py', 'class A:\n    @property\n    def b(self): return self.b\nA().b'],
      ['js', `${'for (let i = 0; i < 99; i++) '.repeat(8)};`],
      ['js', 'const f = () => setTimeout(f, 0);\nf();'],
    ];
    for (const [language, text] of scripts) {
      assert.deepEqual(
        findingsIn(language, text).filter(({ rule }) => rule !== 'script-too-long'),
        [],
      );
    }
  });

  it('refuses a script of more than 1 MB unread, and says so', () => {
    const large = new Scratch({ files: { 'hook.py': `if x\n${'pass\n'.repeat(220_000)}` } });
    const settings = JSON.stringify(oneHook('python3 "$CLAUDE_PROJECT_DIR/hook.py"'));
    const manifest = parseManifest(standardSource(large.places, 'claude', 'project'), settings);
    const found = checkManifests([manifest], { places: large.places, env: large.env }).filter(
      ({ rule }) => rule !== 'missing-program',
    );
    assert.deepEqual(
      found.map(({ message }) => message),
      ['Hookwright did not check hook.py: it has more than 1 MB.'],
    );
  });

  it('survives scripts that are cut and spliced, and marks within them', () => {
    const scripts = jsonFixture('scripts.json').flatMap(({ files }: any) =>
      Object.entries<string>(files).flatMap(
        ([name, text]) =>
          /(sh|py|js)$/
            .exec(name)
            ?.slice(1)
            .map((language) => [language, text]) ?? [],
      ),
    ) as [string, string][];
    const folder = join(__dirname, '../../fixtures/idioms');
    for (const name of readdirSync(folder)) {
      const idioms = readFileSync(join(folder, name), 'utf8').replace(/«([^⇒]*)⇒[^»]*»/g, '$1');
      for (const [, kind, text] of idioms.matchAll(/^=== \S+ (sh|py|[cm]?[jt]s)\b.*\n((?:(?!=== |--- ).*\n)+)/gm)) {
        const language = kind!.endsWith('s') ? 'js' : kind!;
        scripts.push([language, STARTS[language] + text!]);
      }
    }
    const pieces = fc.constantFrom(
      ...'" \' ` ( ) [ ] { } $( ${ \\ \\( | // , . : ; = * <<E # é 😀 \0 % if f"'.split(' '),
      '\n',
      '\n  ',
      '',
    );
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), pieces), { minLength: 1, maxLength: 3 });
    const property = fc.property(fc.constantFrom(...scripts), edits, ([language, script], changes) => {
      const text = changes.reduce(
        (rest, [at, cut, piece]) => rest.slice(0, at % script.length) + piece + rest.slice((at % script.length) + cut),
        script,
      );
      for (const { file, range } of findingsIn(language, text)) {
        if (!file.endsWith('.json'))
          assert.ok(range.start >= 0 && range.start <= range.end && range.end <= text.length);
      }
    });
    fc.assert(property, { seed: 16, numRuns: 1500 });
  });
});
