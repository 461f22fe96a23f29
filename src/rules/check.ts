import { loadConfig } from '../../contract/config';
import { MAX_CONFIG_BYTES, readConfigFile } from '../../contract/config-file';
import type { Places } from '../../contract/places';
import { isOurCommand } from '../../contract/registration';
import { readText } from '../../base/text-file';
import { features } from '../../hooks-runtime/features/list';
import type { Inventory } from '../manifests/inventory';
import type { HookEntry, Manifest } from '../manifests/manifest';
import { parseJson } from '../manifests/syntax/json';
import { Lines } from '../manifests/syntax/lines';
import { Disk } from './engine/disk';
import { mergedAcrossHosts, withoutEchoes, type RuleReport } from './engine/echoes';
import { ownersAmong } from './engine/owners';
import { rules } from './list';
import { projectOf } from './reading/anchors';
import type { FileContext, Finding, Severity, Surroundings } from './rule';

export interface CheckOptions extends Pick<Surroundings, 'places' | 'env' | 'inventory'> {
  disk?: Disk;
}

/** What is left of a half-typed handler says nothing about what its author means. */
function intactHooks({ source, text, hooks, problems }: Manifest): HookEntry[] {
  // Until a misplaced file is moved, it is not known what its paths start from.
  if (source.belongsIn) return [];
  // A comment or a trailing comma leaves the handler around it whole.
  const breaks = problems.filter(
    ({ kind, range }) => kind === 'invalid-syntax' && !/[,/]/.test(text.charAt(range.start)),
  );
  return hooks.filter(
    (hook) => !breaks.some(({ range }) => hook.range.start < range.start && range.end < hook.range.end),
  );
}

const hookRules = rules.filter((rule) => 'checkHook' in rule);

function reportsOn(context: FileContext): RuleReport[] {
  const reports: RuleReport[] = [];
  for (const rule of rules) for (const report of rule.checkFile?.(context) ?? []) reports.push({ ...report, rule });
  for (const hook of intactHooks(context.manifest)) {
    for (const rule of hookRules) {
      for (const report of rule.checkHook?.(hook, context) ?? []) reports.push({ ...report, rule });
    }
  }
  return reports;
}

/** The rules that a project's hookwright.json, or failing that the user's, switches off. */
function switchedOff(places: Places): Set<string> {
  const switches = Object.entries(loadConfig(places, features).rules);
  return new Set(switches.flatMap(([id, state]) => (state === 'off' ? [id] : [])));
}

function findingsOf(
  { file, lines, hooks }: Pick<Manifest, 'lines' | 'hooks'> & { file: string },
  reports: RuleReport[],
  off: ReadonlySet<string>,
): Finding[] {
  const ownersOf = ownersAmong(hooks);
  const ours = new Set(hooks.flatMap(({ id, command }) => (isOurCommand(command) ? [id] : [])));
  // Our own matchers name tools of older host releases on purpose.
  const isOurLeftover = ({ rule, severity, hookIds }: Finding): boolean =>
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

/** Runs every rule on some files. It reads the scripts that their hooks name, and runs nothing. */
export function checkManifests(manifests: readonly Manifest[], options: CheckOptions): Finding[] {
  const surroundings: Surroundings = { ...options, disk: options.disk ?? new Disk(), manifests };
  const reports = new Map(manifests.map((manifest) => [manifest, reportsOn({ ...surroundings, manifest })]));
  // The inventory may hold its own reading of a file.
  const byFile = new Map([...reports].map(([{ source }, found]) => [`${source.host}:${source.file}`, found]));
  for (const rule of rules) {
    for (const { manifest, ...report } of rule.checkAll?.(surroundings) ?? []) {
      byFile.get(`${manifest.source.host}:${manifest.source.file}`)?.push({ ...report, rule });
    }
  }
  const offByProject = new Map<string, Set<string>>();
  const findings = [...reports].flatMap(([manifest, found]) => {
    const project = projectOf(manifest.source, options.places);
    const off = offByProject.get(project) ?? switchedOff({ ...options.places, project });
    offByProject.set(project, off);
    return findingsOf({ ...manifest, file: manifest.source.file }, found, off);
  });
  return mergedAcrossHosts(findings);
}

/** The findings in a hookwright.json, and its text. `unsaved` stands in for the disk. */
export function checkConfig(file: string, places: Places, unsaved?: string): { text: string; findings: Finding[] } {
  const { problems } = readConfigFile(file, features, unsaved);
  const isReadable = !problems.some(({ kind }) => kind === 'unreadable');
  const text = unsaved ?? (isReadable ? readText(file, MAX_CONFIG_BYTES) : undefined) ?? '';
  const context = { file, places, text, root: parseJson(text).root, problems, ruleIds: rules.map(({ id }) => id) };
  const reports = rules.flatMap((rule) =>
    [...(rule.checkConfig?.(context) ?? [])].map((report) => ({ ...report, rule })),
  );
  return { text, findings: findingsOf({ file, lines: new Lines(text), hooks: [] }, reports, switchedOff(places)) };
}

/** The findings in every file that feeds a project's hooks. */
export function checkInventory(inventory: Inventory, env: NodeJS.ProcessEnv, disk?: Disk): Finding[] {
  return checkManifests(inventory.manifests, { places: inventory.places, env, inventory, disk });
}

const BY_WEIGHT: readonly Severity[] = ['error', 'warning', 'hint'];

/** Each hook's findings by its id, the most severe first. */
export function findingsByHook(findings: readonly Finding[]): Map<string, Finding[]> {
  const byHook = new Map<string, Finding[]>();
  for (const finding of findings.toSorted((a, b) => BY_WEIGHT.indexOf(a.severity) - BY_WEIGHT.indexOf(b.severity))) {
    for (const id of finding.hookIds) byHook.set(id, [...(byHook.get(id) ?? []), finding]);
  }
  return byHook;
}
