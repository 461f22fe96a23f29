import assert from 'node:assert/strict';
import { Scratch } from '../../support/scratch';
import { checkMarked, findingsIn, oneHook } from './marked';

const PYTHON = 'import json, sys\ndata = json.load(sys.stdin)\n';
const DENIAL = `'{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}'`;
const STARTS = { sh: '#!/bin/bash\n', py: '#!/usr/bin/python3\n', js: '#!/usr/bin/env node\n' };

type Script = [language: keyof typeof STARTS, body: string, event?: string];

/** By rule: scripts that it must report, and look-alikes that it must not. */
const CASES: Record<string, { faulty: Script[]; harmless: Script[] }> = {
  'input-read-twice': {
    faulty: [
      ['sh', 'tool=$(jq -r .tool_name 2>/dev/null || true)\n[ -n "$tool" ] || exit 0\ncwd=$(jq -r .cwd)'],
      ['sh', "python3 - <<'EOF'\nimport json, sys\njson.load(sys.stdin)\nEOF"],
    ],
    harmless: [
      ['sh', 'command -v jq || { cat >/dev/null; exit 0; }\ncwd=$(jq -r .cwd)'],
      ['sh', 'if [ -t 0 ]; then :; else cat; exit; fi\ncat'],
      ['sh', 'input=$(cat)\nget() { jq -r "$1"; }\necho "$input" | get .cwd\nget .cwd <<<"$input"\ncat <<EOF\nx\nEOF'],
      ['sh', "python3 hook.py <<EOF\nsys.stdin.read()\nEOF\npython3 - <<'EOF'\nprint(1)\nEOF"],
    ],
  },
  'absent-payload-field': {
    faulty: [
      ['sh', 'input=$(cat)\necho "$input" | jq -r .file_path'],
      ['sh', 'input=$(cat)\njq -r .command <<<"$input"'],
      ['py', `${PYTHON}data.get("command")`],
      ['js', 'const event = JSON.parse(fs.readFileSync(0));\nevent.toolName;'],
    ],
    harmless: [
      ['sh', 'config=$(cat config.json)\necho "$config" | jq -r .command'],
      ['sh', 'input=$(cat)\njq .tool_input.file_path <<<"$input"\njq .file_path <<<"$input"'],
      ['py', `${PYTHON}data.get("tool_input", {}).get("command") or data.get("command")`],
    ],
  },
  'payload-variable': {
    faulty: [
      ['sh', 'FILE="$1"\nruff check "$FILE"'],
      ['py', 'import sys\ncommand = sys.argv[1]'],
    ],
    harmless: [
      ['sh', 'play() { local file="$1"; afplay "$file"; }\nplay a.aiff'],
      ['sh', 'FILE="${1:-$(jq -r .cwd)}"'],
      ['js', 'const mode = process.argv[2];'],
    ],
  },
  'unset-variable': {
    faulty: [['sh', 'python3 "$CLAUDE_PLUGIN_ROOT/check.py"']],
    harmless: [
      ['sh', 'python3 "$CLAUDE_PROJECT_DIR/check.py" "${CLAUDE_PLUGIN_ROOT:-.}/rules"'],
      ['sh', '[ -n "$CLAUDE_PLUGIN_ROOT" ] && python3 "$CLAUDE_PLUGIN_ROOT/check.py"'],
    ],
  },
  'lost-exit-code': {
    faulty: [
      ['sh', 'jq -r .cwd | while read -r line; do echo no >&2; exit 2; done\nexit 0'],
      ['sh', 'grep -q rm && (echo no >&2; exit 2) || true'],
    ],
    harmless: [
      ['sh', 'set -euo pipefail\n(echo no >&2; exit 2)\nexit 0'],
      ['sh', '(test -f x || exit 2) || { echo no >&2; exit 2; }\nexit 0'],
    ],
  },
  'reason-on-stdout': {
    faulty: [
      ['sh', 'if grep -q force; then\n  echo "No force"\n  exit 2\nfi'],
      ['py', `${PYTHON}print("No rm")\nsys.exit(2)`],
    ],
    harmless: [
      ['sh', 'exec 1>&2\necho "No force"\nexit 2'],
      ['sh', 'echo "usage: hook"\nexit 2'],
      ['py', `${PYTHON}print("No rm", file=sys.stderr)\nsys.exit(2)`],
    ],
  },
  'exit-1-does-not-block': {
    faulty: [
      ['py', `${PYTHON}if "rm" in data["tool_input"]["command"]:\n    print("Use trash")\n    sys.exit(1)`],
      ['js', "if (/sudo/.test(command)) throw new Error('Blocked: sudo');"],
      ['sh', 'npm test || { echo "Fix the tests before you stop" >&2; exit 1; }', 'Stop'],
    ],
    harmless: [
      ['sh', 'if ! hash jq; then\n  echo "get jq" >&2\n  exit 1\nfi'],
      ['sh', 'echo "Dangerous commands are blocked."\nmkdir -p logs || exit 1', 'UserPromptSubmit'],
      [
        'py',
        `${PYTHON}if "grep" in data["tool_input"]["command"]:\n    print("Tip: rg", file=sys.stderr)\n    sys.exit(1)`,
      ],
      ['js', "try { throw new Error('Blocked'); } catch (error) { deny(error); }"],
    ],
  },
  'invalid-answer': {
    faulty: [
      ['sh', `echo "Checking"\nif grep -q sudo; then echo ${DENIAL}; fi`],
      ['sh', `echo ${DENIAL.replace('deny', 'block')}`],
      ['sh', `echo '{"decision": "allow"}'`],
      ['js', 'console.log(JSON.stringify({ continue: false }));'],
    ],
    harmless: [
      ['sh', `echo "Checking" >&2\necho ${DENIAL}`],
      ['sh', `if grep -q ls; then echo "Fine"; exit; fi\necho ${DENIAL}`],
      ['sh', `echo '{"decision": "deny"}' >>audit.jsonl`],
      ['py', 'decision = "deny"'],
      ['js', 'console.log(JSON.stringify({ continue: false }));', 'Stop'],
    ],
  },
};

describe('the rules on scripts', () => {
  for (const [rule, { faulty, harmless }] of Object.entries(CASES)) {
    for (const script of [...faulty, ...harmless]) {
      const [language, body, event = 'PreToolUse'] = script;
      const isFaulty = faulty.includes(script);
      it(`${rule} ${isFaulty ? 'reports' : 'leaves'} ${JSON.stringify(body.replace(PYTHON, ''))}`, () => {
        const file = `hook.${language}`;
        const scratch = new Scratch({ files: { [file]: `${STARTS[language]}${body}\n` } });
        const settings = JSON.stringify(oneHook(`"$CLAUDE_PROJECT_DIR/${file}"`, event));
        const found = findingsIn(scratch, '.claude/settings.json', settings).filter((finding) => finding.rule === rule);
        assert.deepEqual(
          found.map((finding) => finding.file),
          isFaulty ? [scratch.path(file)] : [],
        );
      });
    }
  }

  it("reports another language's interpreter, and leaves a script that starts itself again", () => {
    const [rule, path] = ['wrong-interpreter', '"$CLAUDE_PROJECT_DIR/hook.py"'];
    checkMarked(rule, oneHook(`sh «${path}»`), { files: { 'hook.py': PYTHON }, message: /Run it with python3/ });
    checkMarked(rule, oneHook(`python3 ${path}`), { files: { 'hook.py': PYTHON } });
    checkMarked(rule, oneHook(`sh ${path}`), { files: { 'hook.py': '#!/bin/sh\n"exec" "python3" "$0"\n' } });
  });
});
