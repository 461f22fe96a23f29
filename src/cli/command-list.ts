import type { Command } from './command';

export const commands: readonly Command[] = [];
