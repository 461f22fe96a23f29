import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { DEFAULT_HOST, type HostId } from '../../../contract/places';
import { eventOf, hosts } from '../../../hosts/hosts';
import type { HandlerModel, HostEvent } from '../../../hosts/model';
import { offeredHosts } from '../../../hosts/offered';
import { planAdd } from '../../editing/hook-changes';
import { sourcePath } from '../../manifests/labels';
import { LANGUAGES, scriptFile, scriptNameFault, type Language, type Site } from '../../scaffold/launch';
import { planScaffold } from '../../scaffold/scaffold';
import { requireTrust } from '../apply-changes';
import { Projects } from '../projects/projects';
import { askText, pick } from '../prompts';
import type { Services } from '../services';
import type { HookArgument } from '../projects/hook-argument';
import { HookEditor } from '../projects/hook-editor';
import { askEvent, askField, askMatcher, askSource } from './questions';

async function askHandler(title: string, host: HostId, event: HostEvent): Promise<HandlerModel> {
  const items = hosts[host].handlers
    .filter(({ type }) => event.handlerTypes.includes(type))
    .map((model) => ({ label: model.type, detail: model.description, model }));
  return (await pick(title, 'Which type of handler?', items)).model;
}

/** Undefined for a command that the user types. */
async function askLanguage(title: string): Promise<Language | undefined> {
  const scripts = (['shell', 'node', 'python'] as const).map((language) => ({
    label: `New ${LANGUAGES[language].name} script`,
    language,
  }));
  return (
    await pick(title, 'What should it run?', [{ label: 'A command that I type', language: undefined }, ...scripts])
  ).language;
}

async function askScriptFile(title: string, site: Site, event: HostEvent, language: Language): Promise<string> {
  const { extension } = LANGUAGES[language];
  const fileOf = (name: string): string => scriptFile(site, name.endsWith(extension) ? name : name + extension);
  const fault = (name: string): string | undefined =>
    scriptNameFault(name) ?? (existsSync(fileOf(name)) ? 'This file exists already.' : undefined);
  const suggestion = event.name.replace(/\B[A-Z]/g, '-$&').toLowerCase() + extension;
  const folder = sourcePath(scriptFile(site, '.'), site.places);
  return fileOf(await askText(title, `The name of the script, in ${folder}`, suggestion, fault));
}

export async function addHook(services: Services, argument: HookArgument): Promise<void> {
  requireTrust();
  const { places } = await services.get(Projects).pick(argument?.project);
  const givenHost = argument?.host ?? DEFAULT_HOST;
  const givenEvent = eventOf(givenHost, argument?.event ?? '');
  const { host, event } = givenEvent
    ? { host: givenHost, event: givenEvent }
    : await askEvent('Add Hook', argument?.host ? [argument.host] : offeredHosts(places));
  const title = `Add Hook: ${event.name}`;
  const matcher = await askMatcher(title, host, event);
  const { type, fields } = await askHandler(title, host, event);
  const language = type === 'command' ? await askLanguage(title) : undefined;
  const handler: Record<string, unknown> = { type };
  for (const field of language ? [] : fields) if (field.required) handler[field.name] = await askField(title, field);
  const source = await askSource(title, places, host);

  const editor = services.get(HookEditor);
  const summary = `Added a ${event.name} hook to ${sourcePath(source.file, places)}.`;
  if (!language) return editor.apply(summary, () => planAdd(source, { event: event.name, matcher, handler }));
  const site = { source, places, platform: process.platform, env: process.env };
  const file = await askScriptFile(title, site, event, language);
  await editor.apply(summary, () => planScaffold({ file, language, event, matcher }, site));
  await vscode.window.showTextDocument(vscode.Uri.file(file));
}
