import { INSTALL_SCOPES, type HostId, type InstallScope, type Places } from '../../../contract/places';
import { hosts } from '../../../hosts/hosts';
import type { Source } from '../manifest';

/** The file where a new hook of a scope goes. A host that lacks the scope gives its project's file. */
export const standardSource = (places: Places, host: HostId, scope: InstallScope): Source =>
  hosts[host].files.standard(places, scope);

/** The scopes in which a host has a file for hooks, whether or not Hookwright's own can be installed there. */
export const hookScopesOf = (places: Places, host: HostId): InstallScope[] =>
  INSTALL_SCOPES.filter((scope) => standardSource(places, host, scope).scope === scope);
