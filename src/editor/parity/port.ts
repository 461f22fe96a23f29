import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../../base/errors';
import { isInside } from '../../../base/paths';
import { HOST_IDS, type HostId } from '../../../contract/places';
import { hosts } from '../../../hosts/hosts';
import { offeredHosts } from '../../../hosts/offered';
import { sourcePath } from '../../manifests/labels';
import { counted } from '../../wording';
import { loadInventory, type Inventory } from '../../manifests/inventory';
import type { Manifest, Source } from '../../manifests/manifest';
import { pluginHooksSource } from '../../manifests/sources/plugin-files';
import { standardSource } from '../../manifests/sources/standard';
import { isComparable } from '../../parity/compare';
import { declarationNotes, ownHookFiles, pluginManifests } from '../../parity/plugin-files';
import { planPort, portReport, type PortPlan } from '../../parity/port';
import { applyInEditor, planInEditor } from '../apply-changes';
import { ReportPage } from '../debug/report-page';
import type { Project } from '../projects/projects';
import { pick } from '../prompts';
import type { Services } from '../services';

const PREVIEW_SCHEME = 'hookwright-port';

/** The hosts' files for the project, the user or the plugin that a target belongs to. */
function manifestsBeside({ scope, plugin }: Source, inventory: Inventory): Manifest[] {
  if (plugin) return pluginManifests(inventory, plugin.root);
  return inventory.manifests.filter(({ source }) => source.scope === scope && !source.plugin && !source.belongsIn);
}

/** For each plugin that is written in the project, the file that each host has or would get. */
function pluginTargets(inventory: Inventory, among: readonly HostId[]): Source[] {
  const plugins = inventory.manifests.flatMap(({ source: { plugin } }) =>
    plugin && isInside(inventory.places.project, plugin.root) ? plugin : [],
  );
  return [...new Map(plugins.map((plugin) => [plugin.root, plugin])).values()].flatMap((plugin) =>
    among
      .filter((host) => hosts[host].files.plugins)
      .map((host) => {
        const file = ownHookFiles(plugin, host)[0] ?? join(plugin.root, 'hooks', `${host}-hooks.json`);
        return pluginHooksSource(host, file, plugin);
      }),
  );
}

interface Direction {
  from: HostId;
  target: Source;
}

function planFor({ from, target }: Direction, { places }: Project): PortPlan {
  const plan = planPort(manifestsBeside(target, loadInventory(places)), from, target, places);
  const declaration = target.plugin ? declarationNotes(target.plugin, target.host, target.file) : [];
  return { ...plan, notes: [...plan.notes, ...declaration] };
}

async function pickDirection({ places }: Project): Promise<Direction> {
  const inventory = loadInventory(places);
  const offered = offeredHosts(places);
  const standard = (['project', 'user'] as const).flatMap((scope) =>
    offered.map((host) => standardSource(places, host, scope)),
  );
  const items = [...pluginTargets(inventory, offered), ...standard].flatMap((target) => {
    const having = manifestsBeside(target, inventory).filter(({ hooks }) => hooks.some(isComparable));
    return HOST_IDS.filter((from) => from !== target.host && having.some(({ source }) => source.host === from)).map(
      (from) => ({
        label: `${hosts[from].name} → ${hosts[target.host].name}`,
        description: `${target.scope} · ${sourcePath(target.file, places)}`,
        from,
        target,
      }),
    );
  });
  if (items.length === 0) throw new UserError('There are no project, plugin or user hooks to port.');
  return pick('Port Hooks', 'Which way? A preview comes first.', items);
}

/** Shows what porting would write and lose, and writes it on request. */
export class Porter implements vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(PREVIEW_SCHEME, {
    provideTextDocumentContent: ({ query }) => this.texts.get(query) ?? '',
  });

  constructor(private readonly services: Services) {}

  async preview(project: Project): Promise<void> {
    const direction = await pickDirection(project);
    const { target } = direction;
    const plan = (): PortPlan => planFor(direction, project);
    const planned = planInEditor(plan);
    const [change] = planned.changes;
    const page = this.services.get(ReportPage);
    if (!change) return page.show(portReport(planned, project.path, false), project, {});

    const name = basename(target.file);
    const sides = [change.before, change.after].map((text) => this.document(name, text));
    await vscode.commands.executeCommand('vscode.diff', ...sides, `${name} (preview)`, {
      viewColumn: vscode.ViewColumn.One,
    });
    const write = async (): Promise<void> => {
      const written = await applyInEditor(plan);
      project.refresh();
      page.show(portReport(written, project.path, true), project, {});
      await vscode.window.showTextDocument(vscode.Uri.file(target.file), { viewColumn: vscode.ViewColumn.One });
    };
    page.show(portReport(planned, project.path, false), project, {
      [`Add ${counted(planned.ported.length, 'Hook')}`]: write,
    });
  }

  dispose(): void {
    this.provider.dispose();
  }

  private document(name: string, text = ''): vscode.Uri {
    const query = String(this.texts.size);
    this.texts.set(query, text);
    return vscode.Uri.from({ scheme: PREVIEW_SCHEME, path: `/${name}`, query });
  }
}
