// Sessions, their turns, the events of each, and every event's hooks as parallel bars.
import { formatClock } from '../../../contract/turns';
import type { EventRow, RunRow } from '../../activity/views/events';
import type { Action } from '../../activity/views/messages';
import type { RunDetails } from '../../activity/views/runs';
import type { SessionGroup, TurnGroup } from '../../activity/views/timeline';
import { formatMs } from '../../activity/wording';
import { counted } from '../../wording';
import { html, icon, iconButton, type Child } from '../shared/dom';
import { missingCallsNotice } from '../shared/missing-calls';

export interface Controls {
  mayRun: boolean;
  act: (action: Action) => void;
  setOpen(key: string, open: boolean): void;
  showMore(key: string): void;
}

export function moreButton(key: string, label: string, controls: Controls): HTMLElement {
  return html(
    'button',
    { class: 'link more', 'data-key': `more ${key}`, onclick: () => controls.showMore(key) },
    label,
  );
}

function unfolder(
  className: string,
  key: string,
  open: boolean,
  controls: Controls,
  ...children: Child[]
): HTMLElement {
  const toggle = (): void => controls.setOpen(key, !open);
  return html(
    'button',
    { class: `unfolder ${className}`, 'aria-expanded': String(open), 'data-key': key, onclick: toggle },
    ...children,
  );
}

const chevron = (open: boolean): HTMLElement => icon(open ? 'chevron-down' : 'chevron-right');

function runDetails({ hookId, key }: RunRow, details: RunDetails, controls: Controls): HTMLElement {
  const block = (label: string, text: string | undefined): Child[] =>
    text ? [html('h4', {}, label), html('pre', {}, text)] : [];
  const output = (label: string, text: string | undefined): Child[] =>
    text?.trim() === details.told?.trim() ? [] : block(label, text);
  const button = (label: string, action: Action): HTMLElement =>
    html('button', { 'data-key': `${label} ${key}`, onclick: () => controls.act(action) }, label);
  return html(
    'div',
    { class: 'details' },
    ...details.notes.map((note) => html('p', {}, note)),
    ...block('The model was told', details.told),
    ...block('Command', details.command),
    ...block('Decisions', details.decisions),
    ...output('Stdout', details.stdout),
    ...output('Stderr', details.stderr),
    hookId !== undefined &&
      html(
        'div',
        { class: 'buttons' },
        button('Open', { type: 'openHook', hookId }),
        controls.mayRun && button('Test', { type: 'testHook', hookId }),
      ),
  );
}

function barOf({ offsetMs = 0, ms, tone, async, slowest, outcome }: RunRow, scaleMs: number): Child {
  if (ms === undefined)
    return html('span', { class: 'untimed' }, outcome === 'expected' ? 'not observed' : 'not timed');
  const bar = html('span', {
    class: `bar ${tone === 'ok' ? 'note' : tone}${async ? ' async' : slowest ? '' : ' overlapped'}`,
  });
  bar.style.marginLeft = `${(offsetMs / scaleMs) * 100}%`;
  bar.style.width = `${(ms / scaleMs) * 100}%`;
  return bar;
}

function runItem(run: RunRow, scaleMs: number, controls: Controls): HTMLElement {
  return html(
    'li',
    { class: `run run-${run.outcome}` },
    unfolder(
      run.tone === 'ok' || run.tone === 'off' ? 'run-line' : 'run-line notable',
      run.key,
      run.details !== undefined,
      controls,
      html('span', { class: 'clipped' }, run.name, run.async && html('span', { class: 'muted' }, ' async')),
      html('span', { class: 'lane' }, barOf(run, scaleMs)),
      html('span', { class: 'figure' }, run.ms === undefined ? '' : formatMs(run.ms)),
      html('span', { class: `clipped ${run.tone === 'ok' ? 'muted' : run.tone}`, title: run.words }, run.words),
    ),
    run.details && runDetails(run, run.details, controls),
  );
}

function eventItem(row: EventRow, scaleMs: number, controls: Controls): HTMLElement {
  const { key, host, event, subject, summary } = row;
  const explain = (): void => controls.act({ type: 'explain', host, event, firing: key });
  return html(
    'li',
    { class: 'event' },
    html(
      'div',
      { class: 'event-line' },
      html('time', { class: 'muted' }, formatClock(row.time)),
      html('strong', {}, event),
      subject && html('span', { class: 'clipped subject' }, subject),
      row.inSubagent && html('span', { class: 'tag muted' }, 'subagent'),
      html('code', { class: 'muted clipped spacer', title: summary }, summary),
      iconButton('question', `Explain which hooks fire on ${event}`, explain, { 'data-key': `explain ${key}` }),
    ),
    html('ul', {}, ...row.runs.map((run) => runItem(run, scaleMs, controls))),
  );
}

function turnItem(turn: TurnGroup, controls: Controls): HTMLElement {
  const { key, content } = turn;
  const runs = content?.items.flatMap((row) => row.runs) ?? [];
  // One scale for a turn, so that its bars can be compared.
  const scaleMs = runs.reduce((longest, { offsetMs = 0, ms = 0 }) => Math.max(longest, offsetMs + ms), 100);
  const facts = [
    formatClock(turn.start),
    counted(turn.events, 'event'),
    turn.waitedMs > 0 &&
      `waited ${turn.untimed ? 'at least ' : ''}${formatMs(turn.waitedMs)} of ${formatMs(Math.max(turn.ms, turn.waitedMs))}`,
  ];
  return html(
    'li',
    { class: 'turn' },
    unfolder(
      'group',
      key,
      content !== undefined,
      controls,
      chevron(content !== undefined),
      html('strong', {}, turn.title),
      html('span', { class: 'muted clipped' }, facts.filter(Boolean).join(' · ')),
      turn.failures > 0 && html('span', { class: 'error' }, `${turn.failures} failed`),
    ),
    content?.hasMore && moreButton(key, 'Show earlier events', controls),
    content && html('ol', { class: 'events' }, ...content.items.map((row) => eventItem(row, scaleMs, controls))),
  );
}

export function sessionItem(
  { key, title, events, ms, content, missingCalls }: SessionGroup,
  controls: Controls,
): HTMLElement {
  return html(
    'li',
    { class: 'session' },
    unfolder(
      'group',
      key,
      content !== undefined,
      controls,
      chevron(content !== undefined),
      html('strong', { class: 'clipped' }, title),
      html('span', { class: 'muted clipped spacer' }, `${counted(events, 'event')} · ${formatMs(ms)}`),
    ),
    missingCalls && missingCallsNotice(missingCalls, controls.mayRun, controls.act),
    content && html('ol', {}, ...content.items.map((turn) => turnItem(turn, controls))),
    content?.hasMore && moreButton(key, 'Show earlier turns', controls),
  );
}
