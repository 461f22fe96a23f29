// The checks that concern the folder rather than one registration.
import type { CheckerStatus, LanguageStatus } from '../../../contract/checker-status';
import { loadConfig } from '../../../contract/config';
import { DEFAULT_HOST, HOST_IDS } from '../../../contract/places';
import { causeAndRemedy } from '../../../contract/skip-reason';
import { features } from '../../../hooks-runtime/features/list';
import { allHosts, hosts } from '../../../hosts/hosts';
import { scopesOf } from '../../../hosts/wires';
import { installationsAbove, type Installation } from '../../install/installations';
import { isOurs } from '../../manifests/hook-name';
import type { Inventory } from '../../manifests/inventory';
import { displayPath } from '../../../base/paths';
import { counted } from '../../wording';
import { settingsMissedFrom } from '../missed-settings';
import { INSTALL_ACTION, passed, type CheckResult } from './check';
import type { Probe } from './round-trip';

const REGISTRATION = { topic: 'registration', title: 'Registration' } as const;

/** Files that a host drops, and that may hold a registration. */
export function checkDroppedFiles({ manifests, places }: Inventory, installed: Installation[]): CheckResult[] {
  return manifests.flatMap(({ source, problems, lines }): CheckResult[] => {
    const fault = problems.find(({ effect }) => effect === 'file-dropped');
    const isExamined = installed.some(({ host, file }) => host === source.host && file === source.file);
    if (!fault || isExamined || source.plugin || source.kind === 'frontmatter') return [];
    const place = `${displayPath(source.file, places.project)}:${lines.positionAt(fault.range.start).line}`;
    const detail = `${hosts[source.host].name} drops a whole file. ${place}: ${fault.cause}`;
    return [{ ...REGISTRATION, status: 'error', detail, fix: { text: fault.remedy } }];
  });
}

/** Where Hookwright is installed, when that is not here. */
export function checkPresence({ manifests, hooks, places }: Inventory, installed: Installation[]): CheckResult[] {
  const isInDroppedFile = manifests.some((manifest) => manifest.dropped && manifest.hooks.some(isOurs));
  if (installed.length > 0 || isInDroppedFile) return [];
  const above = installationsAbove(places);
  if (above.length === 0) {
    const used = HOST_IDS.find((id) => scopesOf(id).length > 0 && hooks.some(({ source }) => source.host === id));
    const command = `hookwright install${used && used !== DEFAULT_HOST ? ` --host ${used}` : ''}`;
    const fix = { text: `Run "${command}" in the folder where you start the agent.`, action: INSTALL_ACTION };
    return [{ ...REGISTRATION, status: 'error', detail: "Hookwright's hooks are not installed for this folder.", fix }];
  }
  // Some of a host's files are read from a subfolder too.
  const reachesHere = ({ host, file }: Installation): boolean =>
    hooks.some(({ source }) => source.host === host && source.file === file);
  const status = above.some(reachesHere) ? 'warning' : 'error';
  return above.map((installation) => {
    const [state, text] = reachesHere(installation)
      ? ['were not examined from', 'Run Doctor there.']
      : ['do not run in', 'Start the agent and run Doctor there, or install here too.'];
    const detail = `Hookwright's hooks for ${hosts[installation.host].name} are installed in ${installation.project}, and ${state} this subfolder.`;
    return { ...REGISTRATION, status, detail, fix: { text } };
  });
}

/** The user's own hooks that a session misses by starting here. */
export function checkSubfolder({ places }: Inventory): CheckResult[] {
  return allHosts.flatMap(({ id, name }): CheckResult[] => {
    const missed = settingsMissedFrom(places, id);
    const count = missed?.manifest.hooks.filter((hook) => !isOurs(hook)).length;
    if (!missed || !count) return [];
    const detail = `A ${name} session that starts in this subfolder skips ${counted(count, 'hook')} in ${missed.manifest.source.file}.`;
    const fix = { text: `Start the agent in ${missed.folder}.` };
    return [{ topic: 'registration', title: 'Subfolder', status: 'warning', detail, fix }];
  });
}

export function checkConfig({ places }: Inventory): CheckResult[] {
  const { problems, enabled } = loadConfig(places, features);
  if (problems.length === 0)
    return [passed('config', 'Config', `On: ${enabled.map(({ feature }) => feature.id).join(', ') || 'nothing'}`)];
  return problems.slice(0, 10).map(({ file, kind, message }) => ({
    topic: 'config',
    title: 'Config',
    status: kind === 'unknown' ? 'warning' : 'error',
    detail: message,
    fix: { text: `Correct ${displayPath(file, places.project)}.` },
  }));
}

function checkerFinding({ name, file, problem }: CheckerStatus): CheckResult {
  if (problem === undefined) return passed('checker', name, `Found for files such as ${file}`);
  const { cause, remedy = `Install or repair ${name}.` } = causeAndRemedy(problem);
  const text = remedy.charAt(0).toUpperCase() + remedy.slice(1).replaceAll('`', '"');
  return {
    topic: 'checker',
    title: name,
    status: 'warning',
    detail: `It skips files such as ${file}: ${cause}`,
    fix: { text },
  };
}

function languageFinding({ name, file, checkers }: LanguageStatus): CheckResult {
  if (checkers.length > 0) return passed('language', name, `Checked by ${checkers.join(', ')}`);
  const fix = { text: 'Install its checker, or name one in checks.servers or checks.commands.' };
  return { topic: 'language', title: name, status: 'warning', detail: `Nothing checks files such as ${file}.`, fix };
}

/** The runtime reports these itself, since they depend on its user, PATH and approval. */
export function checksFromProbe(probe: Probe): CheckResult[] {
  const fix = { text: 'Make .claude/state a real folder that you can write to, on a disk with free space.' };
  const state: CheckResult = probe.stateProblem
    ? { topic: 'state', title: 'State', status: 'error', detail: probe.stateProblem, fix }
    : passed('state', 'State', '.claude/state is writable');
  return [state, ...(probe.checkers ?? []).map(checkerFinding), ...(probe.languages ?? []).map(languageFinding)];
}
