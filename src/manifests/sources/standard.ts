import { join } from 'node:path';
import type { HostId, InstallScope, Places } from '../../../hooks-runtime/contract/places';
import type { Source } from '../manifest';

/** The file where a new hook of a scope goes. Codex has no local scope, and gets the project's file. */
export function standardSource(places: Places, host: HostId, scope: InstallScope): Source {
  if (host === 'codex') {
    const folder = scope === 'user' ? places.codexHome : join(places.project, '.codex');
    return { host, scope: scope === 'user' ? scope : 'project', kind: 'codex-hooks', file: join(folder, 'hooks.json') };
  }
  const folder = scope === 'user' ? places.claudeHome : join(places.project, '.claude');
  return {
    host,
    scope,
    kind: 'settings',
    file: join(folder, scope === 'local' ? 'settings.local.json' : 'settings.json'),
  };
}
