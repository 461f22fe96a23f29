#!/usr/bin/env node
// PostToolUse hook: formats the file that was just edited, with the first of its formatters that is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';

// The file's path is added as the last argument. Other kinds of file go to the project's own Prettier.
const FORMATTERS = {
  '.py': [['ruff', 'format', '--force-exclude'], ['black']],
  '.go': [['gofmt', '-w']],
  '.rs': [['rustfmt', '--edition', '2021']],
};

function nearestPrettier(folder) {
  const entries = ['bin/prettier.cjs', 'bin-prettier.js'].map((entry) => join(folder, 'node_modules/prettier', entry));
  const entry = entries.find((candidate) => existsSync(candidate));
  if (entry) return [[process.execPath, entry, '--write', '--ignore-unknown']];
  return dirname(folder) === folder ? [] : nearestPrettier(dirname(folder));
}

const { cwd = '.', tool_input: input } = JSON.parse(readFileSync(0, 'utf8'));
const file = resolve(cwd, input.file_path);

for (const [program, ...args] of FORMATTERS[extname(file)] ?? nearestPrettier(dirname(file))) {
  // Ignore files such as .prettierignore are read from the folder that the formatter starts in.
  const run = spawnSync(program, [...args, file], { cwd: process.env.CLAUDE_PROJECT_DIR, encoding: 'utf8' });
  if (run.error?.code === 'ENOENT') continue;
  if (run.status !== 0) {
    const additionalContext = `${file} could not be formatted:\n${run.error?.message ?? run.stderr.slice(0, 2000)}`;
    console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext } }));
  }
  break;
}
