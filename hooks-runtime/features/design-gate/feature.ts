import * as z from 'zod/mini';
import { defineFeature, option, type OptionsOf } from '../../feature';
import { texts } from '../option-schemas';

const options = {
  paths: option(texts, ['**'], 'Globs of the files that need a design', 'append'),
  exempt: option(texts, [], 'Globs of files that need none'),
  exemptBranches: option(texts, [], 'Globs of branches that need none'),
  requiredHeadings: option(texts, [], 'Headings that the design must have', 'append'),
  requireApproval: option(() => z.boolean(), false, 'The design must read as it did when the user last bound it'),
};

export type DesignGateOptions = OptionsOf<typeof options>;

export const designGate = defineFeature<DesignGateOptions>({
  id: 'design-gate',
  summary: 'Refuse edits until the branch has a design document',
  protective: true,
  options,
  subscriptions: () => [{ moment: 'prompt' }, { moment: 'before-tool', tools: ['edit'] }],
  handler: async () => (await import('../gates.bundle')).designGate,
  inspector: () => import('./inspect'),
});
