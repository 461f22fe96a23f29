import type { Contributions } from '../contributions';

export const PAYLOAD_SCHEME = 'hookwright-payload';

const IN_PAYLOAD = `resourceScheme == ${PAYLOAD_SCHEME}`;
const ON_RUNNABLE = 'view == hookwright.hooks && viewItem =~ /\\brunnable\\b/';
const ON_REPLAYABLE = 'view == hookwright.hooks && viewItem =~ /\\breplayable\\b/';
const ON_HOOK = 'view == hookwright.hooks && viewItem =~ /\\bhook\\b/';

export const contributions = {
  commands: [
    { command: 'hookwright.testHook', title: 'Test Hook', icon: '$(play)', enablement: 'isWorkspaceTrusted' },
    {
      command: 'hookwright.tryOnHistory',
      title: 'Try Hook on Past Calls',
      icon: '$(history)',
      enablement: 'isWorkspaceTrusted',
    },
    { command: 'hookwright.explain', title: 'Explain Which Hooks Fire', icon: '$(question)' },
    { command: 'hookwright.view.explain', title: 'Explain Which Hooks Fire', palette: false },
    { command: 'hookwright.doctor', title: 'Run Doctor', enablement: 'isWorkspaceTrusted' },
    {
      command: 'hookwright.runPayload',
      title: 'Run on This Payload',
      icon: '$(play)',
      enablement: 'isWorkspaceTrusted',
      palette: false,
    },
    { command: 'hookwright.explainPayload', title: 'Explain This Payload', icon: '$(question)', palette: false },
  ],
  menus: {
    'view/item/context': [
      { command: 'hookwright.testHook', when: ON_RUNNABLE, group: 'inline@0' },
      { command: 'hookwright.testHook', when: ON_RUNNABLE, group: '1_debug@1' },
      { command: 'hookwright.tryOnHistory', when: ON_REPLAYABLE, group: '1_debug@2' },
      { command: 'hookwright.explain', when: ON_HOOK, group: '1_debug@3' },
    ],
    'view/title': [
      { command: 'hookwright.view.explain', when: 'view == hookwright.hooks', group: '1_debug@1' },
      { command: 'hookwright.doctor', when: 'view == hookwright.hooks', group: '1_debug@2' },
    ],
    'editor/title': [
      { command: 'hookwright.runPayload', when: IN_PAYLOAD, group: 'navigation@1' },
      { command: 'hookwright.explainPayload', when: IN_PAYLOAD, group: 'navigation@2' },
    ],
  },
  settings: {
    'hookwright.codeLens': { type: 'boolean', default: true, description: 'Show Test and Explain above each hook.' },
  },
  activationEvents: ['onWebviewPanel:hookwright.report', `onFileSystem:${PAYLOAD_SCHEME}`],
} as const satisfies Contributions;
