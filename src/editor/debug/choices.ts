// The questions that lead to a payload.
import * as vscode from 'vscode';
import { isRecord } from '../../../base/json';
import { DEFAULT_HOST, HOST_IDS, type HostId } from '../../../contract/places';
import type { Firing } from '../../activity/session';
import type { JsonObject } from '../../../hosts/answer/stdout';
import { sampleAbout } from '../../debug/fitting-sample';
import { eventOf, hosts, isToolEvent, matcherValues, mcpToolName } from '../../../hosts/hosts';
import { shellTool } from '../../../hosts/wire';
import { wires } from '../../../hosts/wires';
import { clip } from '../../manifests/hook-name';
import { counted } from '../../wording';
import type { Inventory } from '../../manifests/inventory';
import { Activity } from '../activity/activity';
import { plainLabel } from '../plain-label';
import type { Project } from '../projects/projects';
import { askText, pick } from '../prompts';
import type { Services } from '../services';

const RECORDED_CHOICES = 20;

interface PayloadChoice extends vscode.QuickPickItem {
  /** Absent on the choices that are not recorded events. */
  firing?: Firing;
  editFirst?: true;
}

function recordedChoice(firing: Firing): PayloadChoice {
  const { event, subject, summary, at } = firing;
  return {
    label: `$(history) ${plainLabel(clip([event, subject, summary].filter(Boolean).join(' · '), 80))}`,
    description: new Date(at).toLocaleString(),
    firing,
  };
}

/** Offers some choices, and below them the latest recorded events that pass a test. */
export async function pickPayload(
  services: Services,
  project: Project,
  question: { title: string; choices: PayloadChoice[]; accepts: (firing: Firing) => boolean },
): Promise<PayloadChoice> {
  const { title, choices, accepts } = question;
  const known = (firing: Firing): boolean => eventOf(firing.host, firing.event) !== undefined && accepts(firing);
  const recorded = await services.get(Activity).recentEvents(project, RECORDED_CHOICES, known);
  const [only, another] = choices;
  if (only && !another && recorded.length === 0) return only;
  const heading = { label: 'recorded', kind: vscode.QuickPickItemKind.Separator };
  const items: PayloadChoice[] = [...choices, heading, ...recorded.map(recordedChoice)];
  return pick(title, 'Choose an event', items);
}

async function pickEvent({ hooks }: Inventory): Promise<{ host: HostId; event: string }> {
  const used = HOST_IDS.filter((host) => host === DEFAULT_HOST || hooks.some(({ source }) => source.host === host));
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
  return pick('Explain', 'Which event?', items);
}

/** Asks for an event, then its tool or other matched value, then a command or file. The rest is edited as JSON. */
export async function describeEvent(project: Project): Promise<{ host: HostId; event: string; payload: JsonObject }> {
  const { host, event } = await pickEvent(project.inventory);
  const model = eventOf(host, event);
  const values = model ? [...matcherValues(host, model), ...(isToolEvent(model) ? [mcpToolName(host)] : [])] : [];
  const placeHolder = `Which ${model?.matcher?.field.replaceAll('_', ' ')}?`;
  const items = values.map((label) => ({ label }));
  const value = items.length > 0 ? (await pick('Explain', placeHolder, items)).label : undefined;
  const { tool_input: input } = sampleAbout(host, event, project.path, value);
  const isShell = value === shellTool(wires[host]);
  const example = isShell ? 'git status' : isRecord(input) && 'file_path' in input && 'example.txt';
  const prompt = isShell ? 'Which command?' : 'Which file?';
  const detail = example ? await askText('Explain', prompt, example) : undefined;
  return { host, event, payload: sampleAbout(host, event, project.path, value, detail) };
}
