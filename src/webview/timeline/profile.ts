import type { Action } from '../../activity/views/messages';
import type { ProfileRow, ProfileView } from '../../activity/views/profile';
import { formatMoment, formatMs, formatShare } from '../../activity/wording';
import { counted } from '../../wording';
import { html, type Child } from '../shared/dom';
import { toneIcon } from '../shared/tones';

/** Hookwright registers many hooks, which must not crowd out the user's own. */
const FIRST_ROWS = { any: 4, others: 6 };
const MAX_VERDICTS = 2;

const figure = (ms: number | undefined): string => (ms === undefined ? '–' : formatMs(ms));

function hookLink({ hookId, name, command }: ProfileRow, key: string, act: (action: Action) => void): HTMLElement {
  if (hookId === undefined) return html('span', { class: 'name', title: command }, name);
  const open = (): void => act({ type: 'openHook', hookId });
  return html('button', { class: 'link name', title: command, 'data-key': `${key} ${hookId}`, onclick: open }, name);
}

/** The answers to "what makes this slow?" and "what is broken?". */
function verdicts({ hooks }: ProfileView, act: (action: Action) => void): HTMLElement[] {
  const verdict = (tone: 'warning' | 'error', row: ProfileRow, words: string): HTMLElement =>
    html('p', { class: `verdict verdict-${tone}` }, toneIcon(tone), html('span', {}, hookLink(row, tone, act), words));
  const slow = hooks.filter((row) => row.slow).slice(0, MAX_VERDICTS);
  const failing = hooks.filter((row) => row.failures > 0).slice(0, MAX_VERDICTS);
  return [
    ...slow.map((row) =>
      verdict(
        'warning',
        row,
        ` is slow: median ${figure(row.medianMs)} on ${row.event}, and ${formatShare(row.share)} of the time that the agent waited.`,
      ),
    ),
    ...failing.map((row) =>
      verdict('error', row, ` failed in ${row.failures} of ${counted(row.runs, 'run')} on ${row.event}.`),
    ),
  ];
}

function tableRow(row: ProfileRow, act: (action: Action) => void): HTMLElement {
  const bar = html('span', { class: `bar ${row.slow ? 'warning' : 'note'}` });
  bar.style.width = `${row.share * 100}%`;
  const cell = (text: string, className = ''): HTMLElement => html('td', { class: className }, text);
  const where = [row.event, row.matcher].filter(Boolean).join(' ');
  const figures = [
    cell(String(row.runs)),
    cell(String(row.failures), row.failures > 0 ? 'error' : 'muted'),
    cell(figure(row.medianMs), row.slow ? 'warning' : ''),
    cell(figure(row.p95Ms), 'roomy'),
    cell(row.lastRun === undefined ? '–' : formatMoment(row.lastRun), 'muted wide'),
    row.async
      ? cell('async', 'muted')
      : html(
          'td',
          {},
          html(
            'span',
            { class: 'share' },
            html('span', { class: 'track roomy' }, row.share > 0 && bar),
            html('span', {}, formatShare(row.share)),
          ),
        ),
  ];
  return html(
    'tr',
    {},
    html(
      'th',
      { scope: 'row' },
      html(
        'span',
        { class: 'who' },
        toneIcon(row.tone),
        hookLink(row, 'row', act),
        row.slow && html('span', { class: 'tag warning' }, 'slow'),
        html('span', { class: 'muted clipped spacer', title: where }, where),
      ),
    ),
    ...(row.runs > 0 ? figures : [html('td', { colspan: figures.length, class: 'muted' }, 'not observed')]),
  );
}

export function profileSection(
  profile: ProfileView,
  showAll: boolean,
  toggle: () => void,
  act: (action: Action) => void,
): Child[] {
  const { hooks, waitedMs } = profile;
  if (hooks.length === 0) return [];
  const heading = (text: string, className = ''): HTMLElement => html('th', { scope: 'col', class: className }, text);
  const first = [...hooks.slice(0, FIRST_ROWS.any), ...hooks.filter(({ ours }) => !ours).slice(0, FIRST_ROWS.others)];
  const rows = hooks.filter((row) => showAll || first.includes(row) || row.failures > 0 || row.slow);
  return [
    html(
      'h2',
      {},
      'Profile',
      waitedMs > 0 && html('span', { class: 'muted' }, `The agent waited ${formatMs(waitedMs)} for observed hooks`),
    ),
    ...verdicts(profile, act),
    html(
      'table',
      { 'aria-label': 'Profile' },
      html(
        'thead',
        {},
        html(
          'tr',
          {},
          heading('Hook'),
          heading('Runs'),
          heading('Failed'),
          heading('Median'),
          heading('p95', 'roomy'),
          heading('Last run', 'wide'),
          heading('Of wait'),
        ),
      ),
      html('tbody', {}, ...rows.map((row) => tableRow(row, act))),
    ),
    (showAll || rows.length < hooks.length) &&
      html(
        'button',
        { class: 'link more', 'data-key': 'all hooks', onclick: toggle },
        showAll ? 'Show fewer' : `Show all ${hooks.length} hooks`,
      ),
  ];
}
