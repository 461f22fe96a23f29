import type { ReportRequest, ReportRow, ReportSection, ShownReport, Tone } from '../../debug/report';
import { html, icon, redraw, type Child } from '../shared/dom';
import './report.css';

const editor = acquireVsCodeApi();
const ask = (request: ReportRequest): void => editor.postMessage(request);

const TONES: Record<Tone, { icon: string; name: string }> = {
  ok: { icon: 'pass', name: 'Fine' },
  blocked: { icon: 'circle-slash', name: 'Blocks' },
  ask: { icon: 'question', name: 'Asks' },
  warning: { icon: 'warning', name: 'Warning' },
  error: { icon: 'error', name: 'Error' },
  unknown: { icon: 'info', name: 'Not certain' },
  idle: { icon: 'circle-large', name: 'Not run' },
};

function mark(tone: Tone): HTMLElement {
  return html('span', { class: `mark ${tone}`, role: 'img', 'aria-label': TONES[tone].name }, icon(TONES[tone].icon));
}

function noteList(notes: readonly string[] = []): Child {
  return notes.length > 0 && html('ul', { class: 'notes' }, ...notes.map((note) => html('li', {}, note)));
}

function drawRow(
  { tone, title, facts = [], place, summary, notes, blocks = [], fix }: ReportRow,
  section: number,
  row: number,
): HTMLElement {
  const button = (type: 'open' | 'fix', text: string, style: string): HTMLElement =>
    html(
      'button',
      { class: style, 'data-key': `${type}-${section}-${row}`, onclick: () => ask({ type, section, row }) },
      text,
    );
  return html(
    'li',
    { class: 'row' },
    mark(tone),
    html(
      'div',
      { class: 'heading' },
      html('strong', {}, title),
      facts.length > 0 && html('span', { class: 'muted' }, facts.join(' · ')),
      place && button('open', place.label, 'link'),
    ),
    html('p', {}, summary),
    noteList(notes),
    ...blocks.map(({ label, text }) =>
      html('figure', {}, html('figcaption', {}, label), html('pre', { tabindex: 0 }, text)),
    ),
    fix &&
      html(
        'p',
        { class: 'fix' },
        html('span', {}, html('strong', {}, 'Fix: '), fix.text),
        fix.action && button('fix', fix.action.title, ''),
      ),
  );
}

function drawSection({ title, rows, folded }: ReportSection, section: number): Child {
  if (rows.length === 0) return undefined;
  return html(
    'details',
    { open: !folded },
    html('summary', {}, icon('chevron-right'), title, folded && html('span', { class: 'count' }, String(rows.length))),
    html('ul', { class: 'rows' }, ...rows.map((row, index) => drawRow(row, section, index))),
  );
}

function draw({ report, actions }: ShownReport): Child[] {
  const buttons = actions.map((title, index) =>
    html(
      'button',
      { class: index === 0 && 'primary', 'data-key': title, onclick: () => ask({ type: 'action', index }) },
      title,
    ),
  );
  return [
    html(
      'header',
      {},
      html('p', { class: 'muted' }, report.subject),
      html('h1', { role: 'status' }, mark(report.tone), report.headline),
      noteList(report.notes),
      buttons.length > 0 && html('div', { class: 'actions' }, ...buttons),
    ),
    ...report.sections.map(drawSection),
  ];
}

const EMPTY = 'Test a hook, explain an event or run Doctor, and the result appears here.';
const page = document.body.appendChild(html('main'));
window.addEventListener('message', ({ data }: MessageEvent<ShownReport | null>) =>
  redraw(page, ...(data ? draw(data) : [html('p', { class: 'muted' }, EMPTY)])),
);
ask({ type: 'ready' });
