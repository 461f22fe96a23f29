import { DEFAULT_HOST, HOST_IDS } from '../../../contract/places';
import { hosts } from '../../../hosts/hosts';
import { installations } from '../../install/installations';
import { registrationProblems } from '../../install/problems';
import { loadInventory } from '../../manifests/inventory';
import { counted } from '../../wording';
import { askHost } from '../host-program';
import type { Report } from '../report';
import type { Check, CheckResult } from './check';
import { checkFolderTrust, checkHostVersion, checkTrust } from './host';
import { checkInstallation, type Patient } from './installation';
import { checkConfig, checkDroppedFiles, checkPresence, checksFromProbe, checkSubfolder } from './project';
import { checkFeatureNeeds, checkNewerHooks } from './releases';
import type { Probe } from './round-trip';

/** Examines an install from end to end. It starts the registered command and the hosts, and changes no setting. */
export async function diagnose(given: Patient): Promise<Check[]> {
  const { places, hooks } = given.inventory;
  const used = HOST_IDS.filter((host) => hosts[host].program && hooks.some(({ source }) => source.host === host));
  const programs = await Promise.all(
    (used.length > 0 ? used : [DEFAULT_HOST]).map(async (host) => ({
      host,
      program: await askHost(host, places, given.env, given.cancel),
    })),
  );
  const hostVersions = Object.fromEntries(programs.map(({ host, program }) => [host, program?.version]));
  const inventory = loadInventory(places, undefined, hostVersions);
  const patient = { ...given, inventory };
  const installed = installations(places);
  const problems = registrationProblems(places, { runtimeSource: patient.runtimeSource, hostVersions });
  const under = (group: string, findings: CheckResult[]): Check[] => findings.map((finding) => ({ group, ...finding }));
  const checks: Check[] = [];
  let probe: Probe | undefined;
  for (const installation of installed) {
    const problem = problems.find((found) => found.installation.file === installation.file);
    const result = await checkInstallation(installation, problem, patient);
    checks.push(
      ...under(`${hosts[installation.host].name}, ${installation.scope} scope`, [
        ...result.findings,
        ...checkFeatureNeeds(installation, inventory),
      ]),
    );
    probe ??= result.probe;
  }
  const ofHosts = [
    ...programs.map(({ host, program }) => checkHostVersion(host, program)),
    ...(await Promise.all(used.map((host) => checkTrust(host, patient)))).flat(),
    ...used.flatMap((host) => checkFolderTrust(host, inventory)),
  ];
  const ofProject = [
    ...checkDroppedFiles(inventory, installed),
    ...checkNewerHooks(inventory, patient.env),
    ...checkPresence(inventory, installed),
    ...checkSubfolder(inventory),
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
