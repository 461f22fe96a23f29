import type { Command } from './command';

/** Each is set up only when it is named, since their modules together take longer than most commands. */
const COMMANDS: Record<string, () => Promise<Command>> = {
  install: async () => (await import('./commands/install')).installCommand,
  uninstall: async () => (await import('./commands/uninstall')).uninstallCommand,
  check: async () => (await import('./commands/check')).checkCommand,
  list: async () => (await import('./commands/list')).listCommand,
  add: async () => (await import('./commands/add')).addCommand,
  events: async () => (await import('./commands/events')).eventsCommand,
  explain: async () => (await import('./commands/explain')).explainCommand,
  run: async () => (await import('./commands/run')).runCommand,
  test: async () => (await import('./commands/test')).testCommand,
  log: async () => (await import('./commands/log')).logCommand,
  doctor: async () => (await import('./commands/doctor')).doctorCommand,
  pause: async () => (await import('./commands/pause')).pauseCommand,
  resume: async () => (await import('./commands/resume')).resumeCommand,
  port: async () => (await import('./commands/port')).portCommand,
  trust: async () => (await import('./commands/trust')).trustCommand,
  design: async () => (await import('./commands/design')).designCommand,
};

export const commandNames = Object.keys(COMMANDS);

export const commandNamed = async (name = ''): Promise<Command | undefined> =>
  commandNames.includes(name) ? COMMANDS[name]?.() : undefined;

export const allCommands = (): Promise<Command[]> => Promise.all(Object.values(COMMANDS).map((load) => load()));
