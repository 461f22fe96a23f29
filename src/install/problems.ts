// Where what is installed and what is configured have come apart.
import { mergeConfig, readConfigLayers, type ConfigLayers } from '../../contract/config';
import type { Subscription } from '../../contract/feature';
import type { Places } from '../../contract/places';
import { ourMatcherSelects, type RegisteredHandler } from '../../contract/registration';
import { features } from '../../hooks-runtime/features/list';
import { version } from '../../package.json';
import { featuresServedBy, installations, interpreterMoved, type Installation } from './installations';
import { registrationFor, subscriptionsOf } from './registration';
import { comparedToOurs } from './runtime-files';
import { matchesRegistration } from './settings-text';

export interface RegistrationProblem {
  /** `unserved`: the project's config turns on a feature that the user's registration never starts. */
  kind: 'runtime-missing' | 'interpreter-missing' | 'outdated' | 'drift' | 'unserved';
  installation: Installation;
  /** The feature concerned, where there is one. */
  feature?: string;
  cause: string;
  remedy: string;
}

function serves(handlers: RegisteredHandler[], { event, tools, mode = 'answer' }: Subscription): boolean {
  const usable = handlers.filter(
    (found) => found.event === event && (mode !== 'answer' || !found.command.endsWith('--async')),
  );
  const wanted = tools?.filter((tool) => tool !== 'apply_patch' && tool !== 'Task') ?? [undefined];
  return wanted.every((tool) => usable.some(({ matcher }) => ourMatcherSelects(matcher, tool)));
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
      ? served.find((enabled) => !subscriptionsOf(enabled, host).every((wanted) => serves(handlers, wanted)))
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
    .enabled.filter((enabled) => !subscriptionsOf(enabled, 'claude').every((wanted) => serves(only.handlers, wanted)))
    .map(({ feature }) => ({
      kind: 'unserved',
      installation: only,
      feature: feature.id,
      cause: `This project turns on ${feature.id}, but your user install doesn't start it for all its events.`,
      remedy: 'Install in this project too: "hookwright install --scope local".',
    }));
}
