import type { HostId, InstallScope, Places } from '../../../contract/places';
import { hosts } from '../../../hosts/hosts';
import type { Source } from '../manifest';

/** The file where a new hook of a scope goes. A host that lacks the scope gives its project's file. */
export const standardSource = (places: Places, host: HostId, scope: InstallScope): Source =>
  hosts[host].files.standard(places, scope);
