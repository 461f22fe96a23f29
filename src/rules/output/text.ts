import { TOKEN_SHAPES } from '../../../base/secrets';
import { displayPath } from '../../../base/paths';
import { counted, printable } from '../../wording';
import type { RuleFinding, Severity } from '../rule';

const CONTEXT_BEFORE = 36;
const EXCERPT_WIDTH = 100;
const COLOURS = { error: '1;31', warning: '1;33', hint: '1;36', dim: '2', bold: '1' };

interface TextOptions {
  cwd: string;
  colour: boolean;
  /** Each checked file's text, by path. */
  texts: ReadonlyMap<string, string>;
}

/** CI keeps its logs, so an excerpt shows stars in place of a secret. */
function withoutSecrets(text: string, findings: readonly RuleFinding[]): string {
  let hidden = text;
  for (const { range } of findings.filter(({ rule }) => rule === 'committed-secret')) {
    hidden = hidden.slice(0, range.start) + '*'.repeat(range.end - range.start) + hidden.slice(range.end);
  }
  for (const shape of Object.values(TOKEN_SHAPES)) {
    hidden = hidden.replace(new RegExp(shape, 'g'), (token) => token.replace(/./g, '*'));
  }
  return hidden;
}

/** The finding's first line, cut to fit a terminal, in three pieces. */
function excerpt({ range, start }: RuleFinding, text: string): [before: string, marked: string, after: string] {
  const lineStart = range.start - (start.column - 1);
  const from = Math.max(lineStart, range.start - CONTEXT_BEFORE);
  const [rest = ''] = text.slice(range.start, from + EXCERPT_WIDTH + 1).split(/[\r\n]/, 1);
  const shown = rest.slice(0, from + EXCERPT_WIDTH - range.start);
  const length = range.end - range.start;
  const clean = (piece: string): string => printable(piece.replaceAll('\t', ' '));
  const before = clean(text.slice(from, range.start));
  return [
    from > lineStart && text.charAt(from).trim() ? `…${before}` : before.trimStart(),
    clean(shown.slice(0, length)),
    clean(shown.slice(length)) + (rest.length > shown.length ? '…' : ''),
  ];
}

function summary(findings: readonly RuleFinding[], files: number): string {
  if (findings.length === 0) return `No problems in ${counted(files, 'file')}.`;
  const counts = (['error', 'warning', 'hint'] satisfies Severity[]).map((severity) =>
    counted(findings.filter((finding) => finding.severity === severity).length, severity),
  );
  const fixable = findings.filter(({ fixes }) => fixes.some(({ safe }) => safe)).length;
  return `${counts.join(', ')} in ${counted(files, 'file')}.${fixable ? ` "hookwright check --fix" repairs ${fixable}.` : ''}`;
}

export function formatText(findings: readonly RuleFinding[], { cwd, colour, texts }: TextOptions): string {
  const paint = (style: keyof typeof COLOURS, text: string): string =>
    colour ? `\x1b[${COLOURS[style]}m${text}\x1b[0m` : text;
  const shown = new Map(
    [...texts].map(([file, text]) => [
      file,
      withoutSecrets(
        text,
        findings.filter((finding) => finding.file === file),
      ),
    ]),
  );
  const blocks = findings.map((finding) => {
    const { file, start, severity, rule, message } = finding;
    const place = `${printable(displayPath(file, cwd))}:${start.line}:${start.column}:`;
    const lines = [
      `${paint('bold', place)} ${paint(severity, severity)} ${paint('dim', `[${rule}]`)} ${printable(message)}`,
    ];
    const [before, marked, after] = excerpt(finding, shown.get(file) ?? '');
    if (before || marked || after) {
      const gutter = `  ${start.line} `;
      const carets = paint(severity, '^'.repeat(Math.max(1, marked.length)));
      lines.push(
        `${paint('dim', `${gutter}|`)} ${before}${marked}${after}`,
        `${' '.repeat(gutter.length)}${paint('dim', '|')} ${' '.repeat(before.length)}${carets}`,
      );
    }
    return lines.join('\n');
  });
  return [...blocks, summary(findings, texts.size)].join('\n\n');
}
