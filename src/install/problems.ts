// Where what is installed and what is configured have come apart.
import { mergeConfig, readConfigLayers, type ConfigLayers } from '../../contract/config';
import type { Subscription } from '../../hosts/event';
import type { HostId, Places } from '../../contract/places';
import type { RegisteredHandler } from '../../contract/registration';
import { features } from '../../hooks-runtime/features/list';
import { version } from '../../package.json';
import { featuresServedBy, installations, interpreterMoved, type Installation } from './installations';
import { registrationFor, subscriptionsOf } from './registration';
import { comparedToOurs } from './runtime-files';
import { matchesRegistration } from './settings-text';
import { subscribedTools } from '../../hosts/wire';
import { wires } from '../../hosts/wires';

export interface RegistrationProblem {
  /** `unserved`: the project's config turns on a feature that the user's registration never starts. */
  kind: 'runtime-missing' | 'interpreter-missing' | 'outdated' | 'drift' | 'unserved';
  installation: Installation;
  /** The feature concerned, where there is one. */
  feature?: string;
  cause: string;
  remedy: string;
}

/** Whether some handlers start the runtime for all that a subscription would have registered. */
function serves(host: HostId, handlers: RegisteredHandler[], subscription: Subscription): boolean {
  const { events, tools, registration } = wires[host];
  const { moment, mode = 'answer' } = subscription;
  const starts = (found: Pick<RegisteredHandler, 'event' | 'matcher'>[], tool: string | undefined): boolean =>
    found.some(({ event, matcher }) => event === events[moment] && registration.selects(matcher, tool));
  const needed = registration.entries([subscription], '');
  const usable = handlers.filter(({ command }) => mode !== 'answer' || !command.endsWith('--async'));
  return (subscribedTools(tools, subscription) ?? [undefined]).every(
    (tool) => !starts(needed, tool) || starts(usable, tool),
  );
}

function problemOf(
  places: Places,
  installation: Installation,
  layers: ConfigLayers,
): Omit<RegistrationProblem, 'installation' | 'remedy'> | undefined {
  const { host, scope, handlers, version: installed } = installation;
  if (installed === undefined) {
    return {
      kind: 'runtime-missing',
      cause: `Hookwright's runtime is missing from ${installation.runtimeFolder}, so these hooks fail.`,
    };
  }
  if (interpreterMoved(installation)) {
    return {
      kind: 'interpreter-missing',
      cause: `${installation.interpreter?.path} no longer exists, so Hookwright's hooks fail.`,
    };
  }
  if (comparedToOurs(installed) < 0)
    return {
      kind: 'outdated',
      cause: `The installed runtime is version ${installed}, and this Hookwright is ${version}.`,
    };
  // What a newer runtime or a broken config needs is not for us to say.
  if (comparedToOurs(installed) > 0 || mergeConfig(layers, features).problems.some(({ kind }) => kind !== 'unknown'))
    return undefined;

  const served = featuresServedBy(places, scope, layers);
  const command = (handlers[0]?.command ?? '').replace(/ --async$/, '');
  if (matchesRegistration(handlers, registrationFor(host, served, command))) return undefined;
  const idle =
    host === 'claude'
      ? served.find((enabled) => !subscriptionsOf(enabled, host).every((wanted) => serves(host, handlers, wanted)))
      : undefined;
  const cause = idle
    ? `${idle.feature.id} is turned on, but the registered hooks don't start it for all its events.`
    : "Hookwright's registered hooks differ from those that its config needs.";
  return { kind: 'drift', feature: idle?.feature.id, cause };
}

export function registrationProblems(places: Places): RegistrationProblem[] {
  const installed = installations(places);
  if (installed.length === 0) return [];
  const layers = readConfigLayers(places, features);
  const problems = installed.flatMap((installation): RegistrationProblem[] => {
    const problem = problemOf(places, installation, layers);
    const remedy = `Run "Hookwright: Install Hooks", or "hookwright install --scope ${installation.scope} --host ${installation.host}".`;
    return problem ? [{ ...problem, installation, remedy }] : [];
  });

  const [only, another] = installed.filter(({ host }) => host === 'claude');
  if (only?.scope !== 'user' || another || problems.length > 0) return problems;
  return mergeConfig(layers, features)
    .enabled.filter(
      (enabled) => !subscriptionsOf(enabled, 'claude').every((wanted) => serves(only.host, only.handlers, wanted)),
    )
    .map(({ feature }) => ({
      kind: 'unserved',
      installation: only,
      feature: feature.id,
      cause: `This project turns on ${feature.id}, but your user install doesn't start it for all its events.`,
      remedy: 'Install in this project too: "hookwright install --scope local".',
    }));
}
