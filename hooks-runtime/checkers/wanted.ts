// Which files and findings the options ask for.
import { resolve } from 'node:path';
import { selectsPath } from '../../base/path-glob';
import type { Finding } from '../../contract/findings';
import type { Places } from '../../contract/places';
import { BUILT_IN_CHECKERS, type CheckOptions } from './options';

export function isWantedFile(file: string, { include, exclude }: CheckOptions, places: Places): boolean {
  const selects = (glob: string): boolean => selectsPath(glob, file, places) || selectsPath(`${glob}/`, file, places);
  return (include.length === 0 || include.some(selects)) && !exclude.some(selects);
}

/** False once its checker is turned off or removed, or its file or severity is left out. */
export function isWantedFinding({ checker, file, severity }: Finding, options: CheckOptions, places: Places): boolean {
  const id = checker.toLowerCase();
  const isOn =
    [...options.commands, ...options.servers].some(({ name }) => name === checker) ||
    (BUILT_IN_CHECKERS.some((known) => known === id) && !options.disable.includes(id));
  return isOn && options.severities.includes(severity) && isWantedFile(resolve(places.project, file), options, places);
}
