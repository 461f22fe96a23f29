// Which edits concern hooks, told without the validator, so that other edits never load it.
import { basename, dirname, join, sep } from 'node:path';
import { onceFor } from '../../../base/memo';
import { isInside } from '../../../base/paths';
import type { Places } from '../../../contract/places';
import { allWires } from '../../../hosts/wires';
import { foldersAbove } from '../project/project-tools';
import { listFolder, readableSource } from '../source-text';

const SCRIPT = /\.(?:(?:ba|z)?sh|py|[cm]?[jt]s)$/;
const SETTINGS = /\.(?:jsonc?|toml)$/;
const FRONTMATTER = /\/(?:SKILL|(?:agents|commands)\/.+)\.md$/;
const PLUGIN_FILE = /\/(?:\.\w+-plugin\/[^/]+|hooks\/[^/]*hooks[^/]*|hooks)\.json$/;
const PLUGIN_HOOKS = join('hooks', 'hooks.json');
const MAX_FILES_IN_FOLDER = 200;

/** The hosts' hook files and folders of hooks, in the project and in the user's own folders. A folder ends in a slash. */
const hookPlaces = onceFor((places: Places): string[] =>
  allWires.flatMap((wire) =>
    [join(places.project, wire.folder), wire.home(places)].flatMap((folder) =>
      wire.hookFiles.map((name) => join(folder, name)),
    ),
  ),
);

/** The files in those places, whether or not they exist. */
export const knownHookFiles = (places: Places): string[] =>
  hookPlaces(places).flatMap((path) =>
    path.endsWith(sep)
      ? listFolder(path)
          .slice(0, MAX_FILES_IN_FOLDER)
          .flatMap((entry) => (entry.isFile() ? join(path, entry.name) : []))
      : path,
  );

const withSlashes = (file: string): string => file.replaceAll(sep, '/');

/** Hook files are often put in the wrong place, so any settings right inside a host's folder count. */
function isHookFile(file: string, places: Places): boolean {
  if (!SETTINGS.test(file)) return false;
  const isBesideSettings =
    /settings|hooks/.test(basename(file)) && allWires.some(({ folder }) => basename(dirname(file)) === folder);
  return isBesideSettings || PLUGIN_FILE.test(withSlashes(file)) || isInHooksPlace(file, places);
}

const isInHooksPlace = (file: string, places: Places): boolean =>
  hookPlaces(places).some((place) => (place.endsWith(sep) ? file.startsWith(place) : file === place));

/** By its path alone. */
export function mayConcernHooks(file: string, places: Places): boolean {
  if (SCRIPT.test(file) || !basename(file).includes('.')) return true;
  return FRONTMATTER.test(withSlashes(file)) || isHookFile(file, places);
}

/** The hook files that may register a script: the hosts' own, and those of a plugin or a skill above it. */
function possibleRegistrars(file: string, places: Places): string[] {
  const folders = foldersAbove(file).filter((folder) => isInside(places.project, folder));
  const nearby = folders.flatMap((folder) => [join(folder, PLUGIN_HOOKS), join(folder, 'SKILL.md')]);
  return [...knownHookFiles(places).filter((path) => SETTINGS.test(path)), ...nearby];
}

const declaresHooks = (file: string, text: string): boolean =>
  !file.endsWith('.md') || /^hooks\s*:/m.test(/^\s*---\r?\n[^]*?\n---/.exec(text)?.[0] ?? '');

/** Whether a text has a file's whole name in it. */
const names = (text: string, name: string): boolean =>
  text.includes(name) && (name.includes(' ') || text.split(/[^\p{L}\p{N}_.-]+/u).includes(name));

/** The hook files, with their texts, that an edit of a file bears on. Undefined when it is no hook file or hook script. */
export function hookFilesFor(file: string, places: Places): Map<string, string> | undefined {
  if (isHookFile(file, places) || FRONTMATTER.test(withSlashes(file))) {
    const text = readableSource(file);
    return declaresHooks(file, text ?? '') ? new Map(text === undefined ? [] : [[file, text]]) : undefined;
  }
  // A script beside a plugin's hook file, or in a host's folder, may be one that a registered script loads.
  const isAmongHooks = (registrar: string): boolean =>
    registrar.endsWith(PLUGIN_HOOKS) && isInside(dirname(registrar), file);
  const registrars = possibleRegistrars(file, places).flatMap((one): [string, string][] => {
    const text = readableSource(one);
    return text && declaresHooks(one, text) && (isAmongHooks(one) || names(text, basename(file))) ? [[one, text]] : [];
  });
  return registrars.length > 0 || isInHooksPlace(file, places) ? new Map(registrars) : undefined;
}
