import { join } from 'node:path';
import { checkoutOf } from '../../base/checkout';
import type { HostId, InstallScope, Places } from '../../contract/places';
import type { FileChange } from '../manifests/edit/file-change';
import { generatedFile } from './runtime-files';

/** Codex looks for the main checkout's hooks only if the worktree has a `.codex` folder too. */
export const worktreeMarker = ({ project }: Places, text: '' | undefined): FileChange =>
  generatedFile(join(project, '.codex', '.hookwright'), text);

/** Where a registration has to go for the host to read it. In a linked worktree, Codex reads the main checkout's hooks. */
export function placesFor(
  places: Places,
  { host, scope }: { host: HostId; scope: InstallScope },
): { places: Places; notes: string[] } {
  const checkout = host === 'codex' && scope === 'project' ? checkoutOf(places.project) : undefined;
  if (checkout?.root !== places.project || checkout.main === checkout.root) return { places, notes: [] };
  return {
    places: { ...places, project: checkout.main },
    notes: [`In a git worktree, Codex reads the hooks of the main checkout, ${checkout.main}.`],
  };
}
