import { basename, dirname, relative, sep } from 'node:path';
import { isInside } from '../../../base/paths';
import type { Places } from '../../../contract/places';
import { allHosts } from '../../../hosts/hosts';
import type { Source } from '../../manifests/manifest';
import { repositoryOf } from '../../../base/checkout';
import { hosts } from '../../../hosts/hosts';

const ANCHORS = ['working-folder', 'project', 'repository', 'plugin', 'plugin-data', 'home'] as const;

/** The folder that a path in a command starts from. */
export type Anchor = (typeof ANCHORS)[number];

/**
 * Commands are read with a stand-in for each such folder, so that a path still tells where it came from after
 * assignments and `cd`. The extra levels leave room for `..`.
 */
export const standIn = (anchor: Anchor): string => `/@${anchor}/_/_/_/_/_/_`;

/** Splits an absolute path that starts from a stand-in. */
export function anchorOf(path: string): { anchor: Anchor; rest: string } | undefined {
  const name = /^(?:[A-Za-z]:)?[\\/]@([\w-]+)/.exec(path)?.[1];
  const anchor = ANCHORS.find((candidate) => candidate === name);
  return anchor && { anchor, rest: relative(standIn(anchor), path) };
}

const isHostFolder = (name: string): boolean => allHosts.some(({ files }) => files.folder === name);

function enclosing(file: string, accepts: (folder: string) => boolean): string | undefined {
  for (let folder = dirname(file); folder !== dirname(folder); folder = dirname(folder)) {
    if (accepts(folder)) return folder;
  }
  return undefined;
}

/** Whether a file's hooks belong to one project, rather than run in whichever is open. */
export function belongsToProject(source: Source, places: Places): boolean {
  if (source.plugin || !['project', 'local', 'skill', 'agent'].includes(source.scope)) return false;
  return !source.file.startsWith(places.claudeHome + sep) || isInside(places.claudeHome, places.project);
}

export const isInPlugin = ({ scope, plugin }: Source): boolean => scope === 'plugin' || plugin !== undefined;

/** Whether a file is meant for other people's machines too. */
export function isShared(source: Source, places: Places): boolean {
  return isInPlugin(source) || (source.scope !== 'local' && belongsToProject(source, places));
}

/** Whether a file lies where a host reads it. A template or a copy says nothing about the folders around it. */
export function isInPlace({ file, scope }: Source): boolean {
  const isInHostFolder =
    dirname(file).split(sep).some(isHostFolder) || /[\\/](\.\w+-plugin|hooks|skills|agents|commands)[\\/]/.test(file);
  return scope === 'user' || scope === 'managed' || isInHostFolder;
}

/** The folder whose `.claude`, or other host's folder, holds a file, else the open project. */
export function projectOf(source: Source, places: Places): string {
  const isConfigFolder = (folder: string): boolean => isHostFolder(basename(folder));
  const configFolder = belongsToProject(source, places) && enclosing(source.file, isConfigFolder);
  return configFolder ? dirname(configFolder) : places.project;
}

/** Where a file's hooks always start, if their host and the file's place settle that. */
export const fixedFolderOf = (source: Source): string | undefined =>
  isInPlace(source) ? hosts[source.host].running.fixedFolder?.(source) : undefined;

/** The real folder behind an anchor, where it is known. */
export function folderOf(anchor: Anchor, source: Source, places: Places): string | undefined {
  switch (anchor) {
    case 'home':
      return places.home;
    case 'plugin':
      return source.plugin?.root ?? (source.scope === 'skill' ? dirname(source.file) : undefined);
    case 'plugin-data':
      return undefined;
    case 'working-folder':
      return fixedFolderOf(source) ?? projectOf(source, places);
    case 'repository':
      return repositoryOf(projectOf(source, places)).root;
    default:
      return projectOf(source, places);
  }
}
