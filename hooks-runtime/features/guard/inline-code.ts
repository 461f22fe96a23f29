import { readArguments } from '../../../base/shell/arguments';
import type { ShellCommand } from '../../../base/shell/types';
import type { Access } from './disk';
import { INTERPRETER } from './programs';

const CALL_WITH_TEXT = /\b(\w{1,30})\(\s{0,9}(["'])([^"'\n]{1,500})\2(\s{0,9},\s{0,9}["'][wa]|\)\.write)?/g;

/** The plainest file and shell calls in a `python -c` or `node -e`: those whose first argument is a literal. */
export function inlineCode({ name = '', args, input, cwd }: ShellCommand): {
  accesses: Access[];
  scripts: string[];
} {
  const accesses: Access[] = [];
  const scripts: string[] = [];
  if (!INTERPRETER.test(name)) return { accesses, scripts };
  const flags = ['-c', '-e', '-p', '-r', '--eval', '--print'];
  const code = readArguments(args, flags.join(' ')).values(...flags)[0] ?? input;
  for (const [, call = '', , path = '', writes] of code?.approximate.matchAll(CALL_WITH_TEXT) ?? []) {
    if (/^(system|popen|exec|execSync)$/.test(call)) scripts.push(path);
    else if (/^(rmtree|rmSync|rm_rf)$/.test(call)) accesses.push({ path, cwd, kind: 'delete', recursive: 'all' });
    else if (/^unlink(Sync)?$/.test(call)) accesses.push({ path, cwd, kind: 'delete' });
    else if (/^(write|append)File(Sync)?$/.test(call)) accesses.push({ path, cwd, kind: 'write' });
    else if (/^(open|Path|read|readFile(Sync)?|file_get_contents)$/.test(call)) {
      accesses.push({ path, cwd, kind: writes ? 'write' : 'read' });
    }
  }
  return { accesses, scripts };
}
