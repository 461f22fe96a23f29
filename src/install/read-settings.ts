import { UserError } from '../../base/errors';
import type { Places } from '../../contract/places';
import type { Layout } from '../../hosts/files/layout';
import { hosts, layoutOf } from '../../hosts/hosts';
import { readForEdit } from '../manifests/edit/file-change';
import { readManifest } from '../manifests/parse';
import { standardSource } from '../manifests/sources/standard';
import type { Target } from './installations';
import { registrationFile, registrationOf } from '../../hosts/wires';

interface SettingsFile {
  file: string;
  before: string | undefined;
  layout: Layout;
}

/** Why a host cannot be installed into a scope, if it cannot. */
export function missingScope({ host, scope }: Target): string | undefined {
  const { scopes } = registrationOf(host);
  if (scopes.includes(scope)) return undefined;
  return `${hosts[host].name} has no ${scope} scope. Use the ${scopes.join(' or ')} scope.`;
}

/** Refuses a file that the host would drop: hooks added to it would never run. */
export function readSettings(places: Places, { host, scope }: Target): SettingsFile {
  const refusal = missingScope({ host, scope });
  if (refusal) throw new UserError(refusal);
  const file = registrationFile(places, host, scope);
  if (scope !== 'user' && file === registrationFile(places, host, 'user')) {
    throw new UserError(`${file} is your user file, not a project's. Use the user scope, or go to a project's folder.`);
  }
  const before = readForEdit(file);
  const source = { ...standardSource(places, host, scope), file };
  const manifest = readManifest(source);
  const fault = manifest?.problems.find(({ effect }) => effect === 'file-dropped');
  if (manifest && fault) {
    const { line, column } = manifest.lines.positionAt(fault.range.start);
    throw new UserError(
      `${file}:${line}:${column}: ${fault.cause} ${hosts[host].name} ignores this whole file, so nothing was changed. ${fault.remedy}`,
    );
  }
  return { file, before, layout: layoutOf(source) };
}
