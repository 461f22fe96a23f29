import type { Range, SyntaxFault } from '../../../base/syntax/tree';
import type { Judge } from '../../../hosts/files/judge';

const START: Range = { start: 0, end: 0 };
const TITLES = {
  comment: 'Remove the comment',
  'trailing-comma': 'Remove the comma',
  'leading-blank': 'Remove the blank space',
};

/** A comment goes with the blanks before it, and with its line when it has that to itself. */
function withBlanks(text: string, { start, end }: Range): Range {
  while (/[ \t]/.test(text.charAt(start - 1))) start--;
  const lineEnd = start === 0 || text.charAt(start - 1) === '\n' ? /^\r?\n/.exec(text.slice(end, end + 2)) : null;
  return { start, end: end + (lineEnd?.[0].length ?? 0) };
}

function reportFault(judge: Judge, { kind, range, message }: SyntaxFault): void {
  const common = { effect: 'file-dropped', range, cause: `${message}.` } as const;
  if (kind === 'too-deep') {
    judge.report({
      ...common,
      kind: 'unreadable-file',
      consequence: 'Hookwright does not read such a file.',
      remedy: 'Flatten it.',
    });
  } else if (kind === 'malformed') {
    const { format } = judge.layout;
    const remedy =
      format === 'yaml'
        ? "Correct the YAML; a value that starts with * or holds quotes or a colon needs 'single quotes' around it."
        : `Correct the ${format.toUpperCase()}.`;
    judge.report({ ...common, kind: 'invalid-syntax', remedy });
  } else {
    const edits = [{ range: kind === 'comment' ? withBlanks(judge.text, range) : range, text: '' }];
    judge.report({
      ...common,
      kind: 'invalid-syntax',
      remedy: 'Remove it.',
      correction: { title: TITLES[kind], safe: true, edits },
    });
  }
}

/** Whether the host can parse the file at all. */
export function judgeSyntax(judge: Judge, faults: readonly SyntaxFault[], hasByteOrderMark: boolean): void {
  const { text, root } = judge;
  const { format, tolerates = [], skeleton } = judge.layout;
  for (const fault of faults) if (!tolerates.some((kind) => kind === fault.kind)) reportFault(judge, fault);
  if (format !== 'json') return;
  if (hasByteOrderMark && !tolerates.includes('byte-order-mark')) {
    judge.report({
      kind: 'byte-order-mark',
      effect: 'file-dropped',
      range: { start: 0, end: Math.min(1, text.length) },
      cause: 'The file starts with an invisible byte order mark.',
      remedy: 'Save it with the encoding "UTF-8", not "UTF-8 with BOM".',
    });
  }
  if (!root && faults.length === 0 && !tolerates.includes('empty')) {
    const empty = JSON.stringify({ ...skeleton, hooks: {} }, null, 1).replace(/\s+/g, ' ');
    const correction = {
      title: 'Write an empty hook file',
      safe: true,
      edits: [{ range: START, text: empty }],
    };
    judge.report({
      kind: 'invalid-syntax',
      effect: 'file-dropped',
      range: START,
      cause: 'An empty file is not JSON.',
      remedy: `Write ${empty}, or delete the file.`,
      correction,
    });
  }
}
