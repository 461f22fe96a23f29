import { join } from 'node:path';
import { checkoutOf } from '../../base/checkout';
import type { HostId, InstallScope, Places } from '../../contract/places';
import { registrationOf, wires } from '../../hosts/wires';
import type { FileChange } from '../manifests/edit/file-change';
import { generatedFile } from './runtime-files';

/** Gives a worktree the host's folder, without which it would not look for the main checkout's hooks. */
export const worktreeMarker = ({ project }: Places, host: HostId, text: '' | undefined): FileChange =>
  generatedFile(join(project, wires[host].folder, '.hookwright'), text);

/** Where a registration has to go for the host to read it. */
export function placesFor(
  places: Places,
  { host, scope }: { host: HostId; scope: InstallScope },
): { places: Places; notes: string[] } {
  const checkout =
    registrationOf(host).readsMainCheckout && scope === 'project' ? checkoutOf(places.project) : undefined;
  if (checkout?.root !== places.project || checkout.main === checkout.root) return { places, notes: [] };
  return {
    places: { ...places, project: checkout.main },
    notes: [`In a git worktree, ${wires[host].name} reads the hooks of the main checkout, ${checkout.main}.`],
  };
}
