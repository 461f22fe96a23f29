import { excerpt } from './stdout';
import type { Answer } from './verdict';

/** dash, bash, zsh and env word it differently. */
const NOT_FOUND = [
  /command not found: (\S+)$/,
  /: ([^:]+): (?:command )?not found$/,
  /env: [‘'"]?([^:’'"]+)[’'"]?: No such file or directory$/,
  /: ([^:]+): (?:No such file or directory|cannot execute: required file not found)$/,
];

const UNOPENED_SCRIPT = /can't open file|cannot open .*: No such file|Can't open |Cannot find module/;
const LONGEST_LINE = 1000;

function missingProgram(program: string): string {
  if (/[\\/]/.test(program)) {
    return `${program} was not found, or its #! line names an interpreter that does not exist, as it does with CRLF line endings. A relative path starts at the session's current folder.`;
  }
  return `${program} is not on the hook's PATH, so the command never started. Hooks do not read your shell profile: a program from a version manager (nvm, fnm, asdf, mise, pyenv) is found when the agent is started in a terminal, and missing when it is launched from the desktop. Use an absolute path to ${program}, or set PATH where the agent starts.`;
}

/** Why a command failed before its own code ran, as far as its exit code and stderr tell. Pure. */
export function launchFault({ exitCode, stderr, startError }: Answer, refuses = false): string | undefined {
  const unspawned = /^spawn (.+) (ENOENT|EACCES)$/.exec(startError ?? '');
  if (unspawned?.[1]) {
    if (unspawned[2] === 'EACCES') return `${unspawned[1]} is not executable. Run chmod +x on it.`;
    const hint = /\s|\$|^~/.test(unspawned[1]) ? ' With "args", no shell splits or expands "command".' : '';
    return `${missingProgram(unspawned[1])}${hint}`;
  }
  const lines = stderr.split('\n', 50).map((line) => line.trim().slice(0, LONGEST_LINE));
  if (exitCode === 127) {
    const program = lines.flatMap((line) => NOT_FOUND.flatMap((pattern) => pattern.exec(line)?.[1] ?? []))[0];
    if (program?.includes('\r') || program?.includes('\\r')) {
      return 'The script has CRLF line endings, so its #! line names a program that does not exist. Convert it to LF.';
    }
    return program ? `Exit 127: ${missingProgram(program)}` : "Exit 127: a program is not on the hook's PATH.";
  }
  if (exitCode === 126) return 'Exit 126: the script is not executable. Run chmod +x on it, or name its interpreter.';
  const complaint = exitCode ? lines.find((line) => UNOPENED_SCRIPT.test(line)) : undefined;
  if (!complaint) return undefined;
  const accident =
    exitCode === 2 && refuses ? ' The interpreter exits 2 for that, which the host takes for a refusal.' : '';
  return `A file could not be opened: ${excerpt(complaint)}.${accident}`;
}
