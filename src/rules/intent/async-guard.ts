import { memberOf } from '../../../base/syntax/tree';
import { blockingIn, denialIn, ordinaryAnswers } from '../reading/intentions';
import { nameOf, onCommands } from '../reading/subject';
import type { Rule } from '../rule';

export const asyncGuard: Rule = {
  id: 'async-guard',
  category: 'Intent',
  severity: 'warning',
  summary: 'A hook that tries to block runs in the background',
  description:
    'The host does not wait for an `async` hook, so its exit code 2 or its denial comes after the action. Remove `async` from a guard. `asyncRewake` is for telling the agent afterwards, and is reported only with a denial.',
  checkHook: onCommands(function* (subject) {
    const { hook, event } = subject;
    if (!hook.async || !event?.canBlock) return;
    const rewakes = hook.fields.asyncRewake === true;
    const flag = memberOf(hook.node, rewakes ? 'asyncRewake' : 'async');
    const blocking = ordinaryAnswers(subject.behaviour)
      .map((answer) => (!rewakes ? blockingIn(answer) : /"deny"/.test(answer.stdout) ? denialIn(answer) : undefined))
      .find(Boolean);
    if (!flag || !blocking) return;
    yield {
      range: { start: flag.keyRange.start, end: flag.value.range.end },
      message: `${nameOf(blocking)} tries to block, but ${subject.hostName} does not wait for a background hook, so the action goes ahead. Remove "${flag.key}".`,
      fixes: [{ title: 'Wait for this hook', edits: [{ range: flag.value.range, text: 'false' }], safe: false }],
    };
  }),
};
