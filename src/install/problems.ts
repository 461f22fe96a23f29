// Where what is installed and what is configured have come apart.
import { predates } from '../../base/versions';
import { mergeConfig, readConfigLayers, type ConfigLayers, type EnabledFeature } from '../../contract/config';
import type { Subscription } from '../../hosts/event';
import { DEFAULT_HOST, type HostId, type Places } from '../../contract/places';
import { baseCommand, isAsyncCommand, type RegisteredHandler } from '../../contract/registration';
import type { Feature } from '../../hooks-runtime/feature';
import { features } from '../../hooks-runtime/features/list';
import { hosts } from '../../hosts/hosts';
import { damageTo, describeBuild, ourBuild, standingOf } from './builds';
import { firstVersionFor, isNewerEvent, loadableRegistration, readersOf } from './host-needs';
import { featuresServedBy, installations, interpreterMoved, type Installation } from './installations';
import type { Installer } from './plan';
import { subscriptionsOf } from './registration';
import { matchesRegistration } from './settings-text';
import { subscribedTools } from '../../hosts/wire';
import { registrationOf, scopesOf, wires } from '../../hosts/wires';

/** Without these, builds of one version count as the same, and the hosts as new enough. */
type Known = Partial<Pick<Installer, 'runtimeSource' | 'hostVersions'>>;

export interface RegistrationProblem {
  /** `unserved`: the project's config turns on a feature that the user's registration never starts. */
  kind: 'runtime-missing' | 'runtime-damaged' | 'interpreter-missing' | 'outdated' | 'drift' | 'unserved';
  installation: Installation;
  /** The feature concerned, where there is one. */
  feature?: string;
  cause: string;
  remedy: string;
}

/** Whether some handlers start the runtime for all that a subscription would have registered. */
function serves(host: HostId, handlers: RegisteredHandler[], subscription: Subscription): boolean {
  const { events, tools } = wires[host];
  const registration = registrationOf(host);
  const { moment, mode = 'answer' } = subscription;
  const starts = (found: Pick<RegisteredHandler, 'event' | 'matcher'>[], tool: string | undefined): boolean =>
    found.some(({ event, matcher }) => event === events[moment] && registration.selects(matcher, tool));
  const needed = registration.entries([subscription], '');
  const usable = handlers.filter(({ command }) => mode !== 'answer' || !isAsyncCommand(command));
  return (subscribedTools(tools, subscription) ?? [undefined]).every(
    (tool) => !starts(needed, tool) || starts(usable, tool),
  );
}

const isUnserved = ({ host, handlers }: Installation, enabled: EnabledFeature<Feature>): boolean =>
  !registrationOf(host).fixed && !subscriptionsOf(enabled, host).every((wanted) => serves(host, handlers, wanted));

/** What a project turns on and a user's registration, which follows the user's config alone, never starts. */
function unservedFeatures(installation: Installation, layers: ConfigLayers, known: Known): RegistrationProblem[] {
  const { host } = installation;
  const scope = scopesOf(host).includes('local') ? 'local' : 'project';
  return mergeConfig(layers, features)
    .enabled.filter((enabled) => isUnserved(installation, enabled))
    .filter((enabled) => !predates(known.hostVersions?.[host], firstVersionFor(host, enabled)?.since))
    .map(({ feature }) => ({
      kind: 'unserved',
      installation,
      feature: feature.id,
      cause: `This project turns on ${feature.id}, but your user install doesn't start it for all its events.`,
      remedy: `Install in this project too: "hookwright install --scope ${scope}${host === DEFAULT_HOST ? '' : ` --host ${host}`}".`,
    }));
}

function problemOf(
  places: Places,
  installation: Installation,
  layers: ConfigLayers,
  { runtimeSource, hostVersions }: Known,
): Omit<RegistrationProblem, 'installation' | 'remedy'> | undefined {
  const { host, handlers, build } = installation;
  if (!build) {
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
  const ours = ourBuild(runtimeSource);
  const standing = standingOf(build, ours);
  const damage = damageTo(installation.runtimeFolder, build);
  if (damage)
    return {
      kind: 'runtime-damaged',
      cause: `Hookwright's runtime in ${installation.runtimeFolder} is damaged: ${damage}.`,
    };
  if (standing === 'older') {
    const event = handlers.find((handler) => isNewerEvent(host, handler.event))?.event;
    const hazard = event ? ` It registers ${event}, over which an old ${hosts[host].name} drops the whole file.` : '';
    return {
      kind: 'outdated',
      cause: `The installed runtime is ${describeBuild(build)}, and this Hookwright is ${describeBuild(ours)}.${hazard}`,
    };
  }
  // What a newer runtime or a broken config needs is not for us to say.
  if (standing === 'newer' || mergeConfig(layers, features).problems.some(({ kind }) => kind !== 'unknown'))
    return undefined;

  const served = featuresServedBy(places, installation, layers);
  const command = baseCommand(handlers[0]?.command ?? '');
  const entries = loadableRegistration(readersOf(installation, layers, hostVersions), served, command);
  if (matchesRegistration(handlers, entries)) return undefined;
  const idle = served.find((enabled) => isUnserved(installation, enabled));
  const cause = idle
    ? `${idle.feature.id} is turned on, but the registered hooks don't start it for all its events.`
    : "Hookwright's registered hooks differ from those that its config needs.";
  return { kind: 'drift', feature: idle?.feature.id, cause };
}

export function registrationProblems(places: Places, known: Known = {}): RegistrationProblem[] {
  const installed = installations(places);
  if (installed.length === 0) return [];
  const layers = readConfigLayers(places, features);
  const problems = installed.flatMap((installation): RegistrationProblem[] => {
    const problem = problemOf(places, installation, layers, known);
    const remedy = `Run "Hookwright: Install Hooks", or "hookwright install --scope ${installation.scope} --host ${installation.host}".`;
    return problem ? [{ ...problem, installation, remedy }] : [];
  });
  if (problems.length > 0) return problems;
  return installed
    .filter(({ host }) => installed.every((other) => other.host !== host || other.scope === 'user'))
    .flatMap((installation) => unservedFeatures(installation, layers, known));
}
