import type { Places } from '../../../contract/places';
import { allHosts } from '../../../hosts/hosts';
import type { Host } from '../../../hosts/host';
import { inLifecycleOrder } from '../../manifests/labels';
import { hookRow, passesFilter } from '../../hook-tree/hook-row';
import { loadInstalledInventory } from '../../debug/host-program';
import type { Hook, Inventory } from '../../manifests/inventory';
import { readManifest } from '../../manifests/parse';
import { standardSource } from '../../manifests/sources/standard';
import { repositoryOf } from '../../../base/checkout';
import { printable } from '../../wording';
import type { Command } from '../command';
import { hookJson } from '../hook-json';
import { hostFilter, namedHost, placesAsked } from '../host-option';

function ofHost(inventory: Inventory, host: string | undefined): Inventory {
  const wanted = ({ source }: Pick<Hook, 'source'>): boolean => (host ?? source.host) === source.host;
  return { ...inventory, hooks: inventory.hooks.filter(wanted), manifests: inventory.manifests.filter(wanted) };
}

/** Says why the hooks at the repository's root are missing from a subfolder's list. */
function subfolderNote({ id, name, running }: Host, places: Places): string[] {
  const { root } = repositoryOf(places.project);
  if (!running.readOnlyAtStart || root === places.project || root === places.home) return [];
  const above = readManifest(standardSource({ ...places, project: root }, id, 'project'));
  return above?.hooks.length
    ? ['', `${name} runs the hooks in ${above.source.file} only when it starts in ${root}, not in this subfolder.`]
    : [];
}

function trustNote({ id, name, trust }: Host, { hooks }: Inventory): string[] {
  const runsAny = hooks.some(({ active, source }) => active && source.host === id);
  return trust && runsAny ? ['', `${trust.step} "hookwright doctor" asks ${name} which are.`] : [];
}

export const listCommand: Command = {
  name: 'list',
  summary: 'List every hook of the agents in use in this folder, and say why any will not run',
  positionals: '[WORD...]',
  options: {
    by: { type: 'string', choices: ['event', 'source'], help: 'How to group (default: event). WORDs filter the list' },
    host: hostFilter('Only the hooks of one agent (default: all that are in use here)'),
  },
  async run(invocation) {
    const { cwd, env, positionals, format, text } = invocation;
    const named = namedHost(invocation);
    const everything = await loadInstalledInventory(placesAsked(invocation), env);
    const inventory = ofHost(everything, named);
    const filter = positionals.join(' ');
    if (format === 'json') {
      const hooks = inLifecycleOrder(inventory.hooks).filter(
        (hook) => !filter || passesFilter(hook, hookRow(hook, { findings: [] }, inventory.places), filter),
      );
      return { exitCode: 0, text: '', json: { hooks: hooks.map((hook) => hookJson(hook, cwd)) } };
    }

    // Only the text gives each hook's health, which takes all the rules.
    const { hookOutline } = await import('../hook-outline');
    const lines = hookOutline(
      inventory,
      everything,
      { groupBy: text('by') === 'source' ? 'source' : 'event', filter },
      env,
    );
    if (filter ? lines.length === 0 : inventory.hooks.length === 0) {
      lines.push(
        everything.hooks.length > 0 ? 'No hook matches.' : 'No hooks. "hookwright install" adds Hookwright\'s own.',
      );
    }
    for (const host of allHosts.filter(({ id }) => (named ?? id) === id))
      lines.push(...subfolderNote(host, everything.places), ...trustNote(host, inventory));
    return { exitCode: 0, text: lines.map((line) => printable(line.replaceAll('\n', ' '))).join('\n'), json: {} };
  },
};
