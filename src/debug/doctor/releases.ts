// What the installed release of a host, or the team's oldest, is too old for.
import { displayPath } from '../../../base/paths';
import { readConfigLayers } from '../../../contract/config';
import { features } from '../../../hooks-runtime/features/list';
import { hostNeeds, readersOf } from '../../install/host-needs';
import { featuresServedBy, type Installation } from '../../install/installations';
import type { Inventory } from '../../manifests/inventory';
import { checkManifests } from '../../rules/check';
import { scriptNeedsNewerHost } from '../../rules/intent/script-needs-newer-host';
import { needsNewerHost } from '../../rules/loading/needs-newer-host';
import type { CheckResult } from './check';

const FINDINGS_SHOWN = 10;

export function checkFeatureNeeds(installation: Installation, { places, hostVersions }: Inventory): CheckResult[] {
  const layers = readConfigLayers(places, features);
  const served = featuresServedBy(places, installation, layers);
  return hostNeeds(readersOf(installation, layers, hostVersions), served).flatMap(({ feature, cause, remedy }) =>
    remedy ? { topic: 'host', title: feature, status: 'warning', detail: cause, fix: { text: remedy } } : [],
  );
}

/** A file that the installed host drops has a check of its own. */
export function checkNewerHooks(inventory: Inventory, env: NodeJS.ProcessEnv): CheckResult[] {
  const { places } = inventory;
  const loaded = inventory.manifests.filter(({ dropped, source }) => !dropped && !source.plugin);
  return checkManifests(loaded, { places, env, inventory })
    .filter(({ rule, severity }) => [needsNewerHost.id, scriptNeedsNewerHost.id].includes(rule) && severity !== 'hint')
    .toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'))
    .slice(0, FINDINGS_SHOWN)
    .map(({ file, start, severity, message }) => ({
      topic: 'host',
      title: 'Host version',
      status: severity === 'error' ? 'error' : 'warning',
      detail: `${displayPath(file, places.project)}:${start.line}: ${message}`,
      fix: { text: 'Update the host, or change the hook.' },
    }));
}
