import { hosts } from '../../../hosts/hosts';
import { textAt, type Place } from '../../scripts/source';
import { effectsOf } from '../../scripts/summary';
import { onCommands, type Subject } from '../reading/subject';
import type { Fix, Rule } from '../rule';

function readingDirectly(at: Place, subject: Subject): Fix[] {
  const before = at.source.text.slice(Math.max(0, at.start - 20), at.start);
  if (/^(["'])[^"']+\1$/.test(textAt(at)) && /((?<!\.)open|readFileSync)\($/.test(before))
    return subject.offer('Read file descriptor 0', at, '0');
  // A program with no file to read takes its standard input.
  const lead = textAt(at).startsWith('/') ? /(\bcat +| < *)$/.exec(before)?.[0].replace('cat', '') : undefined;
  return lead ? subject.offer('Read standard input', { ...at, start: at.start - lead.length }, '') : [];
}

export const stdinByName: Rule = {
  id: 'stdin-by-name',
  category: 'Commands',
  severity: 'warning',
  summary: 'The payload is read by opening /dev/stdin',
  description:
    'Claude Code gives a hook a socket as its input, and Linux cannot open a socket through `/dev/stdin`. The script works when it is tried with a pipe, and fails under the host. Read file descriptor 0.',
  checkHook: onCommands(function* (subject) {
    const reads = effectsOf(subject.behaviour, 'input');
    if (hosts[subject.hook.source.host].running.streams !== 'sockets') return;
    if (reads.some(({ isByName, isFallback }) => isFallback && !isByName)) return;
    for (const { at } of reads.filter(({ isByName, isFallback }) => isByName && !isFallback)) {
      yield {
        ...subject.mark(at),
        message: `${subject.hostName} gives a hook a socket as its input, and Linux cannot open that by name, so the read fails. Read file descriptor 0, the standard input itself.`,
        fixes: readingDirectly(at, subject),
      };
    }
  }),
};
