import type { Report, ReportRow, ReportSection, Tone } from '../debug/report';
import { printable } from './terminal';

const MARKS: Record<Tone, string> = {
  ok: '✓',
  blocked: '■',
  ask: '?',
  warning: '!',
  error: '✗',
  unknown: '?',
  idle: '-',
};

const indented = (text: string, margin: string): string => margin + text.replace(/\r?\n/g, `\n${margin}`);

function rowLines({ tone, title, facts = [], place, summary, notes = [], blocks = [], fix }: ReportRow): string[] {
  return [
    `  ${MARKS[tone]} ${[title, place?.label, facts.join(', ')].filter(Boolean).join('  ')}`,
    ...[summary, ...notes].filter(Boolean).map((text) => indented(text, '    ')),
    ...blocks.flatMap(({ label, text }) => [`    ${label}:`, indented(text, '      | ')]),
    ...(fix ? [`    Fix: ${fix.text}`] : []),
  ];
}

function sectionText({ title, rows, folded }: ReportSection): string {
  return folded ? `${title}: ${rows.length}` : [title, ...rows.flatMap(rowLines)].join('\n');
}

export function reportText({ subject, headline, notes, sections }: Report): string {
  const filled = sections.filter(({ rows }) => rows.length > 0);
  return printable([subject, ...filled.map(sectionText), [headline, ...notes].join('\n')].join('\n\n'));
}
