import assert from 'node:assert/strict';
import type { ScriptLanguage } from '../../src/authoring/script-cursor';
import { hooksByScript, scriptCompletionsAt, scriptHoverAt } from '../../src/authoring/script-help';
import { loadInventory } from '../../src/manifests/inventory';
import { Disk } from '../../src/rules/engine/disk';
import { abilitySentence } from '../../src/rules/reading/ability-sentence';
import { Scratch } from '../support/scratch';
import { group } from './debug/project';

const answer = (specific: object) =>
  `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...specific } })}'`;

describe("help in a hook's script", () => {
  const scratch = new Scratch({
    files: {
      '.claude/settings.json': {
        hooks: {
          PreToolUse: [group('Edit', 'sh "$CLAUDE_PROJECT_DIR/guard.sh"')],
          Stop: [group(undefined, 'python3 "$CLAUDE_PROJECT_DIR/stop.py"')],
        },
      },
      'guard.sh': '. "$CLAUDE_PROJECT_DIR/lib.sh"\n',
      'lib.sh': 'true\n',
      'stop.py': 'pass\n',
    },
  });
  const byScript = hooksByScript(loadInventory(scratch.places));
  const at = (language: ScriptLanguage, marked: string, file = 'guard.sh') =>
    [
      { text: marked.replace('▮', ''), language, hooks: byScript.get(scratch.path(file))! },
      marked.indexOf('▮'),
    ] as const;

  it('knows the scripts that hooks start and load', () => {
    assert.deepEqual(
      [...byScript.keys()],
      ['guard.sh', 'lib.sh', 'stop.py'].map((name) => scratch.path(name)),
    );
  });

  const [PY, JS] = ['data = json.load(sys.stdin)\n', "const input: Hook = JSON.parse(readFileSync(0, 'utf8'));\n"];
  const [PAYLOAD, INPUT, ANSWER] = [
    /^tool_name tool_input .*cwd/,
    /^file_path old_string new_string replace_all$/,
    /^hookSpecificOutput .*systemMessage/,
  ];
  const SPECIFIC = /^hookEventName permissionDecision .*additionalContext$/;
  const cases: [ScriptLanguage, string, RegExp][] = [
    ['shell', `x=$(jq -r '.▮`, PAYLOAD],
    ['shell', `x=$(echo "$in" | jq -r '.tool_input.fi▮ // empty')`, INPUT],
    ['shell', `jq -r '.cwd // .tool_input.▮`, INPUT],
    ['shell', `echo "{\\"▮`, ANSWER],
    ['shell', `cat <<EOF\n{\n  "hookSpecificOutput": {\n    "hookEventName": "\${EVENT}",\n    "▮`, SPECIFIC],
    ['shell', `jq -n '{hookSpecificOutput: {permissionDecision: "▮`, /^allow deny ask defer$/],
    ['shell', 'cat notes.▮', /^$/],
    ['shell', 'check() {\n  ▮', /^$/],
    ['python', `${PY}data.get("▮`, PAYLOAD],
    ['python', `${PY}data.get('tool_input', {}).get('▮')`, INPUT],
    ['python', `${PY}args = data.get("tool_input") or {}\nargs["▮`, INPUT],
    ['python', 'def check(event):\n  if event["tool_name"]: event["▮', PAYLOAD],
    ['python', 'print(json.dumps({"▮', ANSWER],
    ['python', 'output = {"hookSpecificOutput": {"hookEventName": "▮', /^PreToolUse$/],
    ['python', `${PY}data.▮`, /^$/],
    ['python', 'config = json.load(open("c.json"))\nconfig["▮', /^$/],
    ['python', 'colours = {"▮', /^$/],
    ['javascript', `${JS}input.▮`, PAYLOAD],
    ['javascript', `${JS}input?.tool_input?.▮`, INPUT],
    ['javascript', 'const { tool_input } = await read();\ntool_input.▮', INPUT],
    ['javascript', 'console.log(JSON.stringify({ hookSpecificOutput: { ▮', SPECIFIC],
    ['javascript', `${JS}process.▮`, /^$/],
  ];
  for (const [language, marked, expected] of cases) {
    it(`completes ${JSON.stringify(marked.split('\n').at(-1))} in ${language}`, () => {
      assert.match(
        scriptCompletionsAt(...at(language, marked))
          .map(({ label }) => label)
          .join(' '),
        expected,
      );
    });
  }

  it("explains a field of the script's own event, and no ordinary word", () => {
    const hover = (marked: string, file?: string) => scriptHoverAt(...at('python', PY + marked, file))?.markdown;
    assert.match(
      hover('data["stop_ho▮ok_active"]', 'stop.py')!,
      /boolean[^]*never stop[^]*Payload of Stop in Claude Code/,
    );
    assert.match(hover('data["c▮wd"]')!, /current folder/);
    assert.deepEqual([hover('data["stop_ho▮ok_active"]'), hover('run(c▮wd=here)')], [undefined, undefined]);
  });

  it('answers at every place of a text, however it is cut', () => {
    const text = cases.map(([, marked]) => marked.replace('▮', '')).join('\n');
    for (let offset = 0; offset < text.length; offset += 7) {
      for (const { range } of scriptCompletionsAt({ ...at(cases[offset % cases.length]![0], '')[0], text }, offset))
        assert.ok(range.start <= offset && offset <= range.end);
    }
  });

  it('says what a hook can do, and nothing where that is unknown', () => {
    const commands = {
      'grep -q push && exit 2; exit 0': 'Can block.',
      [answer({ permissionDecision: 'ask', additionalContext: 'x' })]: 'Can ask and add context.',
      [answer({ permissionDecision: 'allow', updatedInput: { command: 'ls' } })]: 'Can approve and rewrite.',
      'cat >> log.txt': 'Only observes: its answer changes nothing.',
      'some-program': undefined,
    };
    const hooks = { PreToolUse: Object.keys(commands).map((command) => group('Bash', command)) };
    const { places } = new Scratch({ files: { '.claude/settings.json': { hooks } } });
    const said = loadInventory(places).hooks.map((hook) => abilitySentence(hook, places, new Disk()));
    assert.deepEqual(said, Object.values(commands));
  });
});
