// Which build of the runtime is installed, whether it is whole, and how it stands to ours.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { asList, asText, isRecord } from '../../base/json';
import { compareVersions } from '../../base/versions';
import { RUNTIME_ENTRY } from '../../contract/places';
import type { EnabledFeature } from '../../contract/config';
import { BUILD_FILE, STAMP, type BundleGraph } from '../../contract/runtime-stamp';
import type { Feature } from '../../hooks-runtime/feature';
import { version } from '../../package.json';
import { bundlesIn, readOurRecord, readOurs } from './runtime-files';

export interface Build {
  version: string;
  /** An ISO time, which orders the builds of one version. */
  time?: string;
  /** By bundle. Version 0.1.0 recorded none. */
  digests?: Record<string, unknown>;
  /** The features whose bundles a committed runtime leaves out. */
  omits?: unknown[];
}

/** `other`: another build of our version, and nothing tells which came first. */
type Standing = 'same' | 'older' | 'newer' | 'other';

const digestOf = (text = ''): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

/** Without the folder of our bundles, only the version is known. */
export function ourBuild(source: string | undefined): Build {
  if (source === undefined) return { version };
  const digests = Object.fromEntries(bundlesIn(source).map((name) => [name, digestOf(readOurs(join(source, name)))]));
  return { version, time: asText(readOurRecord(join(source, BUILD_FILE)).time), digests };
}

/** Of the bundles that depend on features' options: those that are needed, or those that are not. */
const optionalBundles = (enabled: EnabledFeature<Feature>[], needed: boolean): string[] =>
  enabled.flatMap(({ feature, options }) =>
    Object.entries(feature.optionalBundles?.(options) ?? {}).flatMap(([name, is]) => (is === needed ? name : [])),
  );

/** The part of our build that some features need. */
export function partOfOurBuild(source: string, enabled: EnabledFeature<Feature>[]): Build {
  const { always, byFeature, byBundle } = readOurRecord(join(source, BUILD_FILE)).graph as BundleGraph;
  const spared = optionalBundles(enabled, false).filter((name) => !optionalBundles(enabled, true).includes(name));
  const needed = new Set([...always, ...enabled.flatMap(({ feature }) => byFeature[feature.id] ?? [])]);
  for (const name of needed) for (const next of byBundle[name] ?? []) if (!spared.includes(next)) needed.add(next);
  const build = ourBuild(source);
  return {
    ...build,
    digests: Object.fromEntries(Object.entries(build.digests ?? {}).filter(([name]) => needed.has(name))),
    omits: Object.keys(byFeature).filter((id) => byFeature[id]?.some((name) => !needed.has(name))),
  };
}

/** The first of some features for which a committed runtime lacks code. */
export const featureLackingFrom = (
  { digests = {}, omits }: Build,
  enabled: EnabledFeature<Feature>[],
): string | undefined =>
  omits &&
  enabled.find(
    (one) => omits.includes(one.feature.id) || optionalBundles([one], true).some((name) => !(name in digests)),
  )?.feature.id;

/** Undefined when there is no runtime to start; version `0.0.0` when there is one of unknown age. */
export function installedBuild(folder: string): Build | undefined {
  if (!existsSync(join(folder, RUNTIME_ENTRY))) return undefined;
  // A package's folder has the build's own record.
  const { runtime, time, digests, omits } = {
    ...readOurRecord(join(folder, BUILD_FILE)),
    ...readOurRecord(join(folder, STAMP)),
  };
  return {
    version: asText(runtime) ?? '0.0.0',
    time: asText(time),
    digests: isRecord(digests) ? digests : undefined,
    omits: omits ? asList(omits) : undefined,
  };
}

export const stampOf = (build: Build): object => ({
  version: 1,
  runtime: build.version,
  time: build.time,
  digests: build.digests,
  omits: build.omits,
});

/** A runtime with only some of the bundles is the same if those are. */
export function standingOf(installed: Build, ours: Build): Standing {
  const byVersion = compareVersions(installed.version, ours.version);
  const isOurs = ([name, digest]: [string, unknown]): boolean => ours.digests?.[name] === digest;
  const hasOurBundles = !ours.digests || (installed.digests && Object.entries(installed.digests).every(isOurs));
  if (byVersion === 0 && hasOurBundles) return 'same';
  const order = byVersion || (installed.time ?? '').localeCompare(ours.time ?? '', 'en');
  return order === 0 ? 'other' : order < 0 ? 'older' : 'newer';
}

export function describeBuild({ version: number, time, digests }: Build): string {
  const marks = [digests && digestOf(JSON.stringify(digests)).slice(0, 7), time?.slice(0, 10)].filter(Boolean);
  return `version ${number}${marks.length > 0 ? ` (build ${marks.join(' of ')})` : ''}`;
}

/** The bundles that a build consists of. One that recorded none still names those that it loads. */
function bundlesOf(folder: string, build: Build): string[] {
  const { digests } = build;
  if (digests) return Object.keys(digests).filter((name) => /^[\w-]+\.cjs$/.test(name));
  // A later one may have left some out.
  if (compareVersions(build.version, '0.1.0') > 0) return [];
  const loadedBy = (name: string): string[] => readOurs(join(folder, name))?.match(/(?<="\.\/)[\w-]+\.cjs(?=")/g) ?? [];
  return [...new Set(bundlesIn(folder).flatMap(loadedBy))];
}

/** What has happened to an installed runtime's bundles, as in "guard.cjs is missing". Undefined when all are whole. */
export function damageTo(folder: string, build: Build): string | undefined {
  const faults = bundlesOf(folder, build).flatMap((name) => {
    const text = readOurs(join(folder, name));
    if (text === undefined) return `${name} is missing`;
    return build.digests && build.digests[name] !== digestOf(text) ? `${name} has changed since it was installed` : [];
  });
  return faults.join(', ') || undefined;
}
