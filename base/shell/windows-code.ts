import type { ShellCommand } from './types';

export const POWERSHELL = /^(pwsh|powershell)$/i;

/** What follows `pwsh -Command` or `cmd /c`. The plain commands of cmd.exe are also PowerShell's. */
export function windowsCode({ name = '', args }: ShellCommand): string | undefined {
  if (name !== 'cmd' && !POWERSHELL.test(name)) return undefined;
  const words = args.map(({ approximate }) => approximate);
  const flag = words.findIndex((word) => /^(-c(om\w*)?|\/\/?c|-e(c|nc\w*)?)$/i.test(word));
  if (flag < 0) return undefined;
  const rest = words.slice(flag + 1).join(' ');
  const text = /^-e/i.test(words[flag] ?? '') ? Buffer.from(rest, 'base64').toString('utf16le') : rest;
  return text.replace(/%(\w+)%/g, '${env:$1}');
}
