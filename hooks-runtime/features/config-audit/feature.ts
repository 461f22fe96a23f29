import * as z from 'zod/mini';
import { defineFeature, option, type OptionsOf } from '../../feature';

const options = {
  block: option(
    // The host never lets a hook block `policy_settings`.
    () => z.array(z.enum(['user_settings', 'project_settings', 'local_settings', 'skills'])),
    [],
    'Sources whose changes a running session must not take up',
    'append',
  ),
};

export type ConfigAuditOptions = OptionsOf<typeof options>;

export const configAudit = defineFeature<ConfigAuditOptions>({
  id: 'config-audit',
  summary: 'Record changes to settings and skills during a session, and block chosen ones',
  protective: true,
  needs: 'config-change',
  options,
  subscriptions: () => [{ moment: 'config-change' }],
  handler: () => import('./handler'),
  inspector: () => import('./inspect'),
});
