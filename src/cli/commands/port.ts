import { extname, resolve } from 'node:path';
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
import { otherHost } from '../../parity/reach';
import { displayPath } from '../../../base/paths';
import { printable } from '../../wording';
import { UsageError, type Command, type Invocation } from '../command';
import { diffText } from '../diff-text';
import { entryJson } from '../hook-json';
import { reportText } from '../report-text';
import { warnInSubfolder } from '../subfolder';

function nothingToPort(manifests: readonly Manifest[], from?: HostId): UserError {
  const broken = manifests.find(({ source, dropped }) => dropped && source.host === (from ?? source.host));
  const remedy = broken
    ? `${broken.source.file} cannot be loaded: "hookwright check" says why.`
    : 'Check --scope and --file.';
  return new UserError(`No ${from ? `${hosts[from].name} ` : ''}hooks were found to port. ${remedy}`);
}

function destination(invocation: Invocation, manifests: readonly Manifest[]): HostId {
  const having = HOST_IDS.filter((host) =>
    manifests.some(({ source, hooks }) => source.host === host && hooks.some(isComparable)),
  );
  const to = HOST_IDS.find((host) => host === invocation.text('to'));
  if (to && !having.includes(otherHost(to))) throw nothingToPort(manifests, otherHost(to));
  if (to) return to;
  if (!having[0]) throw nothingToPort(manifests);
  if (having[1]) throw new UsageError('Both hosts have hooks. Say which way with --to claude or --to codex.');
  return otherHost(having[0]);
}

/** Both hosts' files of the scope, or else of the plugin in this folder. */
function manifestsToPort(invocation: Invocation, inventory: Inventory, file: string | undefined): Manifest[] {
  if (file)
    return including(inventory, file)
      .manifests.filter(({ source }) => source.file === file)
      .slice(0, 1);
  const loaded = inventory.manifests.filter(({ source }) => !source.belongsIn);
  const inScope = loaded.filter(({ source }) => source.scope === (invocation.text('scope') ?? 'project'));
  if (invocation.text('scope') || inScope.some(({ hooks, dropped }) => dropped || hooks.some(isComparable)))
    return inScope;
  return pluginManifests(inventory, invocation.cwd);
}

function plan(invocation: Invocation, places: Places): PortPlan {
  const [file, into] = ['file', 'into']
    .map((option) => invocation.text(option))
    .map((path) => path && resolve(invocation.cwd, path));
  const inventory = loadInventory(places);
  const manifests = manifestsToPort(invocation, inventory, file);
  const to = destination(invocation, manifests);
  if (
    into &&
    (extname(into) !== '.json' || manifests.some(({ source }) => source.file === into && source.host !== to))
  ) {
    throw new UsageError('--into takes a .json file other than the one that the hooks come from.');
  }
  const plugin = manifests[0]?.source.plugin;
  if (!plugin) {
    const standard = standardSource(places, to, invocation.text('scope') === 'user' ? 'user' : 'project');
    return planPort(manifests, into ? { ...standard, file: into } : standard, places);
  }
  const targetFile = into ?? ownHookFiles(plugin, to)[0];
  if (!targetFile) {
    throw new UsageError(
      `The plugin has no hook file that only ${hosts[to].name} reads. Name one, such as --into hooks/${to}-hooks.json.`,
    );
  }
  const planned = planPort(manifests, pluginHooksSource(to, targetFile, plugin), places);
  return { ...planned, notes: [...planned.notes, ...declarationNotes(plugin, to, targetFile)] };
}

export const portCommand: Command = {
  name: 'port',
  summary: "Convert one host's hooks for the other and name every loss; only a preview without --write",
  options: {
    to: { type: 'string', choices: HOST_IDS, help: 'The host to add hooks to (default: the one that has none)' },
    scope: {
      type: 'string',
      choices: ['project', 'user'],
      help: "Whose hooks (default: the project's, else the plugin's in this folder)",
    },
    file: { type: 'string', value: 'FILE', help: "Convert this file's hooks instead" },
    into: { type: 'string', value: 'FILE', help: "Add them to this JSON file instead of the other host's own" },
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
        ported: planned.ported.map(({ hook, matcher = null, handler, losses }) => ({
          ...entryJson(hook, cwd),
          becomes: { matcher, handler },
          losses,
        })),
        skipped: planned.skipped.map(({ hook, reason }) => ({ ...entryJson(hook, cwd), reason })),
        notes: planned.notes,
        diff,
      },
    };
  },
};
