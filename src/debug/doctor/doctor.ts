import type { CheckerStatus } from '../../../hooks-runtime/contract/checker-status';
import { loadConfig } from '../../../hooks-runtime/contract/config';
import { HOST_IDS } from '../../../hooks-runtime/contract/places';
import { features } from '../../../hooks-runtime/features/list';
import { displayPath } from '../../cli/terminal';
import { hosts } from '../../hosts/hosts';
import { installations, type Installation } from '../../install/installations';
import { registrationProblems } from '../../install/problems';
import { isOurs } from '../../manage/hook-name';
import { counted } from '../../wording';
import type { Inventory } from '../../manifests/inventory';
import type { Report } from '../report';
import { INSTALL_ACTION, passed, type Check, type Finding } from './check';
import { checkCodexTrust, checkHostVersion } from './host';
import { checkInstallation, type Patient, type Probe } from './installation';

/** Registrations that a host does not read, and the lack of any. */
function missingRegistrations({ manifests, places }: Inventory, installed: Installation[]): Finding[] {
  const about = { topic: 'registration', title: 'Registration', status: 'error' } as const;
  const others = manifests.filter(({ source }) => installed.every(({ file }) => file !== source.file));
  const dropped = others.flatMap(({ source, problems, lines }): Finding[] => {
    const fault = problems.find(({ effect }) => effect === 'file-dropped');
    if (!fault || source.plugin || source.kind === 'frontmatter') return [];
    const place = `${displayPath(source.file, places.project)}:${lines.positionAt(fault.range.start).line}`;
    return [
      {
        ...about,
        detail: `${hosts[source.host].name} drops a whole file. ${place}: ${fault.cause}`,
        fix: { text: fault.remedy },
      },
    ];
  });
  if (installed.length > 0 || others.some((manifest) => manifest.dropped && manifest.hooks.some(isOurs)))
    return dropped;
  const fix = { text: 'Run "hookwright install" in the folder where you start the agent.', action: INSTALL_ACTION };
  return [...dropped, { ...about, detail: "Hookwright's hooks are not installed for this folder.", fix }];
}

function checkConfig({ places }: Inventory): Finding[] {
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

function checkerFinding({ name, file, problem }: CheckerStatus): Finding {
  if (problem === undefined) return passed('checker', name, `Found for files such as ${file}`);
  // The runtime words its advice for the model.
  const [cause, remedy = `Install or repair ${name}.`] = problem.split(' The user can ');
  const text = remedy.charAt(0).toUpperCase() + remedy.slice(1).replaceAll('`', '"');
  return {
    topic: 'checker',
    title: name,
    status: 'warning',
    detail: `It skips files such as ${file}: ${cause}`,
    fix: { text },
  };
}

/** The runtime reports these itself, since they depend on its user, PATH and approval. */
function checksFromProbe(probe: Probe): Finding[] {
  const fix = { text: 'Make .claude/state a real folder that you can write to, on a disk with free space.' };
  const state: Finding = probe.stateProblem
    ? { topic: 'state', title: 'State', status: 'error', detail: probe.stateProblem, fix }
    : passed('state', 'State', '.claude/state is writable');
  return [state, ...(probe.checkers ?? []).map(checkerFinding)];
}

/** Examines an install from end to end. It starts the registered command and the hosts, and changes no setting. */
export async function diagnose(patient: Patient): Promise<Check[]> {
  const { inventory } = patient;
  const installed = installations(inventory.places);
  const problems = registrationProblems(inventory.places);
  const under = (group: string, findings: Finding[]): Check[] => findings.map((finding) => ({ group, ...finding }));
  const checks: Check[] = [];
  let probe: Probe | undefined;
  for (const installation of installed) {
    const problem = problems.find((found) => found.installation.file === installation.file);
    const result = await checkInstallation(installation, problem, patient);
    checks.push(...under(`${hosts[installation.host].name}, ${installation.scope} scope`, result.findings));
    probe ??= result.probe;
  }
  const used = HOST_IDS.filter((host) => inventory.hooks.some(({ source }) => source.host === host));
  const ofHosts = await Promise.all([
    ...(used.length > 0 ? used : (['claude'] as const)).map((host) => checkHostVersion(host, patient)),
    ...(used.includes('codex') ? [checkCodexTrust(patient)] : []),
  ]);
  const ofProject = [
    ...missingRegistrations(inventory, installed),
    ...checkConfig(inventory),
    ...(probe ? checksFromProbe(probe) : []),
  ];
  return [...checks, ...under('Project', ofProject), ...under('Hosts', ofHosts)];
}

export function doctorReport(checks: readonly Check[], project: string): Report {
  const count = (wanted: Check['status'], noun: string): string[] => {
    const found = checks.filter(({ status }) => status === wanted).length;
    return found > 0 ? [counted(found, noun)] : [];
  };
  const weight = ({ status }: Check): number => ['error', 'warning', 'ok'].indexOf(status);
  const worstFirst = checks.toSorted((a, b) => weight(a) - weight(b));
  const probed = checks.some(({ topic }) => topic === 'state');
  return {
    subject: `Doctor · ${project}`,
    tone: (['error', 'warning'] as const).find((worst) => checks.some(({ status }) => status === worst)) ?? 'ok',
    headline: [...count('error', 'problem'), ...count('warning', 'warning')].join(', ') || 'Everything works',
    notes: probed ? [] : ['State and checkers were not examined: the runtime does that, once it answers.'],
    sections: [...new Set(worstFirst.map(({ group }) => group))].map((title) => ({
      title,
      rows: checks
        .filter(({ group }) => group === title)
        .map((check) => ({ tone: check.status, title: check.title, summary: check.detail, fix: check.fix })),
    })),
  };
}
