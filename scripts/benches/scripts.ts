// Parsing, following and judging one long script in each language, after an edit to it.
import assert from 'node:assert/strict';
import { parseManifest } from '../../src/manifests/parse';
import { standardSource } from '../../src/manifests/sources/standard';
import { checkManifests } from '../../src/rules/check';
import { Disk } from '../../src/rules/engine/disk';
import { Scratch } from '../../test/support/scratch';
import { interleavedMedians, ratio, type Bench, type Figure } from '../support/measure';

const LINES = 1000;

/** A start with one fault, then guards of ten lines each: a helper with two tests, and its call. */
const LANGUAGES = {
  shell: {
    command: 'bash "$CLAUDE_PROJECT_DIR/hook.sh"',
    start: 'input=$(cat)\nline=$(jq -r .tool_input.command <<<"$input")\nname=$(jq -r .toolName <<<"$input")\n',
    guard: (n: number) =>
      `# Rule ${n}.\nrule_${n}() {\n  local reason="Rule ${n} forbids this"\n  if [[ $1 == *word${n}* ]] && ! grep -q safe <<<"$1"; then\n    echo "$reason: $1" >&2\n    exit 2\n  fi\n}\nrule_${n} "$line"\n\n`,
  },
  Python: {
    command: 'python3 "$CLAUDE_PROJECT_DIR/hook.py"',
    start:
      'import json, re, sys\ndata = json.load(sys.stdin)\nline = data["tool_input"]["command"]\nname = data.get("toolName")\n',
    guard: (n: number) =>
      `# Rule ${n}.\ndef rule_${n}(text):\n    reason = "Rule ${n} forbids this"\n    if "word${n}" in text and not re.search("safe", text):\n        print(f"{reason}: {text}", file=sys.stderr)\n        sys.exit(2)\n\n\nrule_${n}(line)\n\n`,
  },
  JavaScript: {
    command: 'node "$CLAUDE_PROJECT_DIR/hook.js"',
    start:
      "const data = JSON.parse(require('fs').readFileSync(0));\nconst line = data.tool_input.command;\nconst name = data.toolName;\n",
    guard: (n: number) =>
      `// Rule ${n}.\nfunction rule${n}(text) {\n  const reason = 'Rule ${n} forbids this';\n  if (text.includes('word${n}') && !/safe/.test(text)) {\n    console.error(\`\${reason}: \${text}\`);\n    process.exit(2);\n  }\n}\nrule${n}(line);\n\n`,
  },
};

function judging({ command, start, guard }: (typeof LANGUAGES)['shell'], lines: number): (round: number) => void {
  const name = /hook\.\w+/.exec(command)![0];
  const scratch = new Scratch({ files: { [name]: '' } });
  const { places, env } = scratch;
  const settings = { hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command }] }] } };
  const manifest = parseManifest(standardSource(places, 'claude', 'project'), JSON.stringify(settings));
  const text = start + Array.from({ length: lines / 10 }, (_, index) => guard(index)).join('');
  return (round) => {
    const disk = new Disk(new Map([[scratch.path(name), text + '\n'.repeat(round)]]));
    const found = checkManifests([manifest], { places, env, disk }).filter(({ file }) => file.endsWith(name));
    assert.deepEqual(
      found.map(({ rule }) => rule),
      ['absent-payload-field'],
    );
  };
}

export const bench: Bench = async () => {
  const figures: Figure[] = [];
  for (const [name, language] of Object.entries(LANGUAGES)) {
    const subjects = { small: judging(language, LINES), large: judging(language, 10 * LINES) };
    const ms = await interleavedMedians(subjects, { rounds: 7, warmUps: 8 });
    figures.push(
      { name: `judging ${LINES} lines of ${name}, warm`, value: ms.small, unit: 'ms', atMost: 50 },
      ratio(`ten times the lines of ${name}`, ms.large, ms.small, 12),
    );
  }
  return figures;
};
