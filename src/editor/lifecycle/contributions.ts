import type { Contributions } from '../contributions';

export const contributions = {
  commands: [{ command: 'hookwright.showLifecycle', title: 'Show Lifecycle', icon: '$(type-hierarchy-sub)' }],
  menus: {
    'view/title': [{ command: 'hookwright.showLifecycle', when: 'view == hookwright.hooks', group: 'navigation@3' }],
  },
  activationEvents: ['onWebviewPanel:hookwright.lifecycle'],
} as const satisfies Contributions;
