import type { Contributions } from '../contributions';

export const contributions = {
  commands: [{ command: 'hookwright.reviewHooks', title: "Review This Repository's Hooks", icon: '$(shield)' }],
  menus: {
    'view/title': [{ command: 'hookwright.reviewHooks', when: 'view == hookwright.hooks', group: 'navigation@4' }],
  },
  activationEvents: ['onWebviewPanel:hookwright.review'],
} as const satisfies Contributions;
