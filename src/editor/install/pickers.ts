import * as vscode from 'vscode';
import { mergeConfig, readConfigLayers } from '../../../contract/config';
import type { HostId, Places } from '../../../contract/places';
import { features } from '../../../hooks-runtime/features/list';
import { hosts } from '../../../hosts/hosts';
import { offeredHosts } from '../../../hosts/offered';
import type { Switches } from '../../install/config-edit';
import { installationAt, installations, type Target } from '../../install/installations';
import { formOf, RUNTIME_FORMS, type RuntimeForm } from '../../install/runtime-form';
import { pick } from '../prompts';
import { scopeItem, scopesToOffer } from '../scope-items';
import { chosen } from '../services';
import { registrationFile, scopesOf, wires } from '../../../hosts/wires';
import { supports } from '../../../hosts/wire';
import { withHostName } from '../../manifests/labels';

const separator = (label: string): vscode.QuickPickItem => ({ label, kind: vscode.QuickPickItemKind.Separator });

export function targetItem(places: Places, target: Target): vscode.QuickPickItem & { target: Target } {
  const item = scopeItem(target.scope, registrationFile(places, target.host, target.scope), places);
  return {
    ...item,
    target,
    label: withHostName(item.label, target.host),
    description: installationAt(places, target) ? `${item.description} · installed` : item.description,
  };
}

type Choice = vscode.QuickPickItem & { target?: Target; form?: RuntimeForm };

const FORMS: Record<RuntimeForm, { label: string; detail: string }> = {
  committed: {
    label: 'Project',
    detail: 'Works after a clone. Commits about 2 MB of generated code.',
  },
  shared: {
    label: 'Project, launcher only',
    detail: 'Commits one short file. Each teammate must have Hookwright.',
  },
};

function choicesFor(places: Places, target: Target): Choice[] {
  if (target.scope !== 'project') return [targetItem(places, target)];
  const item = scopeItem(target.scope, registrationFile(places, target.host, target.scope), places);
  const installed = installations(places).filter(({ scope }) => scope === 'project');
  const present = installed.length > 0 ? formOf(places) : undefined;
  const state = (form: RuntimeForm): string | false =>
    present === form
      ? installed.some(({ host }) => host === target.host) && 'installed'
      : present !== undefined && 'switches this project';
  // The form that the project has comes first, so that Enter keeps it.
  return RUNTIME_FORMS.toSorted((a, b) => Number(b === present) - Number(a === present)).map((form) => ({
    ...item,
    target,
    form,
    label: withHostName(FORMS[form].label, target.host),
    description: [item.description, state(form)].filter(Boolean).join(' · '),
    detail: FORMS[form].detail,
  }));
}

export async function pickTarget(places: Places): Promise<Target & { form?: RuntimeForm }> {
  const section = (host: HostId): Choice[] => [
    separator(hosts[host].name),
    ...scopesToOffer(scopesOf(host)).flatMap((scope) => choicesFor(places, { host, scope })),
  ];
  const items = offeredHosts(places)
    .filter((host) => scopesOf(host).length > 0)
    .flatMap(section);
  const { target, form } = await pick('Install Hooks (1/2)', 'Where should the hooks be registered?', items);
  return { ...chosen(target), form };
}

/** Only the features whose box the user changed. */
export async function pickFeatures(places: Places, { host, scope }: Target): Promise<Switches> {
  const layers = readConfigLayers(places, features);
  const on = mergeConfig(scope === 'user' ? { user: layers.user } : layers, features).enabled.map(
    ({ feature }) => feature.id,
  );
  const offered = features.filter((feature) => supports(wires[host], feature.needs));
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
      ignoreFocusOut: true,
      matchOnDescription: true,
    },
  );
  const wanted = chosen(picked).map(({ label }) => label);
  return Object.fromEntries(
    offered.filter(({ id }) => wanted.includes(id) !== on.includes(id)).map(({ id }) => [id, wanted.includes(id)]),
  );
}
