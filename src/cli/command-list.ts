import type { Command } from './command';
import { checkCommand } from './commands/check';

export const commands: readonly Command[] = [checkCommand];
