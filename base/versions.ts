export const VERSION = /^\d+\.\d+\.\d+$/;

export const isVersion = (text: unknown): text is string => typeof text === 'string' && VERSION.test(text);

/** Negative when the first is the older. */
export const compareVersions = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });

/** Whether a release is from before `since`. False when either is unknown. */
export const predates = (version: string | undefined, since: string | undefined): boolean =>
  version !== undefined && since !== undefined && compareVersions(version, since) < 0;

export const oldestOf = (...versions: (string | undefined)[]): string | undefined =>
  versions.filter((version) => version !== undefined).toSorted(compareVersions)[0];
