import type { Command } from './command';
import { checkCommand } from './commands/check';
import { designCommand } from './commands/design';
import { doctorCommand } from './commands/doctor';
import { explainCommand } from './commands/explain';
import { installCommand } from './commands/install';
import { listCommand } from './commands/list';
import { logCommand } from './commands/log';
import { pauseCommand } from './commands/pause';
import { portCommand } from './commands/port';
import { resumeCommand } from './commands/resume';
import { runCommand } from './commands/run';
import { testCommand } from './commands/test';
import { trustCommand } from './commands/trust';
import { uninstallCommand } from './commands/uninstall';

export const commands: readonly Command[] = [
  installCommand,
  uninstallCommand,
  checkCommand,
  listCommand,
  explainCommand,
  runCommand,
  testCommand,
  logCommand,
  doctorCommand,
  pauseCommand,
  resumeCommand,
  portCommand,
  trustCommand,
  designCommand,
];
