import type { Config, EnabledFeature } from '../contract/config';
import { errorMessage, writeTrouble } from '../base/errors';
import type { HookEvent } from '../hosts/event';
import { safeName, type StateStore } from '../contract/state-store';
import type { FeatureResult } from './dispatch';
import { NOT_COMMITTED } from './omitted';

export function stateProblem(state: StateStore, error: unknown): string {
  const trouble = writeTrouble(error);
  return trouble ? `Hookwright cannot keep state in ${state.folder}: ${trouble}.` : errorMessage(error);
}

/** What the user should hear about our own troubles, each once a session. */
export function ownNotices(
  event: HookEvent,
  config: Config,
  results: FeatureResult[],
  omitted: EnabledFeature[],
  session: StateStore,
): string[] {
  const failures = results
    .filter(({ outcome }) => outcome.log?.decision === 'failed')
    .map(({ feature, outcome }) => ({ key: feature, text: `Hookwright skipped ${feature}. ${outcome.log?.detail}` }));
  // Its own events may not be registered either, and then it would never get to fail.
  const absent = (event.prompt ? omitted : []).map(({ feature }) => ({
    key: feature.id,
    text: `Hookwright skipped ${feature.id}. ${NOT_COMMITTED}`,
  }));
  const problems = config.problems.slice(0, event.prompt ? 3 : 0).map(({ file, kind, path, message }) => ({
    key: [kind, ...path].join('-'),
    text: `Hookwright: ${file}: ${message}`,
  }));
  return [...failures, ...absent, ...problems]
    .filter(({ key }) => session.child('told').claim(safeName(key)))
    .map(({ text }) => text);
}
