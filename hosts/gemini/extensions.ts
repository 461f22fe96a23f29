// Gemini's extensions: a folder with a descriptor, whose hooks are in hooks/hooks.json.
import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { itemsOf, nodeAt, stringAt, valueOf } from '../../base/syntax/tree';
import type { Survey } from '../files/files';
import type { Manifest, Source } from '../files/manifest';
import { readIndex, standardHooksOf } from '../files/plugins';
import { geminiHome } from './registration';

export const DESCRIPTOR = 'gemini-extension.json';

export const isExtension = (root: string): boolean => existsSync(join(root, DESCRIPTOR));

export function extensionSource(root: string): Source {
  const plugin = { id: stringAt(readIndex(join(root, DESCRIPTOR)), 'name') ?? basename(root), root };
  // One folder is often a plugin of several hosts, and they all look for their hooks in the same file.
  const owner = (['claude', 'codex'] as const).find((host) => existsSync(join(root, `.${host}-plugin`)));
  const file = standardHooksOf(root);
  return { host: 'gemini', scope: 'plugin', kind: 'gemini-extension-hooks', file, plugin, ...(owner && { owner }) };
}

const OWN_WORDS = /"(?:Before[A-Z]\w+|After[A-Z]\w+|PreCompress)"|extensionPath/;

/** The hooks of an extension that is being written, unless they are plainly for another host's plugin alone. */
export function authoredSource(root: string): Source | undefined {
  const source = isExtension(root) ? extensionSource(root) : undefined;
  if (!source?.owner) return source;
  return OWN_WORDS.test(JSON.stringify(valueOf(readIndex(source.file)) ?? '')) ? source : undefined;
}

/** Of an extension's rules, the last that covers the folder counts. `!` switches it off, and `*` takes in subfolders. */
function isEnabled(rules: string[], folder: string): boolean {
  const path = `/${folder.replaceAll('\\', '/')}/`.replaceAll('//', '/');
  const last = rules.findLast((rule) => {
    const covered = rule.replace(/^!/, '');
    return covered.endsWith('*') ? path.startsWith(covered.slice(0, -1)) : path === covered;
  });
  return !last?.startsWith('!');
}

/** Reads the hooks of all installed extensions, and returns those that are on in the project. */
export function findExtensions(survey: Survey): Manifest[] {
  const folder = join(geminiHome(survey.places), 'extensions');
  survey.watchPaths.add(folder);
  const installed = survey.list(folder);
  const enablement = installed.length > 0 ? survey.index(join(folder, 'extension-enablement.json')) : undefined;
  return installed.flatMap((place) => {
    const origin = readIndex(join(place, '.gemini-extension-install.json'));
    const root = resolve(place, (stringAt(origin, 'type') === 'link' && stringAt(origin, 'source')) || '.');
    const manifest = isExtension(root) ? survey.add(extensionSource(root)) : undefined;
    const rules = itemsOf(nodeAt(enablement, [manifest?.source.plugin?.id ?? '', 'overrides']));
    const written = rules.flatMap((rule) => stringAt(rule) ?? []);
    return manifest && isEnabled(written, survey.places.project) ? [manifest] : [];
  });
}
