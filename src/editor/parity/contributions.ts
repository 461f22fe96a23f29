import type { Contributions } from '../contributions';

export const contributions = {
  commands: [
    {
      command: 'hookwright.port',
      title: 'Port Hooks to Another Host',
      icon: '$(arrow-swap)',
      enablement: 'isWorkspaceTrusted',
    },
  ],
  views: [{ id: 'hookwright.parity', name: 'Parity', icon: '$(arrow-swap)', when: 'hookwright.hasBothHosts' }],
  menus: {
    'view/title': [{ command: 'hookwright.port', when: 'view == hookwright.parity', group: 'navigation' }],
  },
} as const satisfies Contributions;
