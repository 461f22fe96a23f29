import type { Command } from './command';
import { checkCommand } from './commands/check';
import { designCommand } from './commands/design';
import { installCommand } from './commands/install';
import { trustCommand } from './commands/trust';
import { uninstallCommand } from './commands/uninstall';

export const commands: readonly Command[] = [
  installCommand,
  uninstallCommand,
  checkCommand,
  trustCommand,
  designCommand,
];
