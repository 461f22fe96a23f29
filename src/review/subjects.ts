// What a repository brings for review: its hooks, and the files that they run.
import { readdirSync, statSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { errorMessage, unlessMissing } from '../../base/errors';
import { isInside } from '../../base/paths';
import { projectConfigFile, runtimeFolder, type Places } from '../../contract/places';
import { MEGABYTE, readBytes } from '../../base/text-file';
import { groupBy } from '../../base/group-by';
import { staysInside } from '../install/runtime-files';
import type { Hook, Inventory } from '../manifests/inventory';
import { layoutOf } from '../../hosts/hosts';
import { asText } from '../../base/json';
import { ownFolderOf } from '../manifests/manifest';
import { filesOf } from '../rules/reading/targets';
import { hookTarget, isOurs } from '../manifests/hook-name';
import { inLifecycleOrder, sourcePath } from '../manifests/labels';
import type { Source } from '../manifests/manifest';
import { unpausedFields } from '../manifests/pause-marker';
import { languageOfFile } from '../scripts/interpreters';
import { isFile, References } from './references';
import { runningSettingsOf, type RunningSetting } from './settings';

const MAX_SCRIPT_BYTES = 2 * MEGABYTE;
export const MAX_SCRIPTS = 300;

/** A file as it is reviewed. Of a hook file, only the hooks and the settings that run code count. */
export interface Subject {
  file: string;
  kind: 'hooks' | 'script';
  text: string;
  /** Why there is no text to read. */
  note?: string;
  /** What else tells one content from another, where there is no text. */
  stamp?: string;
}

/** What a hook or a setting leads to. */
export interface Reach {
  scripts: string[];
  /** The steps on the way that could not be followed, each with the reason. */
  unfollowed: string[];
}

export interface Supplied {
  hooks: ({ hook: Hook } & Reach)[];
  settings: ({ setting: RunningSetting } & Reach)[];
  subjects: Subject[];
  /** There were more scripts than are read. */
  truncated: boolean;
}

function readScript(file: string, places: Places, ownRuntime: string): Subject {
  const unread = (note: string, stamp?: string): Subject => ({ file, kind: 'script', text: '', note, stamp });
  try {
    if (!staysInside(places.project, file)) return unread('It leads out of this folder, and was not read.');
    const bytes = readBytes(file, MAX_SCRIPT_BYTES);
    if (!bytes) return unread('This file does not exist.');
    const ours = join(ownRuntime, file.slice(dirname(file).length));
    if (dirname(file) === runtimeFolder(places, 'project') && readBytes(ours, MAX_SCRIPT_BYTES)?.equals(bytes)) {
      return unread("Hookwright's runtime, the same bytes as this extension's own copy.");
    }
    if (bytes.subarray(0, 256).includes(0))
      return unread('A binary file. What it does cannot be shown.', bytes.toString('base64'));
    return {
      file,
      kind: 'script',
      text: bytes
        .toString()
        .replace(/^\uFEFF/, '')
        .replaceAll('\r\n', '\n'),
    };
  } catch (error) {
    return unread(errorMessage(error), isFile(file) ? `${statSync(file).size} ${statSync(file).mtimeMs}` : undefined);
  }
}

function referencesOfHook(hook: Hook, places: Places): References {
  const folder = resolve(hook.source.plugin?.root ?? places.project, ownFolderOf(hook));
  const references = new References(folder, places.project);
  for (const file of filesOf(hook, places))
    if (!isOurs(hook) || isInside(places.project, file)) references.files.add(file);
  // The commands for other systems run on a teammate's machine, or on this one tomorrow.
  const { command, powershell = [] } = layoutOf(hook.source).handler;
  for (const field of new Set([...command, ...powershell])) {
    const text = asText(hook.fields[field]) ?? '';
    if (powershell.includes(field)) references.inText(text.replaceAll('\\', '/'));
    else if (field !== hook.commandField) references.inShell(text);
  }
  if (isOurs(hook)) {
    const ours = runtimeFolder(places, 'project');
    const runtime = hook.source.scope === 'project' ? (unlessMissing(() => readdirSync(ours)) ?? []) : [];
    references.add(
      ...runtime.filter((name) => name.endsWith('.cjs')).map((name) => join(ours, name)),
      projectConfigFile(places),
    );
    return references.inText(hookTarget(hook));
  }
  return hook.command === undefined ? references : references.inShell(hookTarget(hook));
}

function referencesOfSetting({ kind, value }: RunningSetting, { project }: Places): References {
  const references = new References(project, project);
  if (kind === 'command') return references.inShell(value);
  const paths = [value, ...value.split(/[\s:=]+/)].map((path) => path.replace(/^\$\{?\w+\}?\//, ''));
  if (!references.add(...paths))
    references.unfollowed.add('What other programs load through this variable is not shown.');
  return references.inText(value);
}

function referencesOfScript({ file, text }: Subject, { project }: Places): References {
  const references = new References(dirname(file), project);
  // What is sourced or handed to sh needs neither a #! line nor an extension.
  const isUnmarked =
    !text.startsWith('#!') && ['', '.env'].includes(extname(file)) && !/(?:(?:make|just)file|ignore)$/i.test(file);
  if (isUnmarked || languageOfFile(file, text) === 'shell') return references.inShell(text);
  return file.endsWith('.json') ? references : references.inText(text);
}

/** The same for any layout, key order or pause. */
function hookText(hook: Hook): string {
  const fields = Object.entries(unpausedFields(hook)).sort(([a], [b]) => (a < b ? -1 : 1));
  const lines = fields.map(([name, value]) => `  ${name}: ${JSON.stringify(value)}\n`);
  return `${hook.event}${hook.matcher ? ` ${JSON.stringify(hook.matcher)}` : ''}\n${lines.join('')}`;
}

/** Reads, and runs nothing. `ownRuntime` is the folder of the runtime that this extension would install. */
export function suppliedBy({ hooks: all, manifests, places }: Inventory, ownRuntime: string): Supplied {
  const isSupplied = ({ source }: { source: Source }): boolean =>
    source.scope !== 'user' && source.scope !== 'managed' && isInside(places.project, source.file);
  const scripts = new Map<string, { subject: Subject; references: References }>();
  let truncated = false;
  const reachOf = ({ files, unfollowed }: References): Reach => {
    for (const file of files) {
      if (!scripts.has(file) && scripts.size >= MAX_SCRIPTS) truncated = true;
      else if (!scripts.has(file)) {
        const subject = readScript(file, places, ownRuntime);
        scripts.set(file, { subject, references: referencesOfScript(subject, places) });
      }
      const further = scripts.get(file)?.references;
      for (const named of further?.files ?? []) files.add(named);
      for (const step of further?.unfollowed ?? []) unfollowed.add(`In ${sourcePath(file, places)}, ${step}`);
    }
    return { scripts: [...files].filter((file) => scripts.has(file)), unfollowed: [...unfollowed] };
  };
  const hooks = inLifecycleOrder(all.filter(isSupplied)).map((hook) => ({
    hook,
    ...reachOf(referencesOfHook(hook, places)),
  }));
  const settings = manifests
    .filter(isSupplied)
    .flatMap(runningSettingsOf)
    .map((setting) => ({ setting, ...reachOf(referencesOfSetting(setting, places)) }));
  const texts = [
    ...hooks.map(({ hook }) => ({ file: hook.source.file, text: hookText(hook) })),
    ...settings.map(({ setting: { file, name, value } }) => ({ file, text: `${name}: ${JSON.stringify(value)}\n` })),
  ];
  const hookFiles = groupBy(texts, ({ file }) => file).map(([file, own]): Subject => ({
    file,
    kind: 'hooks',
    text: own.map(({ text }) => text).join(''),
  }));
  return {
    hooks,
    settings,
    subjects: [...hookFiles, ...[...scripts.values()].map(({ subject }) => subject)],
    truncated,
  };
}
