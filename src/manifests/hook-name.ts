import { asText } from '../../base/json';
import { isOurCommand } from '../../contract/registration';
import { readShell } from '../../base/shell/shell.bundle';
import type { ShellCommand } from '../../base/shell/types';
import { handlerFieldOf } from '../../hosts/hosts';
import type { HookEntry } from './manifest';

const MAX_NAME_LENGTH = 48;
const MAX_COMMAND_READ = 4000;
export const SCRIPT = /[^\\/]\.(sh|bash|zsh|py|[cm]?[jt]s|rb|pl|php|ps1|cmd|bat|lua)$/;
const INTERPRETER = /^((ba|z)?sh|node|bun|deno|python3?|ruby|perl|pwsh|powershell(\.exe)?|osascript)$/;
const INLINE_CODE_FLAG = /^-(c|e|p|Command|-eval)$/;
/** Programs that prepare or test, and so say little about a command's purpose. */
const PLUMBING = new Set(
  `[ [[ : test true false exit return cd set export unset local read source . command type which sleep mkdir dirname
  basename pwd cat jq grep sed awk tr cut head tail wc sort find ls date echo printf`.split(/\s+/),
);

const baseName = (path: string): string => path.split(/[\\/]/).at(-1) ?? path;

/** Text on one line, cut at a word where there is one. */
export function clip(text: string, length = MAX_NAME_LENGTH): string {
  const line = text
    .trim()
    .slice(0, length * 8)
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ');
  if (line.length <= length) return line;
  const space = line.lastIndexOf(' ', length - 1);
  return `${line.slice(0, space > length / 2 ? space : length - 1)}…`;
}

/** A program with its leading plain words, which are usually subcommands: `ruff check`. */
function withSubcommands([program = '', ...args]: readonly string[]): string {
  const end = args.findIndex((word) => !/^[a-z][\w:-]*$/i.test(word));
  return [baseName(program), ...args.slice(0, end === -1 ? 2 : Math.min(end, 2))].join(' ');
}

function scriptName(words: readonly string[]): string | undefined {
  // The last one, as a launcher takes the real script as its argument.
  const index = words.findLastIndex(
    (word, at) => SCRIPT.test(word) && !/[*\n]/.test(word) && !INLINE_CODE_FLAG.test(words[at - 1] ?? ''),
  );
  return index === -1 ? undefined : withSubcommands(words.slice(index));
}

function programName(words: readonly string[]): string {
  const [program = '', first = ''] = words;
  if (!INTERPRETER.test(baseName(program))) return withSubcommands(words);
  if (words.some((word) => INLINE_CODE_FLAG.test(word))) return `${baseName(program)} (inline code)`;
  return withSubcommands(words.slice(first === '-m' ? 2 : Number(first.includes('/'))));
}

/** For shell code that starts no program of note: where it writes, else what it says. */
function effectName(code: string, commands: readonly ShellCommand[]): string | undefined {
  const written = commands
    .flatMap(({ redirects }) => redirects)
    .find(({ kind, target }) => kind === 'write' && !target.approximate.startsWith('/dev/'));
  if (written) return `Write to ${baseName(written.target.approximate)}`;
  // The other steps, such as a wait or an exit code, may be what matters.
  if (commands.length > 1 && code.length <= MAX_NAME_LENGTH) return code;
  const shown = commands.find(({ name, args, pipeline, substituted }) => {
    const isLast = pipeline.index === pipeline.length - 1;
    return (name === 'echo' || name === 'cat') && args.length > 0 && isLast && !substituted;
  });
  const text = shown?.args.map((word) => word.approximate).join(' ');
  return shown && text && `${shown.name} ${shown.name === 'cat' ? baseName(text) : text}`;
}

/** Most commands only start one script. Naming those without parsing keeps a long list quick. */
function plainScriptName(command: string): string | undefined {
  if (command.length > MAX_COMMAND_READ || /[;&|<>()`'#=\\\n]/.test(command)) return undefined;
  const words = command.match(/(?:"[^"]*"|[^\s"])+/g)?.map((word) => word.replaceAll('"', '')) ?? [];
  return PLUMBING.has(words[0] ?? '') ? undefined : scriptName(words);
}

function commandName({ command = '', args, fields }: HookEntry): string {
  const plain = args ? undefined : plainScriptName(command);
  if (plain) return plain;
  const commands = args ? [] : readShell(command.slice(0, MAX_COMMAND_READ)).commands;
  const wordLists = commands
    .filter(({ expanded }) => !expanded)
    .toSorted((a, b) => Number(a.substituted) - Number(b.substituted))
    .flatMap(({ program, args: rest }) => (program ? [[program, ...rest].map((word) => word.approximate)] : []));
  const doers = args ? [[command, ...args]] : wordLists.filter(([program = '']) => !PLUMBING.has(program));
  return (
    doers.map(scriptName).find(Boolean) ||
    asText(fields.statusMessage)?.trim() ||
    (doers[0] ? programName(doers[0]) : effectName(command, commands)) ||
    command
  );
}

/** What a handler acts with: its command line, URL, prompt or tool. */
export function hookTarget({ type, command, args, fields }: HookEntry): string {
  if (type === 'mcp_tool') return [fields.server, fields.tool].map((part) => asText(part) ?? '?').join('/');
  if (type === 'http') return asText(fields.url) ?? '';
  if (type === 'prompt' || type === 'agent') return asText(fields.prompt) ?? '';
  return [command ?? '', ...(args ?? [])].join(' ');
}

export const isOurs = (hook: HookEntry): boolean => isOurCommand(hook.command);

/** A short name for a hook: the one that it was given, else its script, else its purpose, else its main program. */
export function hookName(hook: HookEntry): string {
  if (isOurs(hook)) return 'Hookwright';
  if (hook.type === 'module') return clip(baseName(hook.command ?? ''));
  const given = handlerFieldOf(hook.source.host, 'name') && clip(asText(hook.fields.name) ?? '');
  if (given) return given;
  const target = hookTarget(hook);
  if (hook.command !== undefined && (hook.type ?? 'command') === 'command') return clip(commandName(hook)) || '(empty)';
  // A URL's user part and query may hold a secret.
  const shown = hook.type === 'http' ? target.replace(/^\w+:\/\/([^/]*@)?|[?#].*/gs, '') : target;
  return clip(asText(hook.fields.statusMessage) || shown) || '(empty)';
}
