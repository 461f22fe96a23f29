import { activateAuthoring } from './authoring/activate';
import type { CommandHandler } from './contributions';
import { activateDebug } from './debug/activate';
import { activateFindings } from './findings/activate';
import { activateGates } from './gates/activate';
import { activateHooks } from './hooks/activate';
import { activateInstall } from './install/activate';
import { activateLifecycle } from './lifecycle/activate';
import { activateNotices } from './notices/activate';
import { activateParity } from './parity/activate';
import { activateReview } from './review/activate';
import type { Services } from './services';
import { activateState } from './state/activate';
import { activateTimeline } from './timeline/activate';
import { activateValidation } from './validation/activate';
import { activateWelcome } from './welcome/activate';

/** Each area starts its views and listeners, and returns its command table. */
export const areas: readonly ((services: Services) => Record<string, CommandHandler>)[] = [
  activateAuthoring,
  activateDebug,
  activateFindings,
  activateGates,
  activateHooks,
  activateInstall,
  activateLifecycle,
  activateNotices,
  activateParity,
  activateReview,
  activateState,
  activateTimeline,
  activateValidation,
  activateWelcome,
];
