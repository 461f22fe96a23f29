import { UserError } from '../../base/errors';
import type { Places } from '../../contract/places';
import { hosts } from '../../hosts/hosts';
import { readForEdit } from '../manifests/edit/file-change';
import { readManifest } from '../manifests/parse';
import { standardSource } from '../manifests/sources/standard';
import type { Target } from './installations';
import { registrationFile } from '../../hosts/wires';

/** Refuses a file that the host would drop: hooks added to it would never run. */
export function readSettings(places: Places, { host, scope }: Target): { file: string; before: string | undefined } {
  if (host === 'codex' && scope === 'local')
    throw new UserError('Codex has no local scope. Use the project or user scope.');
  const file = registrationFile(places, host, scope);
  if (scope !== 'user' && file === registrationFile(places, host, 'user')) {
    throw new UserError(`${file} is your user file, not a project's. Use the user scope, or go to a project's folder.`);
  }
  const before = readForEdit(file);
  const manifest = readManifest(standardSource(places, host, scope));
  const fault = manifest?.problems.find(({ effect }) => effect === 'file-dropped');
  if (manifest && fault) {
    const { line, column } = manifest.lines.positionAt(fault.range.start);
    throw new UserError(
      `${file}:${line}:${column}: ${fault.cause} ${hosts[host].name} ignores this whole file, so nothing was changed. ${fault.remedy}`,
    );
  }
  return { file, before };
}
