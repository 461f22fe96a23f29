import { clip } from '../manifests/hook-name';
import { withHostName } from '../manifests/labels';
import { SLOW_MS } from './profile';
import type { EventRow, RunRow } from './views/events';
import type { ProfileRow, ProfileView } from './views/profile';
import { formatMoment, formatMs, formatShare, shortId } from './wording';

const NAME_WIDTH = 32;
const NOTE_WIDTH = 100;

const figure = (ms: number | undefined): string => (ms === undefined ? '-' : formatMs(ms));

function runLine({ name, ms, words, async, tone, details }: RunRow): string {
  const said = tone === 'off' ? undefined : (details?.decisions?.replaceAll('\n', '; ') ?? details?.stderr);
  const outcome = tone === 'off' ? `${words}, not observed` : words;
  return `    ${name.padEnd(NAME_WIDTH)} ${figure(ms).padStart(7)}  ${outcome}${async ? ' (async)' : ''}${said ? `: ${clip(said, NOTE_WIDTH)}` : ''}`;
}

export function eventLines({ time, session, host, event, subject, summary, inSubagent, runs }: EventRow): string {
  const about = [withHostName(event, host), subject, inSubagent && '(subagent)', summary].filter(Boolean).join(' ');
  return [`${formatMoment(time)}  ${clip(shortId(session))}  ${clip(about, NOTE_WIDTH)}`, ...runs.map(runLine)].join(
    '\n',
  );
}

function cellsOf(row: ProfileRow): string[] {
  const { name, event, runs, failures, medianMs, p95Ms, share, lastRun } = row;
  const start = [name, clip([event, row.matcher].filter(Boolean).join(' '), NAME_WIDTH)];
  if (lastRun === undefined) return [...start, '-', '-', '-', '-', '-', 'not observed'];
  const wait = row.async ? 'async' : formatShare(share);
  return [
    ...start,
    `${runs}`,
    `${failures}`,
    figure(medianMs),
    figure(p95Ms),
    wait,
    formatMoment(lastRun),
    row.slow ? 'SLOW' : '',
  ];
}

export function profileTable({ hooks, waitedMs }: ProfileView): string {
  const head = ['Hook', 'Event', 'Runs', 'Failed', 'Median', 'p95', 'Of wait', 'Last run'];
  const rows = [head, ...hooks.map(cellsOf)];
  const widths = head.map((_, column) =>
    rows.reduce((widest, cells) => Math.max(widest, cells[column]?.length ?? 0), 0),
  );
  const line = (cells: string[]): string =>
    cells
      .map((cell, column) => (column < 2 ? cell.padEnd(widths[column] ?? 0) : cell.padStart(widths[column] ?? 0)))
      .join('  ')
      .trimEnd();
  return [
    ...rows.map(line),
    '',
    `The agent waited ${formatMs(waitedMs)} for observed hooks. Of hooks that run in parallel, the slowest counts.`,
    ...(hooks.some(({ slow }) => slow)
      ? [`SLOW: tool calls wait over ${SLOW_MS} ms for it. Narrow its matcher, or make it async.`]
      : []),
  ].join('\n');
}
