// The questions that lead to a payload.
import * as vscode from 'vscode';
import { HOST_IDS, type HostId } from '../../../hooks-runtime/contract/places';
import type { JsonObject } from '../../debug/answer/stdout';
import { sampleAbout } from '../../debug/fitting-sample';
import { eventOf, hosts, isToolEvent, matcherValues } from '../../hosts/hosts';
import { counted } from '../../manage/labels';
import type { Inventory } from '../../manifests/inventory';
import type { Project } from '../projects/projects';
import { chosen, type Services } from '../services';

export interface PayloadChoice extends vscode.QuickPickItem {
  host: HostId;
  /** Absent when the user is to describe the event. */
  payload?: JsonObject;
  editFirst?: true;
}

export async function pickPayload(
  _services: Services,
  _project: Project,
  {
    title,
    choices,
  }: { title: string; choices: PayloadChoice[]; accepts: (firing: { host: HostId; event: string }) => boolean },
): Promise<PayloadChoice> {
  const [only, another] = choices;
  return only && !another
    ? only
    : chosen(await vscode.window.showQuickPick(choices, { title, placeHolder: 'Choose an event' }));
}

async function pickEvent({ hooks }: Inventory): Promise<{ host: HostId; event: string }> {
  const used = HOST_IDS.filter((host) => host === 'claude' || hooks.some(({ source }) => source.host === host));
  const items = used.flatMap((host) =>
    hosts[host].events.map(({ name, when }) => {
      const count = hooks.filter(({ source, event }) => source.host === host && event === name).length;
      const description = [used.length > 1 && hosts[host].name, count > 0 && counted(count, 'hook')]
        .filter(Boolean)
        .join(' · ');
      return { label: name, description, detail: when, host, event: name, count };
    }),
  );
  items.sort((a, b) => Math.sign(b.count) - Math.sign(a.count));
  return chosen(await vscode.window.showQuickPick(items, { title: 'Explain', placeHolder: 'Which event?' }));
}

/** Asks for an event, then its tool or other matched value, then a command or file. The rest is edited as JSON. */
export async function describeEvent(project: Project): Promise<{ host: HostId; payload: JsonObject }> {
  const { host, event } = await pickEvent(project.inventory);
  const model = eventOf(host, event);
  const values = model ? [...matcherValues(host, model), ...(isToolEvent(model) ? ['mcp__server__tool'] : [])] : [];
  const placeHolder = `Which ${model?.matcher?.field.replaceAll('_', ' ')}?`;
  const value =
    values.length > 0
      ? chosen(await vscode.window.showQuickPick(values, { title: 'Explain', placeHolder }))
      : undefined;
  const example = value === 'Bash' ? 'git status' : ['Edit', 'Write', 'Read'].includes(value ?? '') && 'example.txt';
  const prompt = value === 'Bash' ? 'Which command?' : 'Which file?';
  const detail = example
    ? chosen(await vscode.window.showInputBox({ title: 'Explain', prompt, value: example }))
    : undefined;
  return { host, payload: sampleAbout(host, event, project.path, value, detail) };
}
