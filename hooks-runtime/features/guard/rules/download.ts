import { readArguments } from '../../../../base/shell/arguments';
import type { ShellCommand } from '../../../../base/shell/types';
import { POWERSHELL } from '../../../../base/shell/windows-code';
import { SHELLS } from '../../../../base/shell/wrappers';
import { INTERPRETER } from '../programs';
import { ask, deny, type GuardDecision } from '../verdict';

const DOWNLOADER = /^(curl|wget|fetch|http|https|xh|aria2c)$/;
const DECODER = /^(base64|base32|xxd|openssl)$/;

/** The commands whose output this one would run as code. */
function codeSources({ name = '', program, args, redirects, pipedFrom }: ShellCommand): ShellCommand[] {
  const isShell = SHELLS.has(name) || name === 'fish' || POWERSHELL.test(name);
  if (name === 'eval') return args.flatMap((word) => word.substitutions);
  if (!isShell && !INTERPRETER.test(name) && name !== 'source' && name !== '.')
    return name ? [] : (program?.substitutions ?? []);

  const codeOptions = isShell ? ['-c'] : ['-c', '-e', '-E', '-p', '-r', '-m', '--eval', '--print'];
  const parsed = readArguments(args, isShell ? '-o -O' : codeOptions.join(' '), true);
  const script = parsed.values(...codeOptions)[0] ?? (isShell && parsed.has('-s') ? undefined : parsed.operands[0]);
  if (script && !/^(-|\/dev\/stdin)$/.test(script.approximate)) {
    // In `sh -c "echo $(curl …)"` the download is data. Only a word that starts with it is code.
    return script.parts.find((part) => part.text.trim())?.kind === 'literal' ? [] : script.substitutions;
  }
  const upstream = new Set(pipedFrom);
  for (const command of upstream) {
    for (const earlier of [...command.pipedFrom, ...command.args.flatMap((word) => word.substitutions)])
      upstream.add(earlier);
  }
  return [...upstream, ...redirects.flatMap(({ kind, target }) => (kind === 'write' ? [] : target.substitutions))];
}

export function downloadVerdict(command: ShellCommand): GuardDecision | undefined {
  const sources = codeSources(command).map(({ name }) => name ?? '');
  const downloader = sources.find((name) => DOWNLOADER.test(name));
  if (downloader) {
    const problem = `This would run whatever ${downloader} downloads, unread.`;
    return deny('download-to-shell', problem, 'Save it to a file, read it, and then run the file.');
  }
  return sources.some((name) => DECODER.test(name))
    ? ask(
        'unreadable-command',
        'This runs encoded text, which the guard cannot read.',
        'Write the command out plainly.',
      )
    : undefined;
}
