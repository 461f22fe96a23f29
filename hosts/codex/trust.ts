import type { Trust } from '../behaviour/trust';

export const TRUST_STEP = 'Codex skips new or changed hooks until they are trusted in /hooks.';

export const codexTrust: Trust = {
  step: TRUST_STEP,
  screen: '/hooks',
  // Loaded on demand, since most commands never ask.
  ask: async (program, places, env) => (await import('./app-server')).askTrust(program, places, env),
};
