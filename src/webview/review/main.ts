import type { CodeLine, FromPage, Review, ReviewedFile, ReviewedHook } from '../../review/messages';
import { counted } from '../../wording';
import { html, icon, redraw, redrawIfChanged, type Child } from '../shared/dom';
import './review.css';

/** A longer script starts with only its marked lines. */
const LINES_SHOWN = 60;
/** A hook that reaches more files starts with the first, and those that have marked lines. */
const FILES_SHOWN = 4;

const editor = acquireVsCodeApi();
const send = (message: FromPage): void => editor.postMessage(message);
const marked = (lines: readonly CodeLine[]): CodeLine[] => lines.filter(({ risks }) => risks.length > 0);

function link(text: string, onclick: () => void): HTMLElement {
  return html('button', { class: 'link', 'data-key': text, onclick }, text);
}

function code(lines: readonly CodeLine[]): HTMLElement {
  const block = html('div', { class: 'code' });
  const hasGutter = lines.some(({ gutter }) => gutter !== '');
  for (const { text, gutter, risks } of lines) {
    const change = { '+': 'added', '-': 'removed' }[gutter] ?? '';
    const marks = risks.length > 0 && html('span', { class: 'risk' }, icon('warning', 'warning'), risks.join(', '));
    const body = html('div', {}, html('code', {}, text || ' '), marks);
    block.append(
      html(
        'div',
        { class: `line ${change} ${marks ? 'risky' : ''}` },
        hasGutter && html('span', { class: 'gutter' }, gutter),
        body,
      ),
    );
  }
  return block;
}

const badge = (reviewed: boolean): HTMLElement | false => reviewed && html('span', { class: 'muted' }, '✓ reviewed');

function fileCard({ path, lines, note, reviewed }: ReviewedFile, kind: 'script' | 'change'): HTMLElement {
  const shortened = kind === 'script' && lines.length > LINES_SHOWN;
  const heading = html(
    'h3',
    {},
    link(path, () => send({ type: 'open', path, line: 1 })),
    badge(reviewed),
  );
  const top = [heading, note && html('p', { class: 'muted' }, note)];
  const card: HTMLElement = html(
    'article',
    { id: `${kind}:${path}`, class: kind },
    ...top,
    lines.length > 0 && code(shortened ? marked(lines) : lines),
    shortened && link(`Show all ${lines.length} lines`, () => redraw(card, ...top, code(lines))),
  );
  return card;
}

/** The focus comes along, or the next Tab would scroll back. */
function goToScript(path: string): void {
  const card = document.getElementById(`script:${path}`);
  card?.scrollIntoView();
  card?.querySelector('button')?.focus({ preventScroll: true });
}

function scriptItem({ path, lines }: ReviewedFile): HTMLElement {
  const count = marked(lines).length;
  return html(
    'li',
    {},
    icon('file-code'),
    link(path, () => goToScript(path)),
    count > 0 && html('span', { class: 'risk' }, icon('warning', 'warning'), counted(count, 'marked line')),
  );
}

function scriptList(scripts: readonly ReviewedFile[]): HTMLElement {
  const first = scripts.filter(
    ({ lines }, index) => scripts.length <= FILES_SHOWN || index === 0 || marked(lines).length > 0,
  );
  const list = html('ul', {}, ...first.map(scriptItem));
  const showAll = (): void => redraw(list, ...scripts.map(scriptItem));
  if (first.length < scripts.length)
    list.lastElementChild?.append(link(`and ${counted(scripts.length - first.length, 'more file')}`, showAll));
  return list;
}

/** Files with no text to show share one card for each reason. They come last. */
function scriptCards(scripts: readonly ReviewedFile[]): HTMLElement[] {
  const unshown = scripts.filter(({ lines }) => lines.length === 0);
  const item = ({ path, reviewed }: ReviewedFile): HTMLElement =>
    html(
      'li',
      { id: `script:${path}` },
      link(path, () => send({ type: 'open', path, line: 1 })),
      badge(reviewed),
    );
  const card = (note: string | undefined): HTMLElement =>
    html(
      'article',
      { class: 'script' },
      html('p', { class: 'muted' }, note ?? 'Empty.'),
      html('ul', {}, ...unshown.filter((script) => script.note === note).map(item)),
    );
  return [
    ...scripts.filter(({ lines }) => lines.length > 0).map((script) => fileCard(script, 'script')),
    ...[...new Set(unshown.map(({ note }) => note))].map(card),
  ];
}

function unfollowedList(steps: readonly string[]): HTMLElement {
  return html(
    'details',
    { class: 'unfollowed', open: steps.length <= FILES_SHOWN },
    html('summary', {}, `${counted(steps.length, 'step')} not followed`),
    html('ul', { class: 'muted' }, ...steps.map((step) => html('li', {}, step))),
  );
}

function hookCard(hook: ReviewedHook, scripts: readonly ReviewedFile[]): HTMLElement {
  const { name, facts, path, line, can, obstacle, lines, unfollowed, reviewed } = hook;
  const reached = scripts.filter((script) => hook.scripts.includes(script.path));
  const place = link(`${path}:${line}`, () => send({ type: 'open', path, line }));
  return html(
    'article',
    { class: 'hook' },
    html(
      'h3',
      {},
      html('strong', {}, name),
      html('span', { class: 'muted' }, facts),
      badge(reviewed),
      html('span', { class: 'spacer' }),
      place,
    ),
    can && html('p', {}, can),
    obstacle && html('p', { class: 'muted' }, `Would not run as things stand. ${obstacle}`),
    code(lines),
    reached.length > 0 && scriptList(reached),
    unfollowed.length > 0 && unfollowedList(unfollowed),
  );
}

function section(title: string, explanation: string, cards: HTMLElement[]): HTMLElement | false {
  return (
    cards.length > 0 && html('section', {}, html('h2', {}, title), html('p', { class: 'muted' }, explanation), ...cards)
  );
}

function draw({ title, fingerprint, reviewed, warning, changes, events, settings, scripts }: Review): Child[] {
  const hooks = events.flatMap((event) => event.hooks);
  const count = [...hooks, ...settings, ...scripts].reduce((sum, { lines }) => sum + marked(lines).length, 0);
  const summary = `${counted(hooks.length, 'hook')}, ${counted(scripts.length, 'script')}, ${counted(count, 'marked line')}. Hooks run with your full rights. Marks are hints: unmarked code can do harm too.`;
  const accept = html(
    'button',
    { class: 'primary', onclick: () => send({ type: 'accept', fingerprint }) },
    'Mark as Reviewed',
  );
  const runsCode = hooks.length + settings.length > 0;
  const done = runsCode && html('span', { class: 'done', role: 'status' }, icon('pass', 'ok'), 'Reviewed');
  return [
    html('header', {}, html('h1', {}, title), reviewed ? done : accept),
    html('p', { class: 'muted' }, runsCode ? summary : 'This repository brings no hooks.'),
    warning && html('p', { class: 'error' }, warning),
    section(
      'Changes',
      'Since you last reviewed or first opened these files.',
      changes.map((change) => fileCard(change, 'change')),
    ),
    ...events.map(({ name, when, hooks: own }) =>
      section(
        name,
        when,
        own.map((hook) => hookCard(hook, scripts)),
      ),
    ),
    section(
      'Settings that run code',
      'Claude Code runs these commands, and passes these variables to all that it starts.',
      settings.map((setting) => hookCard(setting, scripts)),
    ),
    section('Scripts', 'The files that the hooks run, and those that these name in turn.', scriptCards(scripts)),
  ];
}

window.addEventListener('message', ({ data }: MessageEvent<Review>) =>
  redrawIfChanged(document.body, data, () => draw(data)),
);
send({ type: 'ready' });
