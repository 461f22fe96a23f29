import type { LifecycleQuery, LifecycleView } from '../../activity/views/lifecycle';
import type { Action, Shown } from '../../activity/views/messages';
import { Connection } from '../shared/connection';
import { dropdown, html, icon, iconButton, redrawIfChanged, type Child } from '../shared/dom';
import { missingCallsNotice } from '../shared/missing-calls';
import { addRowKeys } from '../shared/row-keys';
import { Canvas } from './canvas';
import { eventDetails, overview } from './details';
import './diagram.css';
import './page.css';
import { Player } from './player';

interface State extends LifecycleQuery {
  showAll: boolean;
  selected?: string;
}

const LIVE = '';
const FOLLOW = { session: undefined, step: undefined };

const toolbar = html('header', { class: 'toolbar' });
const notices = html('div');
const details = html('aside', { 'aria-label': 'Details' });
const main = html('main');
const canvas = new Canvas(main, (selected) => page.change({ selected }));
const player = new Player(goTo);
const root = html(
  'div',
  { class: 'page', onkeydown: (key: KeyboardEvent) => key.key === 'Escape' && close() },
  toolbar,
  notices,
  main,
  player.element,
);
main.append(canvas.element, details);
addRowKeys(details, '.steps button');

const page: Connection<State, LifecycleView> = new Connection<State, LifecycleView>({ showAll: false }, root, draw);
const act = (action: Action): void => page.act(action);
let drawn: { session?: string; selected?: string } = {};

function goTo(step: number): void {
  page.change({ session: drawn.session, step });
}

function close(): void {
  if (page.state.selected) canvas.focus(page.state.selected);
  page.change({ selected: undefined });
}

function leave(change: Partial<State>): void {
  player.pause();
  page.change({ ...FOLLOW, ...change });
}

function controls(shown: Shown<LifecycleView>, following: boolean): Child[] {
  const { view } = shown;
  const { showAll } = page.state;
  const exportButton = (format: 'svg' | 'mermaid', symbol: string, label: string): Child =>
    shown.mayRun && iconButton(symbol, label, () => act({ type: 'export', format, text: canvas.exported(format) }));
  return [
    page.projectPicker(shown, FOLLOW),
    dropdown('Agent', view.hosts, view.host, (host) => leave({ host, selected: undefined })),
    view.sessions.length > 0 &&
      dropdown(
        'Session',
        [[LIVE, 'Latest session'], ...view.sessions],
        following ? LIVE : (view.session ?? LIVE),
        (session) => leave({ session: session || undefined }),
      ),
    following
      ? !view.fromDocs && html('span', { class: 'live', title: 'Following the latest session' }, 'Live')
      : html(
          'button',
          { class: 'quiet', 'data-key': 'follow', onclick: () => leave({}) },
          icon('broadcast'),
          'Go Live',
        ),
    html(
      'span',
      { class: 'row tools' },
      html(
        'button',
        {
          class: 'quiet',
          'data-key': 'all',
          'aria-pressed': String(showAll),
          onclick: () => page.change({ showAll: !showAll }),
        },
        `All ${view.events.length} events`,
      ),
      iconButton('history', 'Show Timeline', () => act({ type: 'showTimeline' })),
      exportButton('svg', 'file-media', 'Export as SVG'),
      exportButton('mermaid', 'file-code', 'Export as Mermaid'),
    ),
  ];
}

function draw(shown: Shown<LifecycleView>): void {
  const { view, project, projects, mayRun } = shown;
  const { showAll, selected, session } = page.state;
  // A session that has been rotated out of the log can no longer be stepped through.
  if (
    !shown.partial &&
    session !== undefined &&
    session !== view.session &&
    !view.sessions.some(([id]) => id === session)
  )
    return leave({});
  const event = view.events.find(({ name }) => name === selected);
  const following = session === undefined;

  const pinned = following ? undefined : view.session;
  redrawIfChanged(toolbar, [project, projects, mayRun, view.host, view.sessions, pinned, showAll], () =>
    controls(shown, following),
  );
  redrawIfChanged(notices, [view.missingCalls, mayRun], () => [
    view.missingCalls && missingCallsNotice(view.missingCalls, mayRun, act),
  ]);
  root.classList.toggle('has-selection', event !== undefined);
  redrawIfChanged(details, [event ?? view, mayRun], () =>
    event ? eventDetails(event, shown, act, close) : overview(shown, act, goTo),
  );
  player.show(view);
  canvas.show(view, showAll, event?.name);
  if (event && selected !== drawn.selected) {
    details.scrollTop = 0;
    canvas.reveal(event.name);
  }
  drawn = { session: view.session, selected };
}
