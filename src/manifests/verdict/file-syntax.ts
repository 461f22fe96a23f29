import type { Range, SyntaxFault } from '../../../base/syntax/tree';
import type { Judge } from '../../../hosts/files/judge';
import type { Wording } from '../manifest';
import { lineStart } from '../edit/spans';

const START: Range = { start: 0, end: 0 };
const TITLES = {
  comment: 'Remove the comment',
  'hash-comment': 'Remove the comment',
  'trailing-comma': 'Remove the comma',
  'leading-blank': 'Remove the blank space',
  'missing-comma': 'Add the comma',
  unquoted: 'Quote the value',
};
const LIST_HEADER = /^[ \t]*(\[(hooks\.(\w+)(?:\.hooks)?)\])/dgm;

/** A comment goes with the blanks before it, and with its line when it has that to itself. */
function withBlanks(text: string, { start, end }: Range): Range {
  while (/[ \t]/.test(text.charAt(start - 1))) start--;
  const lineEnd = start === 0 || text.charAt(start - 1) === '\n' ? /^\r?\n/.exec(text.slice(end, end + 2)) : null;
  return { start, end: end + (lineEnd?.[0].length ?? 0) };
}

/** A second group or handler under single brackets is a syntax error, since TOML has each table once. */
function repeatedTable(judge: Judge, { start }: Range): Wording | undefined {
  const headers = [...judge.text.matchAll(LIST_HEADER)].filter(([, , , event = '']) => judge.eventOf(event));
  const name = headers.find(({ index }) => index === lineStart(judge.text, start))?.[2];
  if (!name) return undefined;
  const edits = headers.flatMap(({ 2: own, indices }) => {
    const [from = 0, to = 0] = indices?.[1] ?? [];
    return own === name ? { range: { start: from, end: to }, text: `[[${name}]]` } : [];
  });
  return {
    cause: `[${name}] can stand only once, and it is not a list.`,
    remedy: `Write [[${name}]].`,
    correction: { title: `Change to [[${name}]]`, safe: true, edits },
  };
}

function reportFault(judge: Judge, { kind, range, message, remedy, repair, isGuess }: SyntaxFault): void {
  const common = { kind: 'invalid-syntax', effect: 'file-dropped', range, cause: `${message}.` } as const;
  const { format } = judge.layout;
  if (kind === 'too-deep') {
    const consequence = 'Hookwright does not read such a file.';
    judge.report({ ...common, kind: 'unreadable-file', consequence, remedy: 'Flatten it.' });
  } else if (kind === 'malformed') {
    const wording = format === 'toml' ? repeatedTable(judge, range) : undefined;
    judge.report({ ...common, remedy: `Correct the ${format.toUpperCase()}.`, ...wording });
  } else {
    const edit = repair ?? { range: kind.endsWith('comment') ? withBlanks(judge.text, range) : range, text: '' };
    judge.report({
      ...common,
      remedy: remedy ?? (repair ? 'Add it.' : 'Remove it.'),
      correction: { title: TITLES[kind], safe: !isGuess, edits: [{ range: edit.range, text: edit.text }] },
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
