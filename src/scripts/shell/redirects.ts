// Where a command's input comes from, and where its output goes.
import type { Redirection } from 'unbash';
import { createFile, noteFile, readFile, type Process, type Status } from '../process';
import { concat, known, stringOf, unknown } from '../values';
import { placeIn, type Shell } from './state';
import { expand, expandParts } from './words';

type Streams = Pick<Process, 'stdin' | 'stdout' | 'stderr'>;

export function redirect(redirects: readonly Redirection[], shell: Shell): void {
  const { process } = shell;
  for (const each of redirects) {
    const at = placeIn(shell, each);
    const descriptor = each.descriptor && (each.descriptor.type === 'FileDescriptor' ? each.descriptor.value : NaN);
    if (each.type === 'HereDoc') {
      const { parts, text } = each.body;
      process.stdin = { value: parts ? concat([expandParts(parts, shell)]) : known(text, placeIn(shell, each.body)) };
      continue;
    }
    const target = each.target ? expand(each.target, shell) : unknown();
    if (each.operator.startsWith('<')) {
      const isText = each.type === 'HereString' || each.target?.text.startsWith('<(');
      if (!descriptor && each.operator !== '<&')
        process.stdin = { value: isText ? target : readFile(process, target, at) };
      continue;
    }
    const name = `${each.operator === '>&' ? '&' : ''}${stringOf(target)}`;
    const copied = /^(&1|\/dev\/stdout)$/.test(name)
      ? process.stdout
      : /^(&2|\/dev\/stderr)$/.test(name)
        ? process.stderr
        : process.descriptors?.get(Number(/^&(\d+)$/.exec(name)?.[1]));
    if (!copied && !name.startsWith('/dev/')) noteFile(process, 'write', target, at);
    // A descriptor that was opened elsewhere may be a copy of either stream.
    if ((!copied && /^&[3-9]/.test(name)) || each.target?.text.startsWith('>('))
      process.path.circumstances.isOpaque = true;
    const isSaved = each.operator === '>' && (descriptor ?? 1) === 1 && !name.startsWith('/dev/');
    const stream = copied ?? (isSaved ? createFile(process, target) : []);
    if (descriptor === 2 || each.operator.startsWith('&')) process.stderr = stream;
    if ((descriptor ?? 1) === 1) process.stdout = stream;
    else if (descriptor && descriptor > 2)
      process.descriptors = new Map([...(process.descriptors ?? []), [descriptor, stream]]);
  }
}

export function redirected(redirects: readonly Redirection[], shell: Shell, run: () => Status): Status {
  if (redirects.length === 0) return run();
  const { stdin, stdout, stderr }: Streams = shell.process;
  try {
    redirect(redirects, shell);
    return run();
  } finally {
    Object.assign(shell.process, { stdin, stdout, stderr });
  }
}
