// A neutral hook, written for another host.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { slashedRelative } from '../../base/paths';
import { escapedForDoubleQuotes } from '../../base/shell/quoting';
import type { HostId, Places } from '../../contract/places';
import { canonicalTool, defaultTimeout, eventOf, handlerOf, hosts, layoutOf, toolsOfKind } from '../../hosts/hosts';
import { parseMatcher, selectValues } from '../../hosts/matchers/matcher';
import { unitsPerSecond } from '../manifests/entries';
import type { HookEntry, Source } from '../manifests/manifest';
import type { Disk } from '../rules/engine/disk';
import { belongsToProject, fixedFolderOf, folderOf, projectOf } from '../rules/reading/anchors';
import { firstBashism } from '../rules/reading/bashisms';
import { quotedByHost } from '../rules/reading/folder-expression';
import { REPOSITORY_ROOT } from '../rules/reading/hook-command';
import { targetsOf } from '../rules/reading/targets';
import { isReadBy, someOf } from './compare';
import { canFailClosed, eventOn, fittedTimeout, type NeutralHook } from './neutral';
import { losesServers, translateMatcher, unsharedValues, untranslatedTools } from './reach';
import { scriptLosses } from './script-losses';
import { projectVariablesOf, variablePattern } from './signature';
import { isFixedName } from '../../hosts/model';

export interface Translation {
  event: string;
  /** Usually one. Undefined selects everything. */
  matchers: (string | undefined)[];
  handler: Record<string, unknown>;
  /** Each way in which the twin will behave differently. */
  losses: string[];
}

/** Where a hook is going. */
interface Destination {
  host: HostId;
  name: string;
  event: string;
  source: Source;
}

const DROPPED_FIELDS: Record<string, (value: unknown, host: string) => string | false> = {
  if: (value) => `"if": ${JSON.stringify(value)} is dropped, so the hook runs for every call that its matcher selects.`,
  shell: (value, host) => value === 'powershell' && `"shell" is dropped: ${host} uses PowerShell only on Windows.`,
  // It is ignored outside skills.
  once: () => false,
};

/** One argument as a shell word in which only the host's placeholders expand. */
function shellWord(argument: string, host: HostId): string {
  if (/^[\w@%+:,./-]+$/.test(argument)) return argument;
  const isPlaceholder = (part: string): boolean =>
    hosts[host].variables.some(({ name, placeholder }) => placeholder && part === `\${${name}}`);
  const parts = argument.split(/(\$\{\w+\})/);
  return `"${parts.map((part) => (isPlaceholder(part) ? part : escapedForDoubleQuotes(part))).join('')}"`;
}

/** How a host's commands find the project. One that has no variable for it may start in a subfolder. */
function projectLookup({ source }: HookEntry, to: HostId, places: Places): string {
  const variable = hosts[to].variables.find(({ isProject }) => isProject);
  if (variable) return `\${${variable.name}}`;
  const repository = folderOf('repository', source, places) ?? places.project;
  if (!belongsToProject(source, places) || !existsSync(join(repository, '.git'))) {
    return '$(git rev-parse --show-toplevel 2>/dev/null || pwd)';
  }
  const inner = slashedRelative(repository, projectOf(source, places));
  return inner ? `${REPOSITORY_ROOT}/${escapedForDoubleQuotes(inner)}` : REPOSITORY_ROOT;
}

function withPluginFolders(line: string, from: HostId, to: HostId): string {
  const offered = hosts[to].variables.map(({ name }) => name);
  const [ours, theirs] = [from, to].map((host) => hosts[host].variables.find(({ isPluginRoot }) => isPluginRoot)?.name);
  if (theirs) return line.replace(variablePattern(['(?:[A-Z]+_)?PLUGIN_ROOT']), () => `\${${theirs}}`);
  const usual = ours
    ? line.replaceAll(`\${${ours}}`, '${PLUGIN_ROOT}').replace(/\$\{(?:\/|pathSeparator)\}/g, '/')
    : line;
  return usual.replace(/(?<=\$\{?)(?:[A-Z]+_)?(PLUGIN_(?:ROOT|DATA))\b/g, (written, folder: string) =>
    offered.includes(written) ? written : (offered.find((name) => name.endsWith(folder)) ?? written),
  );
}

function translateCommand(hook: HookEntry, to: HostId, places: Places): string {
  const { command = '', args, source } = hook;
  const line = args ? [command, ...args].map((word) => shellWord(word, source.host)).join(' ') : command;
  const withPlugin = withPluginFolders(line, source.host, to);
  const variables = projectVariablesOf(hook);
  // A host that reads the hook's file too has its variables.
  if (variables.length === 0 || isReadBy(to, source, places)) return withPlugin;
  return withPlugin.replace(variablePattern(variables), (written, offset: number) => {
    // Its own host put quotes around the bare variable.
    const isBare =
      quotedByHost(hook, written) && !/["']/.test(withPlugin.slice(0, offset).replace(/"[^"]*"|'[^']*'/g, ''));
    return isBare ? `"${projectLookup(hook, to, places)}"` : projectLookup(hook, to, places);
  });
}

function commandLosses({ hook }: NeutralHook, to: Destination, places: Places): string[] {
  const { running, variables } = hosts[to.host];
  const isRelative = targetsOf(hook, places).some(({ anchor }) => anchor === 'working-folder');
  const [before, after] = [hook.source, to.source].map(fixedFolderOf).map((folder) => folder ?? places.project);
  const start = [
    before !== after && `in ${after}, and no longer in ${before}`,
    running.followsCd && "at the session's current folder, which follows cd",
    !variables.some(({ isProject }) => isProject) && `where ${to.name} was started, maybe a subfolder`,
  ].find(Boolean);
  const bashism = hook.args ? undefined : firstBashism(hook.command ?? '');
  return [
    isRelative && start && `Its relative path will start ${start}.`,
    bashism && running.usesSh && `The command uses bash syntax. ${to.name} runs /bin/sh.`,
  ].filter((loss) => typeof loss === 'string');
}

function matcherLosses(neutral: NeutralHook, to: Destination): string[] {
  const { host, hook, onlyTool } = neutral;
  const { event, matcher } = hook;
  const isSelective = ['names', 'regex'].includes(parseMatcher(host, event, matcher).kind);
  if (!isSelective || isFixedName(eventOf(host, event)?.matcher)) return [];
  if (onlyTool) return [`Its matcher is dropped, so the hook runs for every ${onlyTool} call.`];
  if (!eventOf(to.host, to.event)?.matcher)
    return [`${to.name} has no matcher on ${to.event}, so the hook always runs.`];
  const [unshared, unknown] = [unsharedValues(neutral, to.host), untranslatedTools(neutral, to.host)];
  const editTools = toolsOfKind(host, 'edit').map((tool) => canonicalTool(host, tool));
  const edits = selectValues(host, event, matcher, editTools) ?? [];
  const [onlyEditTool, another] = toolsOfKind(to.host, 'edit');
  const widening = onlyEditTool && !another ? `${to.name} has one tool for all edits` : 'Its matcher selects all edits';
  return [
    unshared.length > 0 && `${to.name} has no ${someOf(unshared)}, so the matcher leaves that out.`,
    unknown.length > 0 && `It is not known what ${to.name} calls ${someOf(unknown)}, so the matcher leaves that out.`,
    losesServers(neutral, to.host) &&
      `${to.name} names an MCP tool without its server, so the hook runs for other servers too.`,
    edits.length > 0 &&
      edits.length < editTools.length &&
      `${widening}, so the hook runs for more than ${edits.join(', ')}.`,
  ].filter((loss) => loss !== false);
}

type Part = { fields?: Record<string, unknown>; loss?: string | false };

function timeoutPart({ host, hook: { event, type, timeout } }: NeutralHook, to: Destination): Part {
  const layout = layoutOf(to.source);
  const before = Math.min(timeout ?? defaultTimeout(host, event, type), eventOf(host, event)?.maxTimeout ?? Infinity);
  const fitted = timeout === undefined ? undefined : fittedTimeout(timeout, to.host, to.event);
  const after = fitted ?? defaultTimeout(to.host, to.event, type);
  return {
    fields: fitted === undefined ? {} : { [layout.handler.timeout[0]]: fitted * unitsPerSecond(layout) },
    loss: after < before && isFinite(before) && `Its time limit falls from ${before} s to ${after} s.`,
  };
}

function asyncPart({ asyncField }: NeutralHook, to: Destination): Part {
  if (!asyncField) return {};
  const [field] = layoutOf(to.source).handler.async ?? [];
  if (!field) return { loss: `"${asyncField}" is dropped: in ${to.name} the agent waits for every hook.` };
  const loss = field !== asyncField && `"${asyncField}" becomes "${field}": exit 2 no longer wakes the agent.`;
  return { fields: { [field]: true }, loss };
}

function failClosedPart({ host, hook, failsClosed }: NeutralHook, to: Destination): Part {
  const [ours, theirs] = [host, to.host].map((id) => hosts[id].porting?.failClosed);
  if (!failsClosed || !ours) return {};
  if (theirs && canFailClosed(to.host, to.event, hook.async)) return { fields: { [theirs.field]: theirs.value } };
  const why = theirs ? 'would skip this hook for it' : 'has no such field';
  return { loss: `"${ours.field}": ${JSON.stringify(ours.value)} is dropped: ${to.name} ${why}.` };
}

/** The fields that no neutral part covers: kept where both hosts have them. */
function otherParts({ host, hook }: NeutralHook, to: Destination): Part[] {
  const { async = [], args } = layoutOf(hook.source).handler;
  const covered = [
    hook.commandField,
    hook.timeoutField,
    ...async,
    args,
    'matcher',
    hosts[host].porting?.failClosed?.field,
  ];
  const has = (id: HostId, field: string): boolean =>
    handlerOf(id, hook.type)?.fields.some(({ name }) => name === field) ?? false;
  return Object.entries(hook.fields)
    .filter(([field, value]) => value !== null && has(host, field) && !covered.includes(field))
    .map(([field, value]) =>
      has(to.host, field)
        ? { fields: { [field]: value } }
        : { loss: DROPPED_FIELDS[field]?.(value, to.name) ?? `"${field}" is dropped: ${to.name} has no such field.` },
    );
}

/** A hook as a file of another host would have it. The hook must have no `obstacleTo` that host. */
export function translateHook(neutral: NeutralHook, source: Source, places: Places, disk: Disk): Translation {
  const { hook, moment } = neutral;
  const { id: host, name, porting } = hosts[source.host];
  const to: Destination = { host, name, source, event: eventOn(host, neutral) ?? hook.event };
  const isCommand = hook.type === 'command';
  const parts: Part[] = [
    { fields: isCommand ? { [layoutOf(source).handler.command[0]]: translateCommand(hook, host, places) } : {} },
    ...otherParts(neutral, to),
    timeoutPart(neutral, to),
    asyncPart(neutral, to),
    failClosedPart(neutral, to),
    { loss: moment && porting?.caveats?.[moment] },
    {
      loss:
        hook.type === 'mcp_tool' &&
        `${name} needs the MCP server "${String(hook.fields.server)}" in its own configuration.`,
    },
  ];
  return {
    event: to.event,
    matchers: translateMatcher(neutral, host, to.event),
    handler: Object.assign({ type: hook.type }, ...parts.map(({ fields }) => fields)),
    losses: [
      ...parts.flatMap(({ loss }) => loss || []),
      ...matcherLosses(neutral, to),
      ...(isCommand ? [...commandLosses(neutral, to, places), ...scriptLosses(neutral, to, places, disk)] : []),
    ],
  };
}
