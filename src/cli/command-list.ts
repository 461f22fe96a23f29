import type { Command } from './command';
import { checkCommand } from './commands/check';
import { designCommand } from './commands/design';
import { installCommand } from './commands/install';
import { listCommand } from './commands/list';
import { pauseCommand } from './commands/pause';
import { resumeCommand } from './commands/resume';
import { trustCommand } from './commands/trust';
import { uninstallCommand } from './commands/uninstall';

export const commands: readonly Command[] = [
  installCommand,
  uninstallCommand,
  checkCommand,
  listCommand,
  pauseCommand,
  resumeCommand,
  trustCommand,
  designCommand,
];
