import type { Shown } from '../../activity/views/messages';
import type { Kind, TimelineQuery, TimelineView } from '../../activity/views/timeline';
import { Connection } from '../shared/connection';
import { dropdown, html, icon, redrawIfChanged, type Child } from '../shared/dom';
import { addRowKeys } from '../shared/row-keys';
import './page.css';
import { profileSection, tryButton } from './profile';
import { moreButton, sessionItem, type Controls } from './sessions';

interface State extends TimelineQuery {
  allHooks: boolean;
}

const KINDS: [Kind, string][] = [
  ['all', 'All events'],
  ['failures', 'Failures'],
  ['decisions', 'Decisions'],
  ['slow', 'Slow'],
];
const TRACE = 'Start Traced Session';
const TYPING_MS = 120;

let typing: number | undefined;
const search = html('input', {
  type: 'search',
  placeholder: 'Filter by event, tool or hook',
  'aria-label': 'Filter by event, tool or hook',
  oninput: () => {
    clearTimeout(typing);
    typing = window.setTimeout(() => page.change({ text: search.value }), TYPING_MS);
  },
});
const pickers = html('span', { class: 'contents' });
const actions = html('span', { class: 'contents' });
const profile = html('section', { 'aria-label': 'Profile' });
const timeline = html('section', { 'aria-label': 'Timeline' });
addRowKeys(profile, 'table button, .more');
addRowKeys(timeline, '.unfolder, .event-line button, .more', '.run-line.notable');
const reading = html('p', { class: 'muted', role: 'status' }, 'Reading earlier records…');
const root = html(
  'div',
  {},
  html('header', { class: 'toolbar' }, pickers, search, actions),
  html('main', {}, reading, profile, timeline),
);

const page: Connection<State, TimelineView> = new Connection<State, TimelineView>(
  { kind: 'all', text: '', open: {}, more: {}, allHooks: false },
  root,
  draw,
);
search.value = page.state.text;

function emptyState({ view, mayRun }: Shown<TimelineView>): HTMLElement {
  if (view.choices.length > 0) return html('p', { class: 'muted' }, 'No event matches the filters.');
  return html(
    'div',
    { class: 'empty' },
    html('h2', {}, 'Nothing is recorded yet'),
    html(
      'p',
      {},
      'Sessions appear here as an agent works in this project. A traced session also times the hooks that print nothing.',
    ),
    mayRun &&
      html(
        'div',
        { class: 'buttons' },
        html('button', { class: 'primary', onclick: () => page.act({ type: 'startTracedSession' }) }, TRACE),
        view.profile.hooks.length === 0 && tryButton('Try All Hooks', '', (action) => page.act(action)),
      ),
  );
}

function sessionsSection(shown: Shown<TimelineView>, controls: Controls): Child[] {
  const { sessions, problems } = shown.view;
  return [
    ...problems.map((problem) => html('p', { class: 'warning' }, `Some records cannot be read: ${problem}`)),
    shown.view.choices.length > 0 && html('h2', {}, 'Timeline'),
    sessions.items.length > 0
      ? html('ol', {}, ...sessions.items.map((session) => sessionItem(session, controls)))
      : emptyState(shown),
    sessions.hasMore && moreButton('', 'Show earlier sessions', controls),
  ];
}

function draw(shown: Shown<TimelineView>): void {
  const { view, project, projects, mayRun } = shown;
  const { session = '', kind, allHooks } = page.state;
  const controls: Controls = {
    mayRun,
    act: (action) => page.act(action),
    setOpen: (key, open) => page.change({ open: { ...page.state.open, [key]: open } }),
    showMore: (key) => page.change({ more: { ...page.state.more, [key]: (page.state.more[key] ?? 0) + 1 } }),
  };
  reading.hidden = !shown.partial;
  redrawIfChanged(pickers, [project, projects, view.choices], () => [
    page.projectPicker(shown, { session: undefined, open: {}, more: {} }),
    dropdown('Session', [['', 'All sessions'], ...view.choices], session, (id) =>
      page.change({ session: id || undefined }),
    ),
    dropdown('Kind of event', KINDS, kind, (chosen) => page.change({ kind: chosen })),
  ]);
  redrawIfChanged(actions, mayRun, () => [
    mayRun &&
      html(
        'button',
        { title: TRACE, 'aria-label': TRACE, onclick: () => page.act({ type: 'startTracedSession' }) },
        icon('record'),
        html('span', { class: 'wide' }, TRACE),
      ),
  ]);
  redrawIfChanged(profile, [view.profile, allHooks, mayRun], () =>
    profileSection(view.profile, allHooks, () => page.change({ allHooks: !allHooks }), controls),
  );
  redrawIfChanged(
    timeline,
    [view.sessions, view.choices.length, view.problems, view.profile.hooks.length, mayRun],
    () => sessionsSection(shown, controls),
  );
}
