import * as vscode from 'vscode';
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
import { Services } from './services';
import { activateState } from './state/activate';
import { activateTimeline } from './timeline/activate';
import { activateValidation } from './validation/activate';
import { activateWelcome } from './welcome/activate';

/** Each area starts its views and listeners, and returns its command table. */
const AREAS: readonly ((services: Services) => Record<string, CommandHandler>)[] = [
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

export function activateAreas(context: vscode.ExtensionContext): Services {
  const services = new Services(context);
  for (const activateArea of AREAS) {
    for (const [command, handler] of Object.entries(activateArea(services))) {
      services.own(
        vscode.commands.registerCommand(command, (...args: never[]) => services.attempt(() => handler(...args))),
      );
    }
  }
  return services;
}
