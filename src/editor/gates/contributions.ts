import type { Contributions } from '../contributions';

export const contributions = {
  commands: [
    {
      command: 'hookwright.bindDesign',
      title: 'Bind Design Document',
      icon: '$(link)',
      enablement: 'isWorkspaceTrusted',
    },
    {
      command: 'hookwright.overrideGates',
      title: 'Override Gates',
      icon: '$(unlock)',
      enablement: 'isWorkspaceTrusted',
    },
    { command: 'hookwright.waitForAudit', title: 'Wait for Audit', icon: '$(watch)', palette: false },
    { command: 'hookwright.cancelAudit', title: 'Cancel Audit', icon: '$(stop-circle)', palette: false },
  ],
} as const satisfies Contributions;
