// The pane beside or below the diagram.
import { formatClock } from '../../../contract/turns';
import type { EventCard, HookCard, LifecycleView, StepCard } from '../../activity/views/lifecycle';
import type { Action, Shown } from '../../activity/views/messages';
import { describeFirings, describeWait, formatWait } from '../../activity/wording';
import { counted } from '../../wording';
import { html, icon, iconButton, type Child } from '../shared/dom';
import { toneIcon } from '../shared/tones';

type Act = (action: Action) => void;

const RESTRICTED = 'Not available in Restricted Mode';
const MOST_TROUBLED = 5;

const isTroubled = ({ tone }: HookCard): boolean => tone === 'error' || tone === 'warning';
const urgency = (hook: HookCard): number => Number(isTroubled(hook)) + Number(hook.tone === 'error');
const worstFirst = <Card extends HookCard>(hooks: readonly Card[]): Card[] =>
  hooks.toSorted((a, b) => urgency(b) - urgency(a));

function hookRow(hook: HookCard, mayRun: boolean, act: Act): HTMLElement {
  const button = (label: string, type: 'openHook' | 'testHook', enabled: boolean): HTMLElement =>
    html(
      'button',
      {
        'aria-label': `${label} ${hook.name}`,
        'data-key': `${label} ${hook.id}`,
        disabled: !enabled,
        title: !enabled && RESTRICTED,
        onclick: () => act({ type, hookId: hook.id }),
      },
      label,
    );
  return html(
    'li',
    { class: 'hook' },
    html(
      'div',
      { class: 'row' },
      toneIcon(hook.tone),
      html('strong', { class: 'clipped spacer' }, hook.name),
      button('Open', 'openHook', true),
      hook.isTestable && button('Test', 'testHook', mayRun),
    ),
    hook.command !== hook.name && html('code', { class: 'clipped', title: hook.command }, hook.command),
    html('div', { class: 'muted clipped', title: hook.traits }, `${hook.record} · ${hook.traits}`),
    ...hook.troubles.map((trouble) => html('div', { class: `trouble trouble-${hook.tone}` }, trouble)),
  );
}

export function eventDetails(
  event: EventCard,
  { view, mayRun }: Shown<LifecycleView>,
  act: Act,
  close: () => void,
): Child[] {
  const target = { host: view.host, event: event.name };
  const chips = (fields: readonly string[], className: string): HTMLElement[] =>
    fields.map((field) => html('code', { class: className }, field));
  return [
    html(
      'div',
      { class: 'row' },
      html('h2', { class: 'spacer' }, event.name),
      iconButton('close', 'Close details', close),
    ),
    html(
      'p',
      { class: 'muted' },
      [event.canBlock ? 'Can block' : 'Cannot block', ...describeFirings(event)].join(' · '),
    ),
    html('p', {}, event.when),
    html(
      'div',
      { class: 'row heading' },
      html('h3', { class: 'spacer' }, 'Hooks'),
      html(
        'button',
        { class: 'quiet', 'data-key': 'explain', onclick: () => act({ type: 'explain', ...target }) },
        icon('question'),
        'Explain',
      ),
      html(
        'button',
        {
          class: 'quiet',
          'data-key': 'add',
          disabled: !mayRun,
          title: !mayRun && RESTRICTED,
          onclick: () => act({ type: 'addHook', ...target }),
        },
        icon('add'),
        'Add Hook',
      ),
    ),
    event.hooks.length > 0
      ? html('ul', {}, ...worstFirst(event.hooks).map((hook) => hookRow(hook, mayRun, act)))
      : html('p', { class: 'muted' }, 'No hook is registered for this event.'),
    event.untimed &&
      mayRun &&
      html(
        'p',
        {},
        html(
          'button',
          { class: 'link', 'data-key': 'try', onclick: () => act({ type: 'tryAllHooks' }) },
          'Try All Hooks',
        ),
        ' to time those that leave no record.',
      ),
    html('h3', { class: 'heading' }, 'Exit codes'),
    html(
      'dl',
      {},
      ...event.exits.flatMap(({ code, effect }) => [
        html('dt', { 'aria-label': `Exit ${code}` }, code),
        html('dd', {}, effect),
      ]),
    ),
    html('h3', { class: 'heading' }, 'Receives'),
    html('div', { class: 'chips' }, ...chips(event.fields, ''), ...chips(view.commonFields, 'muted')),
    html(
      'p',
      { class: 'muted' },
      ...(event.matchedField
        ? ['Matchers are compared with ', html('code', {}, event.matchedField), '.']
        : ['Matchers are ignored here.']),
    ),
  ];
}

export function stepWords({ event, subject, outcome, ms, untimed }: StepCard): Child[] {
  return [
    html('strong', {}, event),
    html('span', { class: 'muted clipped spacer' }, subject),
    outcome && html('span', { class: `clipped ${outcome.tone}`, title: outcome.text }, outcome.text),
    ms !== undefined && html('span', { class: 'muted', title: describeWait(ms, untimed) }, formatWait(ms, untimed)),
  ];
}

/** What a wide page shows while no event is selected. */
export function overview({ view, mayRun }: Shown<LifecycleView>, act: Act, goTo: (step: number) => void): Child[] {
  const hooked = view.events.filter(({ hooks }) => hooks.length > 0);
  const hooks = hooked.flatMap((event) => event.hooks.map((hook) => ({ ...hook, event: event.name })));
  const troubled = worstFirst(hooks).filter(isTroubled);
  const step = (card: StepCard): HTMLElement =>
    html(
      'li',
      {},
      html(
        'button',
        { class: 'quiet row', 'data-key': `step ${card.step}`, onclick: () => goTo(card.step) },
        html('span', { class: 'muted' }, formatClock(card.at)),
        ...stepWords(card),
      ),
    );
  return [
    html(
      'h2',
      {},
      hooks.length > 0 ? `${counted(hooks.length, 'hook')} on ${counted(hooked.length, 'event')}` : 'No hooks yet',
    ),
    html('p', { class: 'muted' }, 'Select an event to see its hooks, what it receives and what each exit code does.'),
    hooks.length === 0 &&
      mayRun &&
      html('button', { class: 'primary', onclick: () => act({ type: 'install' }) }, 'Install Hooks'),
    troubled.length > 0 && html('h3', { class: 'heading' }, 'Needs attention'),
    html(
      'ul',
      {},
      ...troubled
        .slice(0, MOST_TROUBLED)
        .map((hook) => hookRow({ ...hook, traits: hook.event, command: hook.name }, mayRun, act)),
    ),
    troubled.length > MOST_TROUBLED &&
      html('p', { class: 'muted' }, `And ${troubled.length - MOST_TROUBLED} more, on the marked events.`),
    view.recent.length > 0 && html('h3', { class: 'heading' }, 'Latest events'),
    html('ul', { class: 'steps' }, ...view.recent.toReversed().map(step)),
  ];
}
