// The pieces of a new hook script, in each language.
import type { Language } from './launch';

interface Dialect {
  shebang: string;
  comment: string;
  /** Reads the payload. */
  opening: string;
  blockByExit: string;
  blockPermission: string;
  addContext(event: string): string;
  /** `block` or the function that adds context, printing some fixed fields and its text in another. */
  flatAnswer(action: 'block' | 'context', fixed: Readonly<Record<string, string>>, textIn: string): string;
  /** Ends the run when an earlier Stop hook has already sent the agent back. */
  stopOnce: string;
  /** Calls a function above when a payload field has some text in it. */
  example(field: readonly string[], action: 'block' | 'context' | 'log'): string;
  /** What separates top-level pieces. */
  gap: string;
}

const REASON = 'Say why, and what to do instead.';
const CONTEXT = 'Something that the agent should know.';

/** An object that jq, JavaScript and Python read alike. */
const objectOf = (fixed: Readonly<Record<string, string>>, textIn: string, text: string): string =>
  `{${[...Object.entries(fixed).map(([key, value]) => `"${key}": "${value}"`), `"${textIn}": ${text}`].join(', ')}}`;

const shell: Dialect = {
  shebang: '#!/bin/sh',
  comment: '#',
  gap: '\n\n',
  opening: `set -eu

payload=$(cat)

json() {
  command -v jq >/dev/null || { echo "$0 needs jq. Install it." >&2; exit 1; }
  jq "$@"
}

field() {
  printf '%s' "$payload" | json -r "$1 // empty"
}`,
  blockByExit: `block() {
  printf '%s\\n' "$1" >&2
  exit 2
}`,
  blockPermission: `block() {
  json -n --arg text "$1" \\
    '{hookSpecificOutput: {hookEventName: "PermissionRequest", decision: {behavior: "deny", message: $text}}}'
  exit 0
}`,
  addContext: (event) => `add_context() {
  json -n --arg text "$1" '{hookSpecificOutput: {hookEventName: "${event}", additionalContext: $text}}'
}`,
  flatAnswer: (action, fixed, textIn) => `${action === 'block' ? 'block' : 'add_context'}() {
  json -n --arg text "$1" '${objectOf(fixed, textIn, '$text')}'
  exit 0
}`,
  stopOnce: `case $payload in *'"stop_hook_active":true'* | *'"stop_hook_active": true'*) exit 0 ;; esac`,
  example(field, action) {
    const call = { block: `block '${REASON}'`, context: `add_context '${CONTEXT}'`, log: `date >>"$0.log"` };
    return `value=$(field '.${field.join('.')}')\ncase $value in *something*) ${call[action]} ;; esac`;
  },
};

const node: Dialect = {
  shebang: '#!/usr/bin/env node',
  comment: '//',
  gap: '\n\n',
  opening: `import * as fs from 'node:fs';

const payload = JSON.parse(fs.readFileSync(0, 'utf8'));`,
  blockByExit: `function block(reason) {
  console.error(reason);
  process.exitCode = 2;
}`,
  blockPermission: `function block(message) {
  const decision = { behavior: 'deny', message };
  console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: 'PermissionRequest', decision } }));
}`,
  addContext: (event) => `function addContext(additionalContext) {
  console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: '${event}', additionalContext } }));
}`,
  flatAnswer: (action, fixed, textIn) => `function ${action === 'block' ? 'block' : 'addContext'}(text) {
  console.log(JSON.stringify(${objectOf(fixed, textIn, 'text')}));
}`,
  stopOnce: 'if (payload.stop_hook_active) process.exit(0);',
  example(field, action) {
    const log = 'fs.appendFileSync(`${process.argv[1]}.log`, `${new Date().toISOString()}\\n`)';
    const call = { block: `block('${REASON}')`, context: `addContext('${CONTEXT}')`, log };
    return `if (String(payload.${field.join('?.')}).includes('something')) ${call[action]};`;
  },
};

const python: Dialect = {
  shebang: '#!/usr/bin/env python3',
  comment: '#',
  gap: '\n\n\n',
  opening: `import json
import sys

payload = json.load(sys.stdin.buffer)`,
  blockByExit: `def block(reason: str) -> None:
    print(reason, file=sys.stderr)
    sys.exit(2)`,
  blockPermission: `def block(message: str) -> None:
    decision = {"behavior": "deny", "message": message}
    print(json.dumps({"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": decision}}))`,
  addContext: (event) => `def add_context(text: str) -> None:
    print(json.dumps({"hookSpecificOutput": {"hookEventName": "${event}", "additionalContext": text}}))`,
  flatAnswer: (action, fixed, textIn) => `def ${action === 'block' ? 'block' : 'add_context'}(text: str) -> None:
    print(json.dumps(${objectOf(fixed, textIn, 'text')}))`,
  stopOnce: 'if payload.get("stop_hook_active"):\n    sys.exit(0)',
  example(field, action) {
    const log = 'with open(f"{__file__}.log", "a") as log:\n        print(payload["cwd"], file=log)';
    const call = { block: `block("${REASON}")`, context: `add_context("${CONTEXT}")`, log };
    const value = field.map((name, index) => (index < field.length - 1 ? `.get("${name}", {})` : `.get("${name}")`));
    return `if "something" in str(payload${value.join('')}):\n    ${call[action]}`;
  },
};

export const DIALECTS: Record<Language, Dialect> = { shell, node, python };
