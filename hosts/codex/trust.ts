import { realPath } from '../../base/paths';
import { booleanAt, membersOf, nodeAt, stringAt } from '../../base/syntax/tree';
import type { Manifest } from '../files/manifest';
import type { Trust, TrustOf, TrustState } from '../behaviour/trust';

const TRUST_STEP = 'Codex skips new or changed hooks until they are trusted in /hooks.';

const NEXT_STEP = `${TRUST_STEP} Start a new session after that.`;

const TRUST_STATES: Record<TrustState['status'], Omit<TrustState, 'status'>> = {
  trusted: { label: 'trusted', advice: 'Codex trusts it.' },
  unconfirmed: {
    label: 'trust unconfirmed',
    advice: `Only Codex can tell whether it is trusted as it stands now, and Codex could not be asked. ${TRUST_STEP}`,
  },
  untrusted: { label: 'needs review', advice: `It has not been reviewed. ${NEXT_STEP}` },
  modified: { label: 'changed since review', advice: `It changed after its review. ${NEXT_STEP}` },
  disabled: { label: 'switched off', advice: 'It is switched off in Codex. Switch it on in /hooks.' },
  unlisted: {
    label: 'not loaded',
    advice: `Codex does not list it: the project may be untrusted, or hooks switched off. ${TRUST_STEP}`,
  },
};

export const trustState = (status: TrustState['status']): TrustState => ({ status, ...TRUST_STATES[status] });

/** The end of the key under which Codex keeps a hook's review. Its file comes before that. */
export function positionOf({ event, path }: Parameters<TrustOf>[0]): string {
  return `:${event.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase()}:${path.at(-3)}:${path.at(-1)}`;
}

/** A review holds a hash of the handler that only Codex can compare, but a hook without a review is surely skipped. */
function readReviews(manifests: readonly Manifest[]): TrustOf {
  const reviews = manifests
    .filter(({ source }) => source.kind === 'codex-config' && source.scope === 'user')
    .flatMap(({ root }) => membersOf(nodeAt(root, ['hooks', 'state'])));
  return (hook) => {
    const { file, scope } = hook.source;
    if (scope === 'managed') return trustState('trusted');
    const position = positionOf(hook);
    const inPlace = reviews.filter(({ key }) => key.endsWith(position));
    // A plugin's keys do not start with the path of its file.
    if (scope === 'plugin') return trustState(inPlace.length > 0 ? 'unconfirmed' : 'untrusted');
    const review = inPlace.find(({ key }) => realPath(key.slice(0, -position.length)) === realPath(file))?.value;
    if (booleanAt(review, 'enabled') === false) return trustState('disabled');
    return trustState(stringAt(review, 'trusted_hash') ? 'unconfirmed' : 'untrusted');
  };
}

export const codexTrust: Trust = {
  step: TRUST_STEP,
  screen: '/hooks',
  // Loaded on demand, since most commands never ask.
  ask: async (program, places, env) => (await import('./app-server')).askTrust(program, places, env),
  read: readReviews,
};
