import { readArguments } from '../../../base/shell/arguments';
import type { ShellCommand, ShellWord } from '../../../base/shell/types';
import type { Access } from './disk';
import { INTERPRETER, POWERSHELL } from './programs';

const CALL_WITH_TEXT = /\b(\w{1,30})\(\s{0,9}(["'])([^"'\n]{1,500})\2(\s{0,9},\s{0,9}["'][wa]|\)\.write)?/g;

export interface Script {
  text: string;
  powershell?: boolean;
}

/** What follows `pwsh -Command` or `cmd /c`. The plain commands of cmd.exe are also PowerShell's. */
function windowsScripts(name: string, args: ShellWord[]): Script[] {
  if (name !== 'cmd' && !POWERSHELL.test(name)) return [];
  const words = args.map(({ approximate }) => approximate);
  const flag = words.findIndex((word) => /^(-c(om\w*)?|\/\/?c|-e(c|nc\w*)?)$/i.test(word));
  const rest = words.slice(flag + 1).join(' ');
  const text = /^-e/i.test(words[flag] ?? '') ? Buffer.from(rest, 'base64').toString('utf16le') : rest;
  return flag < 0 ? [] : [{ text: text.replace(/%(\w+)%/g, '${env:$1}'), powershell: true }];
}

/** The plainest file and shell calls in a `python -c` or `node -e`: those whose first argument is a literal. */
export function inlineCode({ name = '', args, input, cwd }: ShellCommand): {
  accesses: Access[];
  scripts: Script[];
} {
  const accesses: Access[] = [];
  const scripts: Script[] = [];
  if (!INTERPRETER.test(name)) return { accesses, scripts: windowsScripts(name, args) };
  const flags = ['-c', '-e', '-p', '-r', '--eval', '--print'];
  const code = readArguments(args, flags.join(' ')).values(...flags)[0] ?? input;
  for (const [, call = '', , path = '', writes] of code?.approximate.matchAll(CALL_WITH_TEXT) ?? []) {
    if (/^(system|popen|exec|execSync)$/.test(call)) scripts.push({ text: path });
    else if (/^(rmtree|rmSync|rm_rf)$/.test(call)) accesses.push({ path, cwd, kind: 'delete', recursive: 'all' });
    else if (/^unlink(Sync)?$/.test(call)) accesses.push({ path, cwd, kind: 'delete' });
    else if (/^(write|append)File(Sync)?$/.test(call)) accesses.push({ path, cwd, kind: 'write' });
    else if (/^(open|Path|read|readFile(Sync)?|file_get_contents)$/.test(call)) {
      accesses.push({ path, cwd, kind: writes ? 'write' : 'read' });
    }
  }
  return { accesses, scripts };
}
