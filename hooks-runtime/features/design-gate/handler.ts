import { dirname, join, relative } from 'node:path';
import { branchOf, checkoutOf } from '../../../base/checkout';
import type { FileEdit } from '../../../hosts/event';
import type { RunContext } from '../../feature';
import { isInside } from '../../../base/paths';
import { gate, type GateResult } from '../../evidence/gate';
import { selectsBranch, selectsFile } from '../repository-globs';
import { DESIGN_FOLDER, designOf } from './design';
import type { DesignGateOptions } from './feature';
import { allWires } from '../../../hosts/wires';

function findingFor({ path }: FileEdit, { places, options }: RunContext<DesignGateOptions>): GateResult {
  const checkout = checkoutOf(dirname(path));
  // The agent keeps its plans and notes in these folders, which may lie in a repository of dotfiles.
  if (!checkout || allWires.some((wire) => isInside(wire.home(places), path))) return undefined;
  if (isInside(checkout.commonDir, path)) return undefined;
  const selected = (globs: string[]): boolean =>
    selectsFile(globs, checkout.root, relative(checkout.root, path), places);
  if (!selected(options.paths) || selected(options.exempt) || selectsBranch(options.exemptBranches, branchOf(checkout)))
    return undefined;
  const design = designOf(places, checkout, options);
  const isDesign = path === design.file || (isInside(join(checkout.root, DESIGN_FOLDER), path) && path.endsWith('.md'));
  return isDesign ? undefined : (design.objection ?? 'passed');
}

export const handle = gate<DesignGateOptions>('design-gate', async (event, run) => {
  const findings = (event.tool?.edits ?? []).map((edit) => findingFor(edit, run));
  return findings.find((finding) => typeof finding === 'object') ?? findings.find(Boolean);
});
