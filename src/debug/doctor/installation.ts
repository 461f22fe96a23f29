import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { PROBE_EVENT } from '../../../contract/probe';
import { projectConfigFile, runtimeFolder, type Places } from '../../../contract/places';
import { predates } from '../../../base/versions';
import { eventOf } from '../../../hosts/hosts';
import { describeBuild, ourBuild, standingOf, type Build } from '../../install/builds';
import { sharingGap } from '../../install/git-ignore';
import { isShared, type Installation } from '../../install/installations';
import { OLDEST_NODE } from '../../install/interpreter';
import type { RegistrationProblem } from '../../install/problems';
import { runtimeFiles } from '../../install/runtime-files';
import { isOurs } from '../../manifests/hook-name';
import type { Hook, Inventory } from '../../manifests/inventory';
import { displayPath } from '../../../base/paths';
import { counted } from '../../wording';
import { hookEnvironment } from '../run/environment';
import { SAMPLE_SESSION } from '../samples';
import { INSTALL_ACTION, passed, reinstall, type CheckResult } from './check';
import { programsOnPath } from '../../../base/programs';
import { scopesOf } from '../../../hosts/wires';
import { trustRemedy } from './host';
import { roundTrip, type Probe } from './round-trip';

export interface Patient {
  inventory: Inventory;
  env: NodeJS.ProcessEnv;
  /** The folder of this Hookwright's bundles, which tells its build from others of its version. */
  runtimeSource?: string;
  cancel?: AbortSignal;
}

function checkRegistration(
  installation: Installation,
  hooks: Hook[],
  problem: RegistrationProblem | undefined,
  { places, hostVersions }: Inventory,
): CheckResult {
  const about = { topic: 'registration', title: 'Registration' } as const;
  const file = displayPath(installation.file, places.project);
  const version = hostVersions[installation.host];
  const idle = hooks.find(({ active }) => !active);
  if (idle) {
    const remedies: Partial<Record<NonNullable<Hook['inactivity']>, string>> = {
      paused: 'Run "hookwright resume".',
      disabled: 'Switch hooks on again: remove that setting, or run "hookwright resume".',
      policy: 'Ask whoever manages this machine to allow your own hooks.',
      untrusted: trustRemedy(installation.host),
    };
    const correction = {
      text: `Correct the file; "hookwright check${version ? ` --host-version ${installation.host}@${version}` : ''}" shows where.`,
    };
    const text = idle.inactivity && remedies[idle.inactivity];
    // An install takes our handlers off the events that the host lacks.
    const isOurFault = hooks.some(({ event }) => predates(version, eventOf(installation.host, event)?.since));
    return {
      ...about,
      status: 'error',
      detail: `The hooks in ${file} do not run. ${idle.reason ?? ''}`,
      fix: isOurFault ? reinstall(installation) : text ? { text } : correction,
    };
  }
  if (problem?.kind === 'drift' || problem?.kind === 'unserved') {
    return { ...about, status: 'error', detail: problem.cause, fix: { text: problem.remedy, action: INSTALL_ACTION } };
  }
  return passed(about.topic, about.title, `${counted(installation.handlers.length, 'handler')} in ${file}`);
}

function checkRuntime(installation: Installation, problem: RegistrationProblem | undefined, ours: Build): CheckResult {
  const about = { topic: 'runtime', title: 'Runtime' } as const;
  const { build, runtimeFolder: folder, origin } = installation;
  if (!build) {
    const detail = isShared(installation)
      ? `The project commits only a launcher, which finds no runtime in its node_modules or in ${folder}. So these hooks do nothing.`
      : `It is missing from ${folder}.`;
    return { ...about, status: 'error', detail, fix: reinstall(installation) };
  }
  const standing = standingOf(build, ours);
  const fix =
    standing === 'newer'
      ? { text: 'Update Hookwright, then install again.' }
      : origin === 'package'
        ? { text: "Install or update the project's hookwright package." }
        : reinstall(installation);
  if (problem?.kind === 'runtime-damaged' || problem?.kind === 'runtime-incomplete')
    return { ...about, status: 'error', detail: problem.cause, fix };
  const found = isShared(installation) ? `, which the launcher finds in ${folder}` : '';
  if (standing === 'same') return passed(about.topic, about.title, `It is ${describeBuild(build)}${found}`);
  const detail =
    problem?.kind === 'outdated'
      ? problem.cause
      : `It is ${describeBuild(build)}${found}, and this Hookwright is ${describeBuild(ours)}.`;
  return { ...about, status: 'warning', detail, fix };
}

function checkInterpreter(installation: Installation, env: NodeJS.ProcessEnv, probe: Probe | undefined): CheckResult {
  const about = { topic: 'interpreter', title: 'Interpreter' } as const;
  const fixed = installation.interpreter?.path;
  if (fixed && !existsSync(fixed)) {
    return { ...about, status: 'error', detail: `${fixed} no longer exists.`, fix: reinstall(installation) };
  }
  const path = fixed ?? programsOnPath('node', env)[0];
  const fix = {
    text: `Put Node ${OLDEST_NODE} or newer on the PATH that the agent starts with, or run "hookwright install --scope ${scopesOf(installation.host).includes('local') ? 'local' : 'user'} --host ${installation.host}", which records an absolute path.`,
    action: INSTALL_ACTION,
  };
  if (!path) return { ...about, status: 'error', detail: 'There is no node on PATH.', fix };
  if (probe && Number.parseInt(probe.node.slice(1)) < OLDEST_NODE) {
    return { ...about, status: 'error', detail: `${path} is Node ${probe.node}, which is too old.`, fix };
  }
  if (!fixed && /[\\/]\.?(nvm|fnm\w*|asdf|mise|volta|nodenv)[\\/]/.test(path)) {
    const detail = `${path} comes from a version manager, so an agent launched from the desktop may not find it.`;
    return { ...about, status: 'warning', detail, fix };
  }
  return passed(about.topic, about.title, probe ? `Node ${probe.node} at ${path}` : path);
}

/** An install that git ignores as a whole is simply a private one. */
function checkSharing({ scope, file }: Installation, places: Places, env: NodeJS.ProcessEnv): CheckResult[] {
  const needed = [...runtimeFiles(runtimeFolder(places, 'project')), projectConfigFile(places)].filter((path) =>
    existsSync(path),
  );
  const gap = scope === 'project' ? sharingGap(places, file, needed, env) : undefined;
  if (!gap?.partial) return [];
  return [{ topic: 'runtime', title: 'Git', status: 'warning', detail: gap.cause, fix: { text: gap.remedy } }];
}

export async function checkInstallation(
  installation: Installation,
  problem: RegistrationProblem | undefined,
  { inventory, env, runtimeSource, cancel }: Patient,
): Promise<{ findings: CheckResult[]; probe?: Probe }> {
  const { project } = inventory.places;
  const hooks = inventory.hooks
    .filter(({ source }) => source.host === installation.host && source.file === installation.file)
    .filter(isOurs);
  const hook = hooks.find(({ async }) => !async) ?? hooks[0];
  const payload = { hook_event_name: PROBE_EVENT, session_id: SAMPLE_SESSION, cwd: project };
  const occurrence = { host: installation.host, event: PROBE_EVENT, payload, startedIn: project };
  const stage = { occurrence, inventory, env, scratch: tmpdir() };
  // A launcher that finds no runtime has nothing to answer with.
  const isIdle = isShared(installation) && !installation.build;
  const trip = isIdle ? undefined : hook && (await roundTrip(installation, problem, hook, stage, cancel));
  const findings = [
    checkRegistration(installation, hooks, problem, inventory),
    checkRuntime(installation, problem, ourBuild(runtimeSource)),
    checkInterpreter(installation, hook ? hookEnvironment(hook, stage) : env, trip?.probe),
    ...(trip ? [trip.finding] : []),
    ...checkSharing(installation, inventory.places, env),
  ];
  return { findings, probe: trip?.probe };
}
