// Which build of the runtime is installed, whether it is whole, and how it stands to ours.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { asText, isRecord } from '../../base/json';
import { compareVersions } from '../../base/versions';
import { RUNTIME_ENTRY } from '../../contract/places';
import { version } from '../../package.json';
import { bundlesIn, readOurRecord, readOurs, STAMP } from './runtime-files';

/** Beside the bundles that Hookwright ships: when their source last changed. */
export const BUILD_FILE = 'build.json';

export interface Build {
  version: string;
  /** An ISO time, which orders the builds of one version. */
  time?: string;
  /** By bundle. Version 0.1.0 recorded none. */
  digests?: Record<string, unknown>;
}

/** `other`: another build of our version, and nothing tells which came first. */
export type Standing = 'same' | 'older' | 'newer' | 'other';

const digestOf = (text = ''): string => createHash('sha256').update(text).digest('hex').slice(0, 16);

/** Without the folder of our bundles, only the version is known. */
export function ourBuild(source: string | undefined): Build {
  if (source === undefined) return { version };
  const digests = Object.fromEntries(bundlesIn(source).map((name) => [name, digestOf(readOurs(join(source, name)))]));
  return { version, time: asText(readOurRecord(join(source, BUILD_FILE)).time), digests };
}

/** Undefined when there is no runtime to start; version `0.0.0` when there is one of unknown age. */
export function installedBuild(folder: string): Build | undefined {
  if (!existsSync(join(folder, RUNTIME_ENTRY))) return undefined;
  const { runtime, time, digests } = readOurRecord(join(folder, STAMP));
  return { version: asText(runtime) ?? '0.0.0', time: asText(time), digests: isRecord(digests) ? digests : undefined };
}

export const stampOf = (build: Build): object => ({
  version: 1,
  runtime: build.version,
  time: build.time,
  digests: build.digests,
});

export function standingOf(installed: Build, ours: Build): Standing {
  const byVersion = compareVersions(installed.version, ours.version);
  if (byVersion === 0 && (!ours.digests || isDeepStrictEqual(installed.digests, ours.digests))) return 'same';
  const order = byVersion || (installed.time ?? '').localeCompare(ours.time ?? '', 'en');
  return order === 0 ? 'other' : order < 0 ? 'older' : 'newer';
}

export function describeBuild({ version: number, time, digests }: Build): string {
  const marks = [digests && digestOf(JSON.stringify(digests)).slice(0, 7), time?.slice(0, 10)].filter(Boolean);
  return `version ${number}${marks.length > 0 ? ` (build ${marks.join(' of ')})` : ''}`;
}

/** The bundles that a build consists of. One that recorded none still names those that it loads. */
function bundlesOf(folder: string, { digests }: Build): string[] {
  if (digests) return Object.keys(digests).filter((name) => /^[\w-]+\.cjs$/.test(name));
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
