import type { Contributions } from '../contributions';

export const contributions = {
  commands: [
    { command: 'hookwright.showTimeline', title: 'Show Timeline', icon: '$(history)' },
    {
      command: 'hookwright.startTracedSession',
      title: 'Start Traced Session',
      icon: '$(record)',
      enablement: 'isWorkspaceTrusted',
    },
    { command: 'hookwright.tryAllHooks', title: 'Try All Hooks', enablement: 'isWorkspaceTrusted' },
  ],
  menus: {
    'view/title': [
      { command: 'hookwright.showTimeline', when: 'view == hookwright.state', group: 'navigation@1' },
      { command: 'hookwright.startTracedSession', when: 'view == hookwright.state', group: 'navigation@2' },
      { command: 'hookwright.tryAllHooks', when: 'view == hookwright.hooks', group: '1_debug@3' },
    ],
  },
  activationEvents: ['onWebviewPanel:hookwright.timeline'],
} as const satisfies Contributions;
