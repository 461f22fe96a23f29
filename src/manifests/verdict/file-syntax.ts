import { formatOf } from '../manifest';
import type { Range, SyntaxFault } from '../syntax/tree';
import type { Verdict } from './verdict';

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

function reportFault(verdict: Verdict, { kind, range, message }: SyntaxFault): void {
  const common = { effect: 'file-dropped', range, cause: `${message}.` } as const;
  if (kind === 'too-deep') {
    verdict.report({
      ...common,
      kind: 'unreadable-file',
      consequence: 'Hookwright does not read such a file.',
      remedy: 'Flatten it.',
    });
  } else if (kind === 'malformed') {
    const format = formatOf(verdict.source);
    const remedy =
      format === 'yaml'
        ? "Correct the YAML; a value that starts with * or holds quotes or a colon needs 'single quotes' around it."
        : `Correct the ${format.toUpperCase()}.`;
    verdict.report({ ...common, kind: 'invalid-syntax', remedy });
  } else {
    const edits = [{ range: kind === 'comment' ? withBlanks(verdict.text, range) : range, text: '' }];
    verdict.report({
      ...common,
      kind: 'invalid-syntax',
      remedy: 'Remove it.',
      correction: { title: TITLES[kind], safe: true, edits },
    });
  }
}

/** Whether the host can parse the file at all. Settings files alone may be empty or start with a byte order mark. */
export function judgeSyntax(verdict: Verdict, faults: readonly SyntaxFault[], hasByteOrderMark: boolean): void {
  const { source, text, root } = verdict;
  for (const fault of faults) reportFault(verdict, fault);
  if (formatOf(source) !== 'json' || source.kind === 'settings') return;
  if (hasByteOrderMark && (source.host === 'codex' || source.kind === 'plugin-hooks')) {
    verdict.report({
      kind: 'byte-order-mark',
      effect: 'file-dropped',
      range: { start: 0, end: Math.min(1, text.length) },
      cause: 'The file starts with an invisible byte order mark.',
      remedy: 'Save it with the encoding "UTF-8", not "UTF-8 with BOM".',
    });
  }
  if (!root && faults.length === 0) {
    const correction = {
      title: 'Write an empty hook file',
      safe: true,
      edits: [{ range: START, text: '{ "hooks": {} }' }],
    };
    verdict.report({
      kind: 'invalid-syntax',
      effect: 'file-dropped',
      range: START,
      cause: 'An empty file is not JSON.',
      remedy: 'Write { "hooks": {} }, or delete the file.',
      correction,
    });
  }
}
