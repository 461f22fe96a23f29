import { existsSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { HostId, Places } from '../../contract/places';
import { defaultTimeout, eventOf, handlerOf, hosts } from '../../hosts/hosts';
import { parseMatcher, selectValues } from '../../hosts/matcher';
import type { HookEntry } from '../manifests/manifest';
import type { Disk } from '../rules/engine/disk';
import { belongsToProject, folderOf, projectOf } from '../rules/reading/anchors';
import { firstBashism } from '../rules/reading/bashisms';
import { REPOSITORY_ROOT } from '../rules/reading/hook-command';
import { targetsOf } from '../rules/reading/targets';
import { otherHost, reachOf, translateMatcher, unsharedValues } from './reach';
import { scriptLosses } from './script-losses';

export interface Translation {
  matcher: string | undefined;
  handler: Record<string, unknown>;
  /** Each way in which the twin will behave differently. */
  losses: string[];
}

const PROJECT_VARIABLE = /\$\{CLAUDE_PROJECT_DIR(?::-(?:\$\{\w+\}|[^{}])*)?\}|\$CLAUDE_PROJECT_DIR\b/g;
const HOST_PLACEHOLDER = /(\$\{CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA)\})/;

const DROPPED_FIELDS: Record<string, (value: unknown) => string | false> = {
  if: (value) => `"if": ${JSON.stringify(value)} is dropped, so the hook runs for every call that its matcher selects.`,
  asyncRewake: (value) => value === true && '"asyncRewake" becomes "async": exit 2 no longer wakes the agent.',
  shell: (value) => value === 'powershell' && '"shell" is dropped: Codex uses PowerShell only on Windows.',
  // Neither has an effect to lose: arguments join the command, and `once` is ignored outside skills.
  args: () => false,
  once: () => false,
};

/** One argument as a shell word in which only the host's placeholders expand. */
function shellWord(argument: string): string {
  if (/^[\w@%+:,./-]+$/.test(argument)) return argument;
  const parts = argument.split(HOST_PLACEHOLDER);
  return `"${parts.map((part, index) => (index % 2 ? part : part.replace(/["$`\\]/g, '\\$&'))).join('')}"`;
}

/** Codex has no variable for the project, and may start in a subfolder. */
function projectLookup({ source }: HookEntry, places: Places): string {
  const repository = folderOf('repository', source, places) ?? places.project;
  if (!belongsToProject(source, places) || !existsSync(join(repository, '.git'))) {
    return '$(git rev-parse --show-toplevel 2>/dev/null || pwd)';
  }
  const inner = relative(repository, projectOf(source, places)).replaceAll(sep, '/');
  return inner ? `${REPOSITORY_ROOT}/${inner.replace(/["$`\\]/g, '\\$&')}` : REPOSITORY_ROOT;
}

function translateCommand(hook: HookEntry, places: Places): string {
  const { command = '', args, source } = hook;
  if (source.host === 'codex') return command.replace(/(?<=\$\{?)PLUGIN_(?=ROOT\b|DATA\b)/g, 'CLAUDE_PLUGIN_');
  const line = args ? [command, ...args].map(shellWord).join(' ') : command;
  return line.replace(PROJECT_VARIABLE, (written, offset: number) =>
    line[offset - 1] === '\\' ? written : projectLookup(hook, places),
  );
}

function commandLosses(hook: HookEntry, places: Places): string[] {
  const isRelative = targetsOf(hook, places).some(({ anchor }) => anchor === 'working-folder');
  const needsBash = hook.source.host === 'codex' && firstBashism(hook.command ?? '') !== undefined;
  const folder =
    hook.source.host === 'claude'
      ? 'where Codex was started, maybe a subfolder'
      : "at the session's current folder, which follows cd";
  return [
    isRelative && `Its relative path will start ${folder}.`,
    needsBash && "The command uses bash syntax. Claude Code runs /bin/sh, not the account's shell.",
  ].filter((loss) => loss !== false);
}

function matcherLosses(hook: HookEntry, to: HostId): string[] {
  const { source, event, matcher } = hook;
  const { name } = hosts[to];
  const unshared = unsharedValues(source.host, hook);
  const edits = source.host === 'claude' && reachOf('claude', hook, []).includes('file edits');
  const [onlyEdit, bothEdits] = edits ? (selectValues('claude', event, matcher, ['Edit', 'Write']) ?? []) : [];
  const isSelective = ['names', 'regex'].includes(parseMatcher(source.host, event, matcher).kind);
  return [
    unshared.length > 0 &&
      `${name} has no ${unshared.slice(0, 8).join(', ')}${unshared.length > 8 ? ' and others' : ''}, so the matcher leaves that out.`,
    onlyEdit !== undefined &&
      !bothEdits &&
      `Codex has one tool for all edits, so the hook runs for more than ${onlyEdit}.`,
    isSelective && !eventOf(to, event)?.matcher && `${name} has no matcher on ${event}, so the hook always runs.`,
  ].filter((loss) => loss !== false);
}

/** Makes the values of a handler's fields acceptable to the other host, and returns what that costs. */
function fitValues(handler: Record<string, unknown>, hook: HookEntry, to: HostId): string[] {
  const { event, type, timeout, source } = hook;
  const losses: string[] = [];
  const before = Math.min(
    timeout ?? defaultTimeout(source.host, event, type),
    eventOf(source.host, event)?.maxTimeout ?? Infinity,
  );
  const limit = eventOf(to, event)?.maxTimeout ?? Infinity;
  if (timeout !== undefined) handler.timeout = Math.min(Math.max(Math.ceil(timeout), 1), limit);
  const after = Number(handler.timeout ?? defaultTimeout(to, event, type));
  if (after < before) losses.push(`Its time limit falls from ${before} s to ${after} s.`);
  if (hook.async) handler.async = true;
  if (to === 'codex' && handler.onFailure === 'block' && (hook.async || event === 'SessionEnd')) {
    delete handler.onFailure;
    losses.push('"onFailure": "block" is dropped: Codex would skip this hook for it.');
  }
  if (to === 'codex' && (event === 'Stop' || event === 'SubagentStop')) {
    losses.push(`On ${event}, Codex counts plain stdout as a failure, and does not limit how often a hook blocks.`);
  }
  return losses;
}

/** A hook as the other host would have it. The hook must have no `obstacleTo` that. */
export function translateHook(hook: HookEntry, places: Places, disk: Disk): Translation {
  const to = otherHost(hook.source.host);
  const known = (host: HostId): string[] => [
    'type',
    ...(handlerOf(host, hook.type)?.fields ?? []).map(({ name }) => name),
  ];
  const fields = Object.entries(hook.fields).filter(
    ([name, value]) => known(hook.source.host).includes(name) && value !== null,
  );
  const handler = Object.fromEntries(fields.filter(([name]) => known(to).includes(name)));
  const dropped = fields
    .filter(([name]) => !known(to).includes(name))
    .map(
      ([name, value]) => DROPPED_FIELDS[name]?.(value) ?? `"${name}" is dropped: ${hosts[to].name} has no such field.`,
    );
  const losses = [
    ...dropped.filter((loss) => loss !== false),
    ...fitValues(handler, hook, to),
    ...matcherLosses(hook, to),
  ];
  if (hook.type === 'command') {
    const command = translateCommand(hook, places);
    handler.command = command;
    losses.push(...commandLosses(hook, places), ...scriptLosses(hook, places, disk));
  } else {
    losses.push(`${hosts[to].name} needs the MCP server "${String(hook.fields.server)}" in its own configuration.`);
  }
  return { matcher: translateMatcher(hook.source.host, hook), handler, losses };
}
