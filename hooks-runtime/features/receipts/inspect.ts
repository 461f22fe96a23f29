import { readEvidence } from '../../../contract/evidence';
import type { Inspector } from '../../feature';
import { evidenceItems } from '../../evidence/state-items';
import type { ReceiptsOptions } from './feature';

export const inspect: Inspector<ReceiptsOptions> = {
  project: ({ state }) => {
    const evidence = readEvidence(state);
    return [
      ...evidenceItems(
        'Test receipts',
        evidence.filter(({ kind }) => kind !== 'audit'),
        state,
      ),
      ...evidenceItems(
        'Audit verdicts',
        evidence.filter(({ kind }) => kind === 'audit'),
        state,
      ),
    ];
  },
};
