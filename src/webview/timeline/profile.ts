import type { Action } from '../../activity/views/messages';
import type { ProfileRow, ProfileView } from '../../activity/views/profile';
import { formatMoment, formatMs, formatShare } from '../../activity/wording';
import { counted } from '../../wording';
import { html, type Child } from '../shared/dom';
import { toneIcon } from '../shared/tones';
import type { Controls } from './sessions';

/** Hookwright registers many hooks, which must not crowd out the user's own. */
const FIRST_ROWS = { any: 4, others: 6 };
const MAX_VERDICTS = 2;

const figure = (ms: number | undefined): string => (ms === undefined ? '–' : formatMs(ms));

const hasFailed = ({ failures, tried }: ProfileRow): boolean => failures > 0 || tried?.tone === 'error';

function hookLink({ hookId, name, command }: ProfileRow, key: string, act: (action: Action) => void): HTMLElement {
  if (hookId === undefined) return html('span', { class: 'name', title: command }, name);
  const open = (): void => act({ type: 'openHook', hookId });
  return html('button', { class: 'link name', title: command, 'data-key': `${key} ${hookId}`, onclick: open }, name);
}

/** The answers to "what makes this slow?" and "what is broken?". */
function verdicts({ hooks }: ProfileView, act: (action: Action) => void): Child[] {
  const verdict = (tone: 'warning' | 'error', row: ProfileRow, words: string): HTMLElement =>
    html('p', { class: `verdict verdict-${tone}` }, toneIcon(tone), html('span', {}, hookLink(row, tone, act), words));
  const [slow, failing] = [hooks.filter((row) => row.slow), hooks.filter(hasFailed)];
  const more = (rows: ProfileRow[], state: string): string[] =>
    rows.length > MAX_VERDICTS ? [`${counted(rows.length - MAX_VERDICTS, 'more hook')} ${state}`] : [];
  const rest = [...more(slow, 'marked slow'), ...more(failing, 'that failed')].join(' and ');
  const slowness = ({ tried, medianMs, event, share }: ProfileRow): string =>
    tried
      ? ` is slow: ${formatMs(tried.ms)} when tried on ${event}.`
      : ` is slow: median ${figure(medianMs)} on ${event}, and ${formatShare(share)} of the time that the agent waited.`;
  const failure = ({ tried, failures, runs, event }: ProfileRow): string =>
    tried && failures === 0
      ? ` failed when tried on ${event}. ${tried.summary}`
      : ` failed in ${failures} of ${counted(runs, 'run')} on ${event}.`;
  return [
    ...slow.slice(0, MAX_VERDICTS).map((row) => verdict('warning', row, slowness(row))),
    ...failing.slice(0, MAX_VERDICTS).map((row) => verdict('error', row, failure(row))),
    rest !== '' && html('p', { class: 'muted gap' }, `The table has ${rest}.`),
  ];
}

export const tryButton = (label: string, className: string, act: (action: Action) => void): HTMLElement =>
  html('button', { class: className, 'data-key': 'try', onclick: () => act({ type: 'tryAllHooks' }) }, label);

/** What the figures leave out, and how to get it. */
function gapNote({ hooks }: ProfileView, mayRun: boolean, act: (action: Action) => void): Child {
  const untimed = hooks.filter(({ hookId, ours, medianMs }) => hookId && !ours && medianMs === undefined);
  if (untimed.length === 0) return false;
  const isTried = untimed.some(({ tried }) => tried);
  const words = isTried
    ? 'A tried hook ran once on a sample. Its time is no part of the wait.'
    : `No record gives a time for ${counted(untimed.length, 'hook')}. Any wait for ${untimed.length === 1 ? 'it' : 'them'} is not counted.`;
  return html(
    'p',
    { class: 'muted gap' },
    `${words} `,
    mayRun && tryButton(isTried ? 'Try Again' : 'Try All Hooks', 'link', act),
  );
}

function tableRow(row: ProfileRow, act: (action: Action) => void): HTMLElement {
  const bar = html('span', { class: `bar ${row.slow ? 'warning' : 'note'}` });
  bar.style.width = `${row.share * 100}%`;
  const cell = (text: string, className = ''): HTMLElement => html('td', { class: className }, text);
  const where = [row.event, row.matcher, row.reader && `in ${row.reader}`].filter(Boolean).join(' ');
  const { tried, runs, failures, lastRun = tried?.at } = row;
  const figures = [
    cell(runs > 0 ? String(runs) : '–'),
    cell(runs > 0 ? String(failures) : hasFailed(row) ? 'yes' : 'no', hasFailed(row) ? 'error' : 'muted'),
    cell(figure(row.medianMs ?? tried?.ms), row.slow ? 'warning' : ''),
    cell(figure(row.p95Ms), 'roomy'),
    cell(lastRun === undefined ? '–' : formatMoment(lastRun), 'muted wide'),
    row.async || row.medianMs === undefined
      ? cell(row.async ? 'async' : '–', 'muted')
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
        tried && html('span', { class: 'tag muted', title: tried.summary }, 'tried'),
        row.slow && html('span', { class: 'tag warning' }, 'slow'),
        html('span', { class: 'muted clipped spacer', title: where }, where),
      ),
    ),
    ...(runs > 0 || tried ? figures : [html('td', { colspan: figures.length, class: 'muted' }, 'not observed')]),
  );
}

export function profileSection(
  profile: ProfileView,
  showAll: boolean,
  toggle: () => void,
  { act, mayRun }: Pick<Controls, 'act' | 'mayRun'>,
): Child[] {
  const { hooks, waitedMs } = profile;
  if (hooks.length === 0) return [];
  const heading = (text: string, className = ''): HTMLElement => html('th', { scope: 'col', class: className }, text);
  const first = [...hooks.slice(0, FIRST_ROWS.any), ...hooks.filter(({ ours }) => !ours).slice(0, FIRST_ROWS.others)];
  const rows = hooks.filter((row) => showAll || first.includes(row) || hasFailed(row) || row.slow);
  return [
    html(
      'h2',
      {},
      'Profile',
      waitedMs > 0 && html('span', { class: 'muted' }, `The agent waited ${formatMs(waitedMs)} for observed hooks`),
    ),
    ...verdicts(profile, act),
    gapNote(profile, mayRun, act),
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
