import { requireTrust } from '../apply-changes';
import type { CommandTable } from '../contributions';
import { Projects } from '../projects/projects';
import type { Services } from '../services';
import type { contributions } from './contributions';
import { ParityView } from './parity-view';
import { Porter } from './port';

export function activateParity(services: Services): CommandTable<typeof contributions> {
  const view = services.get(ParityView);
  setImmediate(() => void services.attempt(() => view.refresh()));
  return {
    'hookwright.port': async () => {
      requireTrust();
      await services.get(Porter).preview(await services.get(Projects).pick());
    },
  };
}
