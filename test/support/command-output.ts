import { payload } from './fixtures';
import type { Scratch } from './scratch';

/** The files of fixtures/command-output, each with the command that printed it. Only their paths were changed. */
export const COMMAND_OUTPUTS = {
  'git-commit': 'git commit -m "Add the shop"',
  'git-fetch': 'git fetch',
  'git-pull': 'git pull',
  pytest: 'python -m pytest',
  'pytest-verbose': 'python -m pytest -v',
  'npm-test-mocha': 'npm test',
  'npm-test-node': 'npm test',
  'cargo-test': 'cargo test --offline',
};

export function finishedCommand(scratch: Scratch, command: string, stdout: string) {
  return payload(scratch, 'claude/PostToolUse.Bash', {
    tool_input: { command },
    tool_response: { stdout, stderr: '', interrupted: false, isImage: false },
  });
}
