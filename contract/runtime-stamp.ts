// The records that lie beside a runtime's bundles.
import { join } from 'node:path';
import { asList } from '../base/json';
import { MEGABYTE, readBytes } from '../base/text-file';

/** In an installed runtime: its version, its bundles' digests, and the features that it omits. */
export const STAMP = 'runtime.json';

/** Beside the bundles that Hookwright ships: the same, and their `BundleGraph`. */
export const BUILD_FILE = 'build.json';

/** In the shipped folder: the only file that the shared form commits, there under the entry's name. */
export const SHARED_LAUNCHER = 'shared/hookwright.cjs';

/** Who loads which bundles, by their files' names. */
export interface BundleGraph {
  always: string[];
  byFeature: Record<string, string[]>;
  byBundle: Record<string, string[]>;
}

/** The features whose code a committed runtime lacks, since they were off when it was installed. */
export function omittedFeatures(folder: string): unknown[] {
  try {
    return asList((JSON.parse(String(readBytes(join(folder, STAMP), MEGABYTE) ?? '{}')) as { omits?: unknown }).omits);
  } catch {
    return [];
  }
}
