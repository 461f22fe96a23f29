#!/usr/bin/env node
// PreToolUse hook: refuses edits to the files below. It sees the edit tools, not shell commands.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

// Each pattern is tried on the whole path, written with forward slashes.
const PROTECTED = [
  /\/\.env(?!\.(example|sample|template)$)(\.[^/]*)?$/i,
  /\/\.git\//i,
  /\/(package-lock\.json|pnpm-lock\.yaml|yarn\.lock|uv\.lock|poetry\.lock|Cargo\.lock)$/i,
  /\.(pem|key)$/i,
];

/** Where a path leads once links are followed, also when its last parts don't exist yet. */
function realPath(path) {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

const isProtected = (path) => PROTECTED.some((pattern) => pattern.test(path.replaceAll('\\', '/')));

const { cwd = '.', tool_input: input = {} } = JSON.parse(readFileSync(0, 'utf8'));
const named = input.file_path ?? input.notebook_path;
const file = named && resolve(cwd, named);

if (file && (isProtected(file) || isProtected(realPath(file)))) {
  const hookSpecificOutput = {
    hookEventName: 'PreToolUse',
    permissionDecision: 'deny',
    permissionDecisionReason: `${named} is protected. Ask the user to change it.`,
  };
  console.log(JSON.stringify({ hookSpecificOutput }));
}
