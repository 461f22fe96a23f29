#!/usr/bin/env node
import { parseArgs } from 'node:util';
import { errorCode, errorMessage, UserError } from '../../base/errors';
import { version } from '../../package.json';
import { nearMiss } from '../../base/near-miss';
import { printable } from '../wording';
import { UsageError, type Command, type Invocation } from './command';
import { allCommands, commandNamed, commandNames } from './command-list';
import { commandHelp, generalHelp, optionsOf } from './help';
import { upperDrive } from '../../base/paths';

function suggestion(word: string, known: readonly string[]): string {
  const meant = nearMiss(word, known);
  return meant ? ` Did you mean "${meant}"?` : '';
}

function parseInvocation(command: Command, args: string[]): Invocation {
  const options = optionsOf(command);
  const unknown = parseArgs({ args, options, strict: false, tokens: true }).tokens.find(
    (token) => token.kind === 'option' && !Object.hasOwn(options, token.name),
  );
  if (unknown?.kind === 'option') {
    const meant = suggestion(
      unknown.name,
      Object.keys(options).map((name) => `--${name}`),
    );
    throw new UsageError(
      `${command.name} has no option ${unknown.rawName}.${meant} See "hookwright ${command.name} --help".`,
    );
  }
  const allowPositionals = command.positionals !== undefined;
  const { values, positionals, tokens } = parseArgs({ args, options, allowPositionals, tokens: true });
  const given = (name: string): string[] => [
    ...new Set(tokens.flatMap((token) => (token.kind === 'option' && token.name === name ? (token.value ?? []) : []))),
  ];
  const list = (name: string): string[] =>
    options[name]?.repeats
      ? given(name)
      : [...new Set(given(name).flatMap((value) => value.split(/[\s,]+/)))].filter(Boolean);
  const text = (name: string): string | undefined => (typeof values[name] === 'string' ? values[name] : undefined);
  for (const [name, { choices, refusals = {}, list: isList, repeats }] of Object.entries(options)) {
    const [value, another] = given(name);
    if (another !== undefined && !isList && !repeats)
      throw new UsageError(`--${name} takes one value, and was given "${value}" and "${another}". Give it once.`);
    if (value !== undefined && choices && !choices.includes(value)) {
      const why = Object.hasOwn(refusals, value) ? ` ${refusals[value]}` : '';
      throw new UsageError(`--${name} takes ${choices.join(', ')}; not "${value}".${why}`);
    }
  }
  const flag = (name: string): boolean => values[name] === true;
  return {
    cwd: upperDrive(process.cwd()),
    env: process.env,
    format: text('format') ?? 'text',
    positionals,
    text,
    list,
    flag,
  };
}

function print(text: string): 0 {
  if (text) process.stdout.write(`${text}\n`);
  return 0;
}

async function run([name, ...args]: string[]): Promise<number> {
  if (name === '--version' || name === '-v') return print(version);
  if (name === '--help' || name === '-h' || name === 'help') {
    const topic = await commandNamed(args[0]);
    return print(topic ? commandHelp(topic) : generalHelp(await allCommands()));
  }
  const command = await commandNamed(name);
  if (!command) {
    const problem = name ? `"${name}" is not a command.${suggestion(name, commandNames)}` : 'Name a command.';
    throw new UsageError(`${problem}\n\n${generalHelp(await allCommands())}`);
  }
  if (args.includes('--help') || args.includes('-h')) return print(commandHelp(command));

  const invocation = parseInvocation(command, args);
  try {
    const result = await command.run(invocation);
    print(invocation.format === 'text' ? result.text : JSON.stringify(result.json, null, 2));
    return result.exitCode;
  } catch (error) {
    if (invocation.format === 'json') print(JSON.stringify({ error: errorMessage(error) }));
    throw error;
  }
}

function report(error: unknown): number {
  const wrongUsage = error instanceof UsageError || errorCode(error)?.startsWith('ERR_PARSE_ARGS') === true;
  const expected = wrongUsage || error instanceof UserError || errorCode(error) !== undefined;
  const text = !expected && error instanceof Error ? (error.stack ?? error.message) : errorMessage(error);
  process.stderr.write(`hookwright: ${printable(text)}\n`);
  return wrongUsage ? 2 : 1;
}

// Unheard, a file size limit would end the process before the write could say what failed.
process.on('SIGXFSZ', () => undefined);
// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error) => process.exit(errorCode(error) === 'EPIPE' ? 0 : report(error)));

void run(process.argv.slice(2))
  .catch(report)
  .then((exitCode) => (process.exitCode = exitCode));
