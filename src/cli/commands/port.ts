import { extname } from 'node:path';
import { UserError } from '../../../base/errors';
import { HOST_IDS, placesOf, type HostId, type Places } from '../../../contract/places';
import { including } from '../../debug/loose-file';
import { hosts } from '../../../hosts/hosts';
import { planAndApply } from '../../manifests/edit/file-change';
import { loadInventory, type Inventory } from '../../manifests/inventory';
import type { Manifest } from '../../manifests/manifest';
import { pluginHooksSource } from '../../manifests/sources/plugin-files';
import { standardSource } from '../../manifests/sources/standard';
import { isComparable } from '../../parity/compare';
import { declarationNotes, ownHookFiles, pluginManifests } from '../../parity/plugin-files';
import { planPort, portReport, type PortPlan } from '../../parity/port';
import { absolutePath, displayPath } from '../../../base/paths';
import { printable } from '../../wording';
import { UsageError, type Command, type Invocation } from '../command';
import { diffText } from '../diff-text';
import { entryJson } from '../hook-json';
import { reportText } from '../report-text';
import { warnInSubfolder } from '../subfolder';
import { namedHost } from '../host-option';

function nothingToPort(manifests: readonly Manifest[], from?: HostId, to?: HostId): UserError {
  const broken = manifests.find(({ source, dropped }) => dropped && (from ? source.host === from : source.host !== to));
  const remedy = broken
    ? `${broken.source.file} cannot be loaded: "hookwright check" says why.`
    : 'Check --scope and --file.';
  return new UserError(
    `No ${from ? `${hosts[from].name} ` : ''}hooks were found to port${to ? ` to ${hosts[to].name}` : ''}. ${remedy}`,
  );
}

function direction(invocation: Invocation, manifests: readonly Manifest[]): { from: HostId; to: HostId } {
  const having = HOST_IDS.filter((host) =>
    manifests.some(({ source, hooks }) => source.host === host && hooks.some(isComparable)),
  );
  const [namedFrom, namedTo] = ['from', 'to'].map((option) => namedHost(invocation, option));
  if (namedFrom && namedFrom === namedTo) throw new UsageError('--from and --to name the same host.');
  const from = having.find((host) => (namedFrom ? host === namedFrom : host !== namedTo));
  if (!from) throw nothingToPort(manifests, namedFrom, namedTo);
  const to = namedTo ?? HOST_IDS.find((host) => hosts[host].alwaysOffered && !having.includes(host));
  if (to) return { from, to };
  const choices = having.filter((host) => host !== namedFrom).map((host) => `--to ${host}`);
  throw new UsageError(
    `${having.length > 2 ? 'Several' : 'Both'} hosts have hooks. Say which way with ${choices.join(' or ')}.`,
  );
}

/** The hosts' files of the scope, or else of the plugin in this folder. */
function manifestsToPort(invocation: Invocation, inventory: Inventory, file: string | undefined): Manifest[] {
  if (file)
    return including(inventory, file)
      .manifests.filter(({ source }) => source.file === file)
      .slice(0, 1);
  const loaded = inventory.manifests.filter(({ source }) => !source.belongsIn && !source.owner);
  const inScope = loaded.filter(({ source }) => source.scope === (invocation.text('scope') ?? 'project'));
  if (invocation.text('scope') || inScope.some(({ hooks, dropped }) => dropped || hooks.some(isComparable)))
    return inScope;
  return pluginManifests(inventory, invocation.cwd);
}

function plan(invocation: Invocation, places: Places): PortPlan {
  const [file, into] = ['file', 'into']
    .map((option) => invocation.text(option))
    .map((path) => path && absolutePath(invocation.cwd, path));
  const inventory = loadInventory(places);
  const manifests = manifestsToPort(invocation, inventory, file);
  const { from, to } = direction(invocation, manifests);
  if (
    into &&
    (extname(into) !== '.json' || manifests.some(({ source }) => source.file === into && source.host !== to))
  ) {
    throw new UsageError('--into takes a .json file other than the one that the hooks come from.');
  }
  const plugin = manifests[0]?.source.plugin;
  if (!plugin) {
    const standard = standardSource(places, to, invocation.text('scope') === 'user' ? 'user' : 'project');
    return planPort(manifests, from, into ? { ...standard, file: into } : standard, places);
  }
  const targetFile = into ?? ownHookFiles(plugin, to)[0];
  if (!targetFile) {
    throw new UsageError(
      `The plugin has no hook file that only ${hosts[to].name} reads. Name one, such as --into hooks/${to}-hooks.json.`,
    );
  }
  const planned = planPort(manifests, from, pluginHooksSource(to, targetFile, plugin), places);
  return { ...planned, notes: [...planned.notes, ...declarationNotes(plugin, to, targetFile)] };
}

export const portCommand: Command = {
  name: 'port',
  summary: "Convert one host's hooks for another and name every loss; only a preview without --write",
  options: {
    from: {
      type: 'string',
      choices: HOST_IDS,
      help: 'The host whose hooks to convert (default: the first that has any)',
    },
    to: { type: 'string', choices: HOST_IDS, help: 'The host to add hooks to (default: the one that has none)' },
    scope: {
      type: 'string',
      choices: ['project', 'user'],
      help: "Whose hooks (default: the project's, else the plugin's in this folder)",
    },
    file: { type: 'string', value: 'FILE', help: "Convert this file's hooks instead" },
    into: { type: 'string', value: 'FILE', help: "Add them to this JSON file instead of that host's own" },
    write: { type: 'boolean', help: 'Make the change' },
  },
  async run(invocation) {
    const { cwd, env } = invocation;
    warnInSubfolder(invocation);
    const write = invocation.flag('write');
    const makePlan = (): PortPlan => plan(invocation, placesOf(cwd, env));
    const planned = write ? await planAndApply(makePlan) : makePlan();
    const [change] = planned.changes;
    const file = displayPath(planned.target.file, cwd);
    const diff = change ? diffText(change, cwd) : '';
    const preview =
      change && !write ? `\n\n${printable(diff)}\nNothing was written. Add --write to make this change.` : '';
    return {
      exitCode: 0,
      text: reportText(portReport(planned, cwd, write)) + preview,
      json: {
        to: planned.target.host,
        file,
        written: write && change !== undefined,
        ported: planned.ported.map(({ hook, event, matchers, handler, losses }) => ({
          ...entryJson(hook, cwd),
          becomes: { event, matcher: matchers.join('|') || null, handler },
          losses,
        })),
        skipped: planned.skipped.map(({ hook, reason }) => ({ ...entryJson(hook, cwd), reason })),
        notes: planned.notes,
        diff,
      },
    };
  },
};
