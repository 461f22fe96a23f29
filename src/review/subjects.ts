// What a repository brings for review: its hooks, and the files that they run.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { errorMessage, unlessMissing } from '../../base/errors';
import { isInside } from '../../base/paths';
import { projectConfigFile, runtimeFolder, type Places } from '../../contract/places';
import { MEGABYTE, readBytes } from '../../base/text-file';
import { groupBy } from '../../base/group-by';
import { staysInside } from '../install/runtime-files';
import type { Hook, Inventory } from '../manifests/inventory';
import { filesOf } from '../rules/reading/targets';
import { hookTarget, isOurs } from '../manifests/hook-name';
import { inLifecycleOrder } from '../manifests/labels';
import { unpausedFields } from '../manifests/pause-marker';

const MAX_SCRIPT_BYTES = 2 * MEGABYTE;
export const MAX_SCRIPTS = 300;
const SCRIPT_PATH = /\.(sh|bash|zsh|py|[cm]?[jt]s|rb|pl|php|ps1|cmd|bat|go)$/;
const RUNNERS: [RegExp, string][] = [
  [/\b(npm|pnpm|yarn|bun) /, 'package.json'],
  [/(^|[\s;&|(])make\b/, 'Makefile'],
];

/** A file as it is reviewed. Of a hook file, only the hooks count. */
export interface Subject {
  file: string;
  kind: 'hooks' | 'script';
  text: string;
  /** Why there is no text to read. */
  note?: string;
  /** What else tells one content from another, where there is no text. */
  stamp?: string;
}

export interface Supplied {
  hooks: { hook: Hook; scripts: string[] }[];
  subjects: Subject[];
  /** There were more scripts than are read. */
  truncated: boolean;
}

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** Files of the project that a text names or imports. */
function mentionedIn(text: string, folder: string, { project }: Places): string[] {
  const words = [...new Set(text.split(/[\s"'`;|&<>(){}=,]+/))].filter((word) => word.length < 300);
  const quoted = Array.from(text.matchAll(/["']([^"'\n]{1,300})["']/g), ([, path = '']) => path.replace(/^.*[)}]/, ''));
  const paths = [...words, ...quoted].filter((word) => SCRIPT_PATH.test(word) || /^\.\.?\/\w/.test(word));
  const modules = Array.from(
    text.matchAll(/^[ \t]*(?:from|import) \.?([\w.]+)/gm),
    ([, name = '']) => `${name.replaceAll('.', '/')}.py`,
  );
  const candidates = [...paths, ...modules].slice(0, 1000).flatMap((path) => {
    const rest = path.replace(/^(\$\w+)?\//, '');
    return [folder, project].flatMap((base) => ['', '.js', '.ts'].map((ending) => resolve(base, rest + ending)));
  });
  return candidates.filter((path) => isInside(project, path) && !path.includes('node_modules') && isFile(path));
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

function startingFiles(hook: Hook, places: Places): string[] {
  const folder = runtimeFolder(places, 'project');
  const command = hook.command === undefined ? '' : hookTarget(hook);
  const runtime =
    isOurs(hook) && hook.source.scope === 'project' ? (unlessMissing(() => readdirSync(folder)) ?? []) : [];
  return [
    ...filesOf(hook, places).filter((file) => !isOurs(hook) || isInside(places.project, file)),
    ...mentionedIn(command, places.project, places),
    ...runtime.filter((name) => name.endsWith('.cjs')).map((name) => join(folder, name)),
    ...[
      ...RUNNERS.flatMap(([pattern, name]) => (pattern.test(command) ? join(places.project, name) : [])),
      ...(isOurs(hook) ? [projectConfigFile(places)] : []),
    ].filter(isFile),
  ];
}

/** The same for any layout, key order or pause. */
function hookText(hook: Hook): string {
  const fields = Object.entries(unpausedFields(hook)).sort(([a], [b]) => (a < b ? -1 : 1));
  const lines = fields.map(([name, value]) => `  ${name}: ${JSON.stringify(value)}\n`);
  return `${hook.event}${hook.matcher ? ` ${JSON.stringify(hook.matcher)}` : ''}\n${lines.join('')}`;
}

/** Reads, and runs nothing. `ownRuntime` is the folder of the runtime that this extension would install. */
export function suppliedBy({ hooks: all, places }: Inventory, ownRuntime: string): Supplied {
  const supplied = inLifecycleOrder(
    all.filter(
      ({ source }) => source.scope !== 'user' && source.scope !== 'managed' && isInside(places.project, source.file),
    ),
  );
  const scripts = new Map<string, { subject: Subject; mentions: string[] }>();
  let truncated = false;
  const hooks = supplied.map((hook) => {
    const reached = new Set(startingFiles(hook, places));
    for (const file of reached) {
      if (!scripts.has(file) && scripts.size >= MAX_SCRIPTS) truncated = true;
      else if (!scripts.has(file)) {
        const subject = readScript(file, places, ownRuntime);
        scripts.set(file, {
          subject,
          mentions:
            SCRIPT_PATH.test(file) || subject.text.startsWith('#!')
              ? mentionedIn(subject.text, dirname(file), places)
              : [],
        });
      }
      for (const mentioned of scripts.get(file)?.mentions ?? []) reached.add(mentioned);
    }
    return { hook, scripts: [...reached].filter((file) => scripts.has(file)) };
  });
  const hookFiles = groupBy(supplied, ({ source }) => source.file).map(([file, own]): Subject => ({
    file,
    kind: 'hooks',
    text: own.map(hookText).join(''),
  }));
  return { hooks, subjects: [...hookFiles, ...[...scripts.values()].map(({ subject }) => subject)], truncated };
}
