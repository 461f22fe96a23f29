import type { HostId, InstallScope, Places } from '../../../contract/places';
import type { Source } from '../manifest';
import { registrationFile } from '../../../hosts/wires';

/** The file where a new hook of a scope goes. Codex has no local scope, and gets the project's file. */
export function standardSource(places: Places, host: HostId, scope: InstallScope): Source {
  const file = registrationFile(places, host, scope);
  if (host === 'codex') return { host, scope: scope === 'user' ? scope : 'project', kind: 'codex-hooks', file };
  return { host, scope, kind: 'settings', file };
}
