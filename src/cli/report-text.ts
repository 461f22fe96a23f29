import type { Report, ReportRow, ReportSection, Tone } from '../debug/report';
import { groupBy } from '../../base/group-by';
import { printable } from '../wording';

const MARKS: Record<Tone, string> = {
  ok: '✓',
  blocked: '■',
  ask: '?',
  warning: '!',
  error: '✗',
  unknown: '?',
  idle: '-',
};

const SMALLEST_GROUP = 3;

const indented = (text: string, margin: string): string => margin + text.replace(/\r?\n/g, `\n${margin}`);

const headingOf = ({ title, place, facts = [] }: ReportRow): string =>
  [title, place?.label, facts.join(', ')].filter(Boolean).join('  ');

const explanationLines = ({ summary, notes = [] }: ReportRow): string[] => [summary, ...notes].filter(Boolean);

function rowLines(row: ReportRow): string[] {
  const { tone, blocks = [], fix } = row;
  return [
    `  ${MARKS[tone]} ${headingOf(row)}`,
    ...explanationLines(row).map((text) => indented(text, '    ')),
    ...blocks.flatMap(({ label, text }) => [`    ${label}:`, indented(text, '      | ')]),
    ...(fix ? [`    Fix: ${fix.text}`] : []),
  ];
}

/** Rows with the same explanation stand under it together, where the first of them was. */
function sectionLines(rows: readonly ReportRow[]): string[] {
  const groups = groupBy(rows, (row) => {
    const isPlain = row.summary && !row.blocks?.length && !row.fix;
    return isPlain ? JSON.stringify([row.tone, explanationLines(row)]) : row;
  });
  return groups.flatMap(([, group]) => {
    const [first] = group;
    if (group.length < SMALLEST_GROUP) return group.flatMap(rowLines);
    const explanation = indented(explanationLines(first).join('\n'), '    ').trimStart();
    return [`  ${MARKS[first.tone]} ${explanation}`, ...group.map((row) => `      ${headingOf(row)}`)];
  });
}

function sectionText({ title, rows, folded }: ReportSection): string {
  return folded ? `${title}: ${rows.length}` : [title, ...sectionLines(rows)].join('\n');
}

export function reportText({ subject, headline, notes, sections }: Report): string {
  const filled = sections.filter(({ rows }) => rows.length > 0);
  return printable([subject, ...filled.map(sectionText), [headline, ...notes].join('\n')].join('\n\n'));
}
