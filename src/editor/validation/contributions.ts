import type { Contributions } from '../contributions';

export const contributions = {
  commands: [
    { command: 'hookwright.showRules', title: 'Show Validation Rules' },
    { command: 'hookwright.repairScript', title: 'Repair Script', palette: false },
    { command: 'hookwright.switchRuleOff', title: 'Switch Rule Off', palette: false },
  ],
} as const satisfies Contributions;
