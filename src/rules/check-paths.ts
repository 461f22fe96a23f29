import { existsSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { unlessMissing, UserError } from '../../base/errors';
import { isInside } from '../../base/paths';
import { withoutBom } from '../../base/text-file';
import { placesOf, projectConfigFile, type HostId, type Places } from '../../contract/places';
import { allHosts } from '../../hosts/hosts';
import { loadInventory } from '../manifests/inventory';
import type { Manifest } from '../manifests/manifest';
import { hookFilesBelow, pluginsBelow } from '../manifests/sources/below';
import { readLooseManifest } from '../manifests/sources/classify';
import { manifestsIn } from '../manifests/sources/folder';
import { repositoryOf } from '../../base/checkout';
import { hostOfFolder } from '../manifests/sources/misplaced';
import { checkConfig, checkManifests, readingsOf, type CheckOptions } from './check';
import { Disk } from './engine/disk';
import { strayConfigFiles } from './hookwright/misplaced-config';
import { projectOf } from './reading/anchors';
import type { RuleFinding } from './rule';

export interface Checked {
  /** Each file's text, by path. */
  texts: Map<string, string>;
  findings: RuleFinding[];
}

const SCRIPT_NAME = /\.(?:sh|bash|zsh|py|[cm]?[jt]s|rb|ps1)$/;

export const isConfigFile = (file: string): boolean => basename(file) === 'hookwright.json';

function checkFiles(manifests: Manifest[], configs: string[], options: CheckOptions): Checked {
  const { places } = options;
  const disk = new Disk();
  const findings = checkManifests(manifests, {
    ...options,
    disk,
    inventory: loadInventory(places, undefined, options.hostVersions),
  });
  const texts = new Map(readingsOf(manifests, places).map(({ source, text }) => [source.file, text]));
  for (const { file } of findings) if (!texts.has(file)) texts.set(file, withoutBom(disk.script(file) ?? ''));
  for (const file of configs) {
    const config = checkConfig(file, places);
    texts.set(file, config.text);
    findings.push(...config.findings);
  }
  return { texts, findings };
}

const hasOwnFiles = (folder: string, places: Places): boolean =>
  existsSync(projectConfigFile(places)) || manifestsIn(folder, places).length > 0;

/** What a named path stands for: itself, or the hook files below a folder that has none of its own. */
export function namedPaths(path: string, env: NodeJS.ProcessEnv): string[] {
  const stats = unlessMissing(() => statSync(path));
  if (stats?.isFile() && SCRIPT_NAME.test(path)) {
    throw new UserError(
      `${path} is a script. Name the file that registers it: scripts are checked through their hooks.`,
    );
  }
  const places = placesOf(path, env);
  const below = stats?.isDirectory() && !hasOwnFiles(path, places) ? hookFilesBelow(path, places) : [];
  return below.length > 0 ? below : [path];
}

/** The folder to check when none is named: this one, or from a plain subfolder its repository's root. */
export function currentProject(cwd: string, env: NodeJS.ProcessEnv): string {
  const places = placesOf(cwd, env);
  const root = hasOwnFiles(cwd, places) ? cwd : repositoryOf(cwd).root;
  // A home that is kept in git is no project.
  return root === places.home ? cwd : root;
}

function manifestsWithPlugins(folder: string, places: Places): Manifest[] {
  const own = manifestsIn(folder, places);
  const isProject = folder === places.project && folder !== places.home && !hostOfFolder(folder, places);
  const others = (isProject ? pluginsBelow(folder) : []).flatMap((root) => manifestsIn(root, places));
  return [
    ...own,
    ...others.filter(({ source }) => source.plugin && !own.some((each) => each.source.file === source.file)),
  ];
}

/** Checks files, and the projects or plugins in folders, each alone: the user's own settings stay out of it. */
export function checkPaths(
  paths: readonly string[],
  cwd: string,
  env: NodeJS.ProcessEnv,
  { host, ...asked }: Pick<CheckOptions, 'hostVersions' | 'parity'> & { host?: HostId } = {},
): Checked {
  const results: Checked[] = [];
  const placesAt = (folder: string): Places => ({ ...placesOf(folder, env), askedHost: host });
  const places = placesAt(cwd);
  const files: string[] = [];
  for (const path of new Set(paths)) {
    const stats = unlessMissing(() => statSync(path));
    if (!stats) throw new UserError(`${path} does not exist. Name a hook file, or a project's or plugin's folder.`);
    if (stats.isDirectory()) {
      const isConfigFolder = allHosts.some(({ files }) => files.folder === basename(path));
      const folder = placesAt(isConfigFolder ? dirname(path) : path);
      const configs = [projectConfigFile(folder), ...strayConfigFiles(folder)].filter(
        (file) => isInside(path, file) && existsSync(file),
      );
      results.push(checkFiles(manifestsWithPlugins(path, folder), configs, { places: folder, env, ...asked }));
    } else {
      files.push(path);
    }
  }
  const unseen = files.filter((file) => !results.some(({ texts }) => texts.has(file)));
  const byProject = new Map<string, Manifest[]>([[cwd, []]]);
  for (const manifest of unseen.flatMap((file) =>
    isConfigFile(file) ? [] : (readLooseManifest(file, places) ?? []),
  )) {
    const project = projectOf(manifest.source, places);
    byProject.set(project, [...(byProject.get(project) ?? []), manifest]);
  }
  for (const [project, manifests] of unseen.length > 0 ? byProject : []) {
    results.push(
      checkFiles(manifests, project === cwd ? unseen.filter(isConfigFile) : [], {
        places: { ...places, project },
        env,
        ...asked,
      }),
    );
  }
  return {
    texts: new Map(results.flatMap(({ texts }) => [...texts])),
    findings: results.flatMap(({ findings }) => findings),
  };
}
