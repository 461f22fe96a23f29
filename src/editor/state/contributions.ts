import type { Contributions } from '../contributions';

const onRow = (word: string): string => `view == hookwright.state && viewItem =~ /\\b${word}\\b/`;

export const contributions = {
  commands: [
    { command: 'hookwright.openState', title: 'Open State File', icon: '$(go-to-file)', palette: false },
    {
      command: 'hookwright.resetStateRow',
      title: 'Reset State',
      icon: '$(discard)',
      enablement: 'isWorkspaceTrusted',
      palette: false,
    },
    { command: 'hookwright.resetState', title: 'Reset All State', enablement: 'isWorkspaceTrusted' },
  ],
  views: [{ id: 'hookwright.state', name: 'State', icon: 'media/activity-bar.svg' }],
  menus: {
    'view/title': [{ command: 'hookwright.resetState', when: 'view == hookwright.state', group: 'state' }],
    'view/item/context': ['inline', 'state'].flatMap((group) => [
      { command: 'hookwright.openState', when: onRow('stored'), group: `${group}@1` },
      { command: 'hookwright.resetStateRow', when: onRow('stored'), group: `${group}@2` },
    ]),
  },
  activationEvents: ['workspaceContains:.claude/state/.gitignore'],
  other: {
    viewsWelcome: [
      {
        view: 'hookwright.state',
        contents:
          "No session yet. With Hookwright's hooks installed, an agent's turns, their durations and its open findings appear here as it works.",
      },
      {
        view: 'hookwright.state',
        when: 'workspaceFolderCount != 0',
        contents: '[Show Lifecycle](command:hookwright.showLifecycle)',
      },
    ],
  },
} as const satisfies Contributions;
