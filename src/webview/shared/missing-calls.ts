import type { MissingCalls } from '../../activity/missing-calls';
import type { Action } from '../../activity/views/messages';
import { html, icon } from './dom';

export function missingCallsNotice(
  { cause, target }: MissingCalls,
  mayRun: boolean,
  act: (action: Action) => void,
): HTMLElement {
  const offer = {
    title: 'For later sessions. Each call then starts two processes in the background.',
    'data-key': 'record calls',
    onclick: () => act({ type: 'recordCallsWithHooks', ...target }),
  };
  return html(
    'div',
    { class: 'notice', role: 'status' },
    icon('warning', 'warning'),
    html('span', {}, cause),
    mayRun && html('button', offer, 'Record Calls with Hooks'),
  );
}
