import { structuredPatch } from 'diff';
import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { singleQuoted } from '../../../base/shell/quoting';
import type { Copy } from './copy';

/** `content` is the whole file after the call. */
export type ToolCall =
  | { tool: 'Edit'; file: string; content: string; oldText: string; newText: string }
  | { tool: 'Write'; file: string; content: string }
  | { tool: 'Bash'; file: string; command: string; movedFrom?: string };

const linesOf = (text: string) => text.split(/(?<=\n)/);

/** One edit for each hunk, from the top down, with three lines of context. */
function editsOf(file: string, before: string, after: string): ToolCall[] {
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  return structuredPatch(file, file, before, after, '', '', { context: 3 }).hunks.map((hunk) => {
    const [oldEnd, newEnd] = [hunk.oldStart - 1 + hunk.oldLines, hunk.newStart - 1 + hunk.newLines];
    return {
      tool: 'Edit',
      file,
      content: [...newLines.slice(0, newEnd), ...oldLines.slice(oldEnd)].join(''),
      oldText: oldLines.slice(hunk.oldStart - 1, oldEnd).join(''),
      newText: newLines.slice(hunk.newStart - 1, newEnd).join(''),
    };
  });
}

const RAW_CHANGE = /:(\d+) (\d+) (\w+) (\w+) (?:R\d+\0([^\0]+)|[A-Z])\0([^\0]+)/g;
const isRegularFile = (mode: string) => mode.startsWith('100');

/** How an agent would get from one tree to another. It writes no binary files, links or submodules. */
export function toolCalls(copy: Copy, from: string, to: string, sources: RegExp): ToolCall[] {
  const changes = copy.git(['diff-tree', '-r', '-z', '--find-renames', from, to]).matchAll(RAW_CHANGE);
  return [...changes].flatMap(([, oldMode, newMode, oldBlob, newBlob, movedFrom, path]): ToolCall[] => {
    const file = path!;
    const [existed, exists] = [isRegularFile(oldMode!), isRegularFile(newMode!)];
    if (!exists) return existed ? [{ tool: 'Bash', file, command: `rm -- ${singleQuoted(file)}` }] : [];
    const bytes = copy.bytes(['cat-file', 'blob', newBlob!]);
    if (!isUtf8(bytes) || bytes.includes(0) || (!existed && Number(oldMode) !== 0)) return [];

    const calls: ToolCall[] = [];
    if (movedFrom) {
      const command = `mkdir -p -- ${singleQuoted(posix.dirname(file))} && git mv -- ${singleQuoted(movedFrom)} ${singleQuoted(file)}`;
      calls.push({ tool: 'Bash', file, command, movedFrom });
    }
    if (oldBlob === newBlob) return calls;
    const content = bytes.toString();
    const before = existed && sources.test(file) ? copy.bytes(['cat-file', 'blob', oldBlob!]).toString() : '';
    return calls.concat(before && content ? editsOf(file, before, content) : [{ tool: 'Write', file, content }]);
  });
}

/** The calls of an agent that gives up after half of its work on source files. None if that is all of it. */
export function firstHalf(calls: ToolCall[], sources: RegExp): ToolCall[] {
  const onSources = calls.filter(({ file }) => sources.test(file));
  if (onSources.length < 2) return [];
  return calls.slice(0, calls.indexOf(onSources[Math.ceil(onSources.length / 2) - 1]!) + 1);
}
