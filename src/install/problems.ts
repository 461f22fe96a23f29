// Where what is installed and what is configured have come apart.
import { predates } from '../../base/versions';
import { mergeConfig, readConfigLayers, type ConfigLayers, type EnabledFeature } from '../../contract/config';
import type { Subscription } from '../../hosts/event';
import { DEFAULT_HOST, type HostId, type Places } from '../../contract/places';
import { baseCommand, isAsyncCommand, type RegisteredHandler } from '../../contract/registration';
import type { Feature } from '../../hooks-runtime/feature';
import { features } from '../../hooks-runtime/features/list';
import { hosts } from '../../hosts/hosts';
import { damageTo, describeBuild, featureLackingFrom, ourBuild, standingOf, type Build } from './builds';
import { firstVersionFor, isNewerEvent, loadableRegistration, readersOf, type Readers } from './host-needs';
import { featuresServedBy, installations, interpreterMoved, isShared, type Installation } from './installations';
import type { Installer } from './plan';
import { subscriptionsOf } from './registration';
import { matchesRegistration } from './settings-text';
import { subscribedTools } from '../../hosts/wire';
import { registrationOf, scopesOf, wires } from '../../hosts/wires';

/** Without these, builds of one version count as the same, and the hosts as new enough. */
type Known = Partial<Pick<Installer, 'runtimeSource' | 'hostVersions'>>;

export interface RegistrationProblem {
  /** `unserved`: the project's config turns on a feature that the user's registration never starts. */
  kind:
    | 'runtime-missing'
    | 'runtime-damaged'
    | 'runtime-incomplete'
    | 'interpreter-missing'
    | 'outdated'
    | 'drift'
    | 'unserved';
  installation: Installation;
  /** The feature concerned, where there is one. */
  feature?: string;
  cause: string;
  remedy: string;
}

const REINSTALL_PACKAGE = "Install the project's packages again.";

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

type Fault = Omit<RegistrationProblem, 'installation' | 'remedy'>;

function runtimeFault(installation: Installation, build: Build, ours: Build): Fault | undefined {
  const { host, handlers, runtimeFolder } = installation;
  if (interpreterMoved(installation)) {
    return {
      kind: 'interpreter-missing',
      cause: `${installation.interpreter?.path} no longer exists, so Hookwright's hooks fail.`,
    };
  }
  const damage = damageTo(runtimeFolder, build);
  if (damage)
    return { kind: 'runtime-damaged', cause: `Hookwright's runtime in ${runtimeFolder} is damaged: ${damage}.` };
  // A package's version is the project's own choice.
  if (standingOf(build, ours) !== 'older' || installation.origin === 'package') return undefined;
  const event = handlers.find((handler) => isNewerEvent(host, handler.event))?.event;
  const hazard = event ? ` It registers ${event}, over which an old ${hosts[host].name} drops the whole file.` : '';
  return {
    kind: 'outdated',
    cause: `The installed runtime is ${describeBuild(build)}, and this Hookwright is ${describeBuild(ours)}.${hazard}`,
  };
}

function driftOf(installation: Installation, served: EnabledFeature<Feature>[], readers: Readers): Fault | undefined {
  const { handlers } = installation;
  const entries = loadableRegistration(readers, served, baseCommand(handlers[0]?.command ?? ''));
  if (matchesRegistration(handlers, entries)) return undefined;
  const idle = served.find((enabled) => isUnserved(installation, enabled));
  const cause = idle
    ? `${idle.feature.id} is turned on, but the registered hooks don't start it for all its events.`
    : "Hookwright's registered hooks differ from those that its config needs.";
  return { kind: 'drift', feature: idle?.feature.id, cause };
}

function problemOf(
  places: Places,
  installation: Installation,
  layers: ConfigLayers,
  { runtimeSource, hostVersions }: Known,
): Fault | undefined {
  const { build, runtimeFolder } = installation;
  // A shared launcher is made for machines that lack the runtime, such as one that only checks the project.
  if (!build && !isShared(installation))
    return {
      kind: 'runtime-missing',
      cause: `Hookwright's runtime is missing from ${runtimeFolder}, so these hooks fail.`,
    };
  const ours = ourBuild(runtimeSource);
  const fault = build && runtimeFault(installation, build, ours);
  if (fault) return fault;
  const served = featuresServedBy(places, installation, layers);
  // What a newer runtime or a broken config needs is not for us to say.
  const isNewer = build && standingOf(build, ours) === 'newer';
  const isBroken = mergeConfig(layers, features).problems.some(({ kind }) => kind !== 'unknown');
  const drift =
    isNewer || isBroken ? undefined : driftOf(installation, served, readersOf(installation, layers, hostVersions));
  const lacking = build && featureLackingFrom(build, served);
  if (drift || !lacking) return drift;
  const cause = `${lacking} is turned on, but the runtime in ${runtimeFolder} was installed without the code that it needs.`;
  return { kind: 'runtime-incomplete', feature: lacking, cause };
}

export function registrationProblems(places: Places, known: Known = {}): RegistrationProblem[] {
  const installed = installations(places);
  if (installed.length === 0) return [];
  const layers = readConfigLayers(places, features);
  const problems = installed.flatMap((installation): RegistrationProblem[] => {
    const problem = problemOf(places, installation, layers, known);
    const remedy =
      problem?.kind === 'runtime-damaged' && installation.origin === 'package'
        ? REINSTALL_PACKAGE
        : `Run "Hookwright: Install Hooks", or "hookwright install --scope ${installation.scope} --host ${installation.host}".`;
    return problem ? [{ ...problem, installation, remedy }] : [];
  });
  if (problems.length > 0) return problems;
  return installed
    .filter(({ host }) => installed.every((other) => other.host !== host || other.scope === 'user'))
    .flatMap((installation) => unservedFeatures(installation, layers, known));
}
