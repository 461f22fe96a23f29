import { groupBy } from '../../base/group-by';
import { isInside, realPath } from '../../base/paths';
import { oldestOf } from '../../base/versions';
import { loadConfig, type Config } from '../../contract/config';
import { MAX_CONFIG_BYTES, readConfigFile } from '../../contract/config-file';
import type { Places } from '../../contract/places';
import { isOurCommand } from '../../contract/registration';
import { readText } from '../../base/text-file';
import { features } from '../../hooks-runtime/features/list';
import { allHosts, hosts } from '../../hosts/hosts';
import type { HostVersions } from '../../hosts/model';
import type { Inventory } from '../manifests/inventory';
import type { HookEntry, Manifest, Source } from '../manifests/manifest';
import { judgedBy, withOtherReaders } from '../manifests/parse';
import { isSharedWithOtherTool } from '../../hosts/files/other-tools';
import { parseJson } from '../../base/syntax/json';
import { Lines } from '../../base/syntax/lines';
import { Disk } from './engine/disk';
import { withoutEchoes, type RuleReport } from './engine/echoes';
import { ownersAmong } from './engine/owners';
import { joinReadings } from './engine/readings';
import { rules } from './list';
import { invalidSyntax } from './loading/invalid-syntax';
import { misreadValue } from './loading/misread-value';
import { projectOf } from './reading/anchors';
import type { FileContext, RuleFinding, Severity, Surroundings } from './rule';

export interface CheckOptions extends Pick<Surroundings, 'places' | 'env' | 'inventory' | 'parity'> {
  disk?: Disk;
  /** Releases to judge as, whatever the config says. */
  hostVersions?: HostVersions;
}

function intactHooks({ source, hooks, breaks = [] }: Manifest): HookEntry[] {
  // Until a misplaced file is moved, it is not known what its paths start from.
  if (source.belongsIn) return [];
  return hooks.filter(({ range }) => !breaks.some(({ start }) => range.start < start && start < range.end));
}

const loadingRules = rules.filter(({ category }) => category === 'Loading');
const namingBreaks = [invalidSyntax, misreadValue];
const hookRules = rules.filter((rule) => 'checkHook' in rule);

function reportsOn(context: FileContext): RuleReport[] {
  const reports: RuleReport[] = [];
  // What a host does with the commands in another's file cannot be told from its docs.
  const { host, owner } = context.manifest.source;
  const isLoadingOnly = owner && hosts[host].fromDocs;
  for (const rule of isLoadingOnly ? loadingRules : rules)
    for (const report of rule.checkFile?.(context) ?? []) reports.push({ ...report, rule });
  for (const hook of isLoadingOnly ? [] : intactHooks(context.manifest)) {
    for (const rule of hookRules) {
      for (const report of rule.checkHook?.(hook, context) ?? []) reports.push({ ...report, rule });
    }
  }
  const { breaks = [] } = context.manifest;
  const isInBreak = ({ range, script }: RuleReport): boolean =>
    !script && breaks.some(({ start, end }) => start <= range.start && range.end <= end);
  return reports.filter((report) => namingBreaks.includes(report.rule) || !isInBreak(report));
}

/** The rules that a project's hookwright.json, or failing that the user's, switches off. */
function switchedOff({ rules: switches }: Config): Set<string> {
  return new Set(Object.entries(switches).flatMap(([id, state]) => (state === 'off' ? [id] : [])));
}

/** The oldest release that is known to read a file: the installed one, and for a file that is shared the team's. */
function versionReading(
  { host, scope, file, plugin }: Source,
  config: Config,
  options: CheckOptions,
): string | undefined {
  const isPersonal =
    ['managed', 'user', 'local'].includes(scope) ||
    (plugin && isInside(hosts[host].files.userFolder(options.places), file));
  return (
    options.hostVersions?.[host] ??
    oldestOf(options.inventory?.hostVersions[host], isPersonal ? undefined : config.hostVersions[host])
  );
}

function findingsOf(
  { file, lines, hooks }: Pick<Manifest, 'lines' | 'hooks'> & { file: string },
  reports: RuleReport[],
  off: ReadonlySet<string>,
): RuleFinding[] {
  const ownersOf = ownersAmong(hooks);
  const ours = new Set(hooks.flatMap(({ id, command }) => (isOurCommand(command) ? [id] : [])));
  // Our own matchers name tools of older host releases on purpose.
  const isOurLeftover = ({ rule, severity, hookIds }: RuleFinding): boolean =>
    rule === 'dead-matcher' && severity === 'hint' && hookIds.length > 0 && hookIds.every((id) => ours.has(id));
  // Echoes go first, or switching a rule off would bring them out.
  return withoutEchoes(reports)
    .filter(({ rule }) => !off.has(rule.id))
    .map(({ rule, range, severity = rule.severity, message, fixes = [] }) => ({
      file,
      range,
      start: lines.positionAt(range.start),
      end: lines.positionAt(range.end),
      severity,
      rule: rule.id,
      message,
      fixes,
      hookIds: ownersOf(range),
    }))
    .filter((finding) => !isOurLeftover(finding));
}

/** Each hook is judged alone, and what several hooks have to say about one line is merged later. */
function findingsInScripts(reports: RuleReport[], off: ReadonlySet<string>): RuleFinding[] {
  const byScript = groupBy(reports, ({ script }) => `${script?.hookId} ${script?.file}`);
  return byScript.flatMap(([, found]) => {
    const [{ script }] = found;
    const findings = script
      ? findingsOf({ file: script.file, lines: new Lines(script.text), hooks: [] }, found, off)
      : [];
    return findings.map((finding) => ({ ...finding, hookIds: script ? [script.hookId] : [] }));
  });
}

/** What repairs a file for one of its readers may break it for another. */
const withoutSafeFixes = (report: RuleReport): RuleReport => ({
  ...report,
  fixes: report.fixes?.map((fix) => ({ ...fix, safe: fix.safe && fix.edits.length === 0 })),
});

/** The files as each host in use reads them, or as the one host that was asked about does. */
export const readingsOf = (files: readonly Manifest[], places: Places): Manifest[] =>
  withOtherReaders(files, places).filter(({ source }) => source.host === (places.askedHost ?? source.host));

/** Whether a link makes a file another host's too, so that what mends it for one may break it for the other. */
function isLinkedAcrossHosts(source: Source, places: Places): boolean {
  const [target, project] = [realPath(source.file), projectOf(source, places)];
  return allHosts
    .filter(({ id }) => id !== source.host)
    .flatMap(({ files }) =>
      (['project', 'user'] as const).map((scope) => files.standard({ ...places, project }, scope)),
    )
    .some(({ file }) => file !== source.file && realPath(file) === target);
}

/** Runs every rule on some files. It reads the scripts that their hooks name, and runs nothing. */
export function checkManifests(files: readonly Manifest[], options: CheckOptions): RuleFinding[] {
  const configs = new Map<string, Config>();
  const configOf = ({ source }: Manifest): Config => {
    const project = projectOf(source, options.places);
    const config = configs.get(project) ?? loadConfig({ ...options.places, project }, features);
    configs.set(project, config);
    return config;
  };
  const manifests = readingsOf(files, options.places).map((file) =>
    judgedBy(file, versionReading(file.source, configOf(file), options)),
  );
  const surroundings: Surroundings = { ...options, disk: options.disk ?? new Disk(), manifests };
  const reports = new Map(manifests.map((manifest) => [manifest, reportsOn({ ...surroundings, manifest })]));
  // The inventory may hold its own reading of a file.
  const byFile = new Map([...reports].map(([{ source }, found]) => [`${source.host}:${source.file}`, found]));
  for (const rule of rules) {
    for (const { manifest, ...report } of rule.checkAll?.(surroundings) ?? []) {
      byFile.get(`${manifest.source.host}:${manifest.source.file}`)?.push({ ...report, rule });
    }
  }
  const findings = [...reports].map(([manifest, found]) => {
    const { source } = manifest;
    const isShared =
      !source.owner &&
      found.some(({ fixes }) => fixes?.length) &&
      (isSharedWithOtherTool(source) || isLinkedAcrossHosts(source, surroundings.places));
    const offered = isShared ? found.map(withoutSafeFixes) : found;
    const off = switchedOff(configOf(manifest));
    const own = offered.filter(({ script }) => !script);
    const inFile = findingsOf({ ...manifest, file: source.file }, own, off);
    return { manifest, findings: [...inFile, ...findingsInScripts(offered, off)] };
  });
  return joinReadings(findings);
}

/** The findings in a hookwright.json, and its text. `unsaved` stands in for the disk. */
export function checkConfig(file: string, places: Places, unsaved?: string): { text: string; findings: RuleFinding[] } {
  const { problems } = readConfigFile(file, features, unsaved);
  const isReadable = !problems.some(({ kind }) => kind === 'unreadable');
  const text = unsaved ?? (isReadable ? readText(file, MAX_CONFIG_BYTES) : undefined) ?? '';
  const context = { file, places, text, root: parseJson(text).root, problems, ruleIds: rules.map(({ id }) => id) };
  const reports = rules.flatMap((rule) =>
    [...(rule.checkConfig?.(context) ?? [])].map((report) => ({ ...report, rule })),
  );
  const off = switchedOff(loadConfig(places, features));
  return { text, findings: findingsOf({ file, lines: new Lines(text), hooks: [] }, reports, off) };
}

/** The findings in every file that feeds a project's hooks. */
export function checkInventory(inventory: Inventory, env: NodeJS.ProcessEnv, disk?: Disk): RuleFinding[] {
  return checkManifests(inventory.manifests, { places: inventory.places, env, inventory, disk });
}

const BY_WEIGHT: readonly Severity[] = ['error', 'warning', 'hint'];

/** Each hook's findings by its id, the most severe first. */
export function findingsByHook(findings: readonly RuleFinding[]): Map<string, RuleFinding[]> {
  const byHook = new Map<string, RuleFinding[]>();
  for (const finding of findings.toSorted((a, b) => BY_WEIGHT.indexOf(a.severity) - BY_WEIGHT.indexOf(b.severity))) {
    for (const id of finding.hookIds) byHook.set(id, [...(byHook.get(id) ?? []), finding]);
  }
  return byHook;
}
