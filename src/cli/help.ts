import { columns } from './columns';
import type { Command, Option } from './command';

export function optionsOf(command: Command): Record<string, Option> {
  const choices = ['text', 'json', ...(command.formats ?? [])];
  return { ...command.options, format: { type: 'string', choices, help: 'Output format (default: text)' } };
}

export function optionUsage(name: string, option: Option): string {
  return option.type === 'boolean' ? `--${name}` : `--${name} ${option.choices?.join('|') ?? option.value ?? 'VALUE'}`;
}

export function usage(command: Command): string {
  return ['hookwright', command.name, '[options]', command.positionals].filter(Boolean).join(' ');
}

export function commandHelp(command: Command): string {
  const options = Object.entries(optionsOf(command));
  return `Usage: ${usage(command)}\n\n${command.summary}\n\n${columns(options.map(([name, option]) => [optionUsage(name, option), option.help]))}`;
}

export function generalHelp(commands: readonly Command[]): string {
  return `Usage: hookwright <command> [options]\n\n${columns(commands.map(({ name, summary }) => [name, summary]))}\n\nRun "hookwright <command> --help" for its options.`;
}
