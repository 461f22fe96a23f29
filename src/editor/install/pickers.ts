import { relative } from 'node:path';
import * as vscode from 'vscode';
import { mergeConfig, readConfigLayers } from '../../../hooks-runtime/contract/config';
import { isInside, type HostId, type InstallScope, type Places } from '../../../hooks-runtime/contract/places';
import { registrationFile, scopesOf } from '../../../hooks-runtime/contract/registration';
import { features } from '../../../hooks-runtime/features/list';
import { hosts } from '../../hosts/hosts';
import type { Switches } from '../../install/config-edit';
import { installationAt, type Target } from '../../install/installations';
import { chosen } from '../services';

const SCOPES: Record<InstallScope, { label: string; icon: string; detail: string }> = {
  project: {
    label: 'Project',
    icon: 'repo',
    detail: 'For everyone on this project. Commit it; teammates need only Node.',
  },
  local: { label: 'Local', icon: 'device-desktop', detail: 'For you, in this project.' },
  user: { label: 'User', icon: 'account', detail: 'For you, in every project.' },
};

const separator = (label: string): vscode.QuickPickItem => ({ label, kind: vscode.QuickPickItemKind.Separator });

export function targetItem(places: Places, target: Target): vscode.QuickPickItem & { target: Target } {
  const { label, icon, detail } = SCOPES[target.scope];
  const file = registrationFile(places, target.host, target.scope);
  const base = target.scope === 'user' ? places.home : places.project;
  const path = isInside(base, file)
    ? `${target.scope === 'user' ? '~/' : ''}${relative(base, file).replaceAll('\\', '/')}`
    : file;
  return {
    target,
    label: target.host === 'codex' ? `${label} (Codex)` : label,
    iconPath: new vscode.ThemeIcon(icon),
    description: installationAt(places, target) ? `${path} · installed` : path,
    detail,
  };
}

export async function pickTarget(places: Places): Promise<Target> {
  const section = (host: HostId): (vscode.QuickPickItem & { target?: Target })[] => [
    separator(hosts[host].name),
    ...(['project', 'local', 'user'] as const)
      .filter((scope) => scopesOf(host).includes(scope))
      .map((scope) => targetItem(places, { host, scope })),
  ];
  const options = { title: 'Install Hooks (1/2)', placeHolder: 'Where should the hooks be registered?' };
  return chosen((await vscode.window.showQuickPick([...section('claude'), ...section('codex')], options))?.target);
}

/** Only the features whose box the user changed. */
export async function pickFeatures(places: Places, { host, scope }: Target): Promise<Switches> {
  const layers = readConfigLayers(places, features);
  const on = mergeConfig(scope === 'user' ? { user: layers.user } : layers, features).enabled.map(
    ({ feature }) => feature.id,
  );
  const offered = features.filter((feature) => feature.hosts?.[host] !== false);
  const items = (byDefault: boolean): vscode.QuickPickItem[] =>
    offered
      .filter(({ onByDefault = false }) => onByDefault === byDefault)
      .map(({ id, summary }) => ({ label: id, description: summary, picked: on.includes(id) }));
  const picked = await vscode.window.showQuickPick(
    [separator('Recommended'), ...items(true), separator('Optional'), ...items(false)],
    {
      title: 'Install Hooks (2/2)',
      placeHolder: 'Choose features. You can change them later in the Hooks view.',
      canPickMany: true,
      matchOnDescription: true,
    },
  );
  const wanted = chosen(picked).map(({ label }) => label);
  return Object.fromEntries(
    offered.filter(({ id }) => wanted.includes(id) !== on.includes(id)).map(({ id }) => [id, wanted.includes(id)]),
  );
}
