import { AGENT_FOLDERS } from '../../../hosts/offered';
import type { Contributions } from '../contributions';

export const contributions = {
  commands: [
    {
      command: 'hookwright.install',
      title: 'Install Hooks',
      icon: '$(desktop-download)',
      enablement: 'isWorkspaceTrusted',
    },
    {
      command: 'hookwright.recordCallsWithHooks',
      title: 'Record Calls with Hooks',
      palette: false,
    },
    { command: 'hookwright.uninstall', title: 'Uninstall Hooks', enablement: 'isWorkspaceTrusted' },
    {
      command: 'hookwright.approveProject',
      title: "Approve This Project's Commands",
      enablement: 'isWorkspaceTrusted',
    },
  ],
  activationEvents: [...AGENT_FOLDERS, 'hooks/hooks.json'].map((path) => `workspaceContains:${path}`),
  other: {
    jsonValidation: [{ fileMatch: ['hookwright.json'], url: './schemas/hookwright.completion.json' }],
    languages: [{ id: 'jsonc', filenames: ['hookwright.json'] }],
  },
} as const satisfies Contributions;
