import type { HostId } from '../../contract/places';
import { aliasesOn, canonicalTool, eventOf, hosts, isToolEvent, matcherValues, mcpToolName } from '../hosts';
import { MAX_PATTERN_LENGTH, parseMatcher, selectValues } from './matcher';
import {
  alternativesOf,
  anchoredNames,
  namesOf,
  needsForeignCharacter,
  partAt,
  partsNamed,
  type Part,
} from './matcher-parts';
import type { Matcher } from '../behaviour/matching';
import type { HostEvent } from '../model';
import { isRespelling, nearMiss } from '../../base/near-miss';

export type MatcherFaultKind =
  | 'invalid-regex'
  | 'rule-as-matcher'
  | 'dead-matcher'
  | 'unknown-matcher-name'
  | 'ignored-matcher'
  | 'empty-alternative'
  | 'unchecked-matcher';

/** Something in a matcher or an `if` that does not do what it seems to. */
export interface TextFault<Kind> {
  kind: Kind;
  part: Part;
  /** `never-runs`: the hook is dead. `misses`: it runs, but not when its author thinks. */
  cost: 'never-runs' | 'misses' | 'nothing';
  cause: string;
  remedy: string;
  /** Text to put in the part's place. */
  replacement?: { text: string; safe: boolean };
}

export type MatcherFault = TextFault<MatcherFaultKind>;

const quoted = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(', ');

function namesMcpTool(host: HostId, text: string): boolean {
  const { prefix = 'mcp__', separator = '' } = hosts[host].porting?.mcp ?? {};
  return prefix ? text.startsWith(prefix) : text.includes(separator);
}

function knownNames(host: HostId, event: HostEvent): readonly string[] {
  return [...matcherValues(host, event), ...aliasesOn(host, event)];
}

function dead(part: Part, cause: string, remedy: string, text?: string, safe = true): MatcherFault {
  return {
    kind: 'dead-matcher',
    part,
    cost: 'misses',
    cause,
    remedy,
    replacement: text === undefined ? undefined : { text, safe },
  };
}

/** An MCP tool in the usual spelling, on a host that has another. */
function foreignMcpFault(host: HostId, part: Part): MatcherFault | undefined {
  const [, server, tool = ''] = /^mcp__(.*?)(?:__(.*))?$/s.exec(part.text) ?? [];
  if (server === undefined || mcpToolName(host).startsWith('mcp__')) return undefined;
  const meant = mcpToolName(host, server, tool);
  return dead(
    part,
    `${hosts[host].name} names MCP tools like ${mcpToolName(host)}.`,
    `Write "${meant}".`,
    meant,
    false,
  );
}

function toolNameFault(host: HostId, part: Part, all: readonly string[]): MatcherFault | undefined {
  const { name: hostName, absentTools } = hosts[host];
  const foreign = foreignMcpFault(host, part);
  if (foreign) return foreign;
  if (/^mcp__(?!.+__.)/.test(part.text)) {
    const pattern = part.text === 'mcp__' ? 'mcp__.*' : `${part.text.replace(/_+$/, '')}__.*`;
    const cause = `"${part.text}" is compared with whole tool names, and those read mcp__server__tool.`;
    // In a list, a pattern would turn the other names into patterns too.
    // And mcp__server_tool may lack an underscore rather than a tool.
    return dead(part, cause, `Write "${pattern}".`, pattern, all.length === 1 && !/^mcp__.*[^_]_[^_]/.test(part.text));
  }
  if (!Object.hasOwn(absentTools, part.text)) return undefined;
  const successor = absentTools[part.text];
  const hasCompany = all.some((name) => !Object.hasOwn(absentTools, name));
  const remedy = hasCompany || !successor ? 'Remove it.' : `Match "${successor}" instead.`;
  const fault = dead(part, `${hostName} has no ${part.text} tool.`, remedy, hasCompany ? undefined : successor, false);
  return { ...fault, cost: 'nothing' };
}

/** What is wrong with one exact name. Undefined for a name that occurs, or may be the user's own. */
function nameFault(host: HostId, event: HostEvent, part: Part, all: readonly string[]): MatcherFault | undefined {
  if (matcherValues(host, event).includes(part.text)) return undefined;
  const known = knownNames(host, event);
  const { field, closed } = event.matcher ?? {};
  const onTools = isToolEvent(event);
  if (known.includes(part.text) || !(closed || onTools || field === 'notification_type')) return undefined;
  if (closed && /[|*]/.test(part.text)) {
    const meansAll = known.every((name) => part.text.split('|').includes(name)) || /^\.[*+]$/.test(part.text);
    const cause = `On ${event.name} a matcher is one exact value, so "${part.text}" is neither a list nor a regex.`;
    const remedy = meansAll ? 'Write "*".' : 'Give each value a group of its own, or write "*" for all.';
    return dead(part, cause, remedy, '*', meansAll);
  }
  if (part.text.includes(' ')) {
    const words = part.text.split(/ +/);
    const list = words.every((word) => known.includes(word)) ? words.join('|') : undefined;
    return dead(
      part,
      `"${part.text}" is read as one name, because spaces separate nothing.`,
      'Separate names with |.',
      list,
    );
  }
  const special = onTools ? toolNameFault(host, part, all) : undefined;
  if (special || (onTools && namesMcpTool(host, part.text))) return special;
  // The name that the tool has under the event's other spelling.
  const renamed = onTools ? known.filter((name) => canonicalTool(host, name) === part.text).join('|') : '';
  if (renamed)
    return dead(
      part,
      `On ${event.name}, the tool "${part.text}" goes by "${renamed}".`,
      `Write "${renamed}".`,
      renamed,
    );
  const meant = nearMiss(part.text, known);
  if (meant) {
    const safe = isRespelling(part.text, meant);
    const cause = `No ${onTools ? 'tool' : field} is spelled "${part.text}"${safe ? ': names are compared exactly' : ''}.`;
    if (all.includes(meant))
      return { ...dead(part, cause, `Remove it; "${meant}" is there already.`), cost: 'nothing' };
    return dead(part, cause, `Write "${meant}".`, meant, safe);
  }
  if (closed || (!onTools && hosts[host].tools.includes(part.text))) {
    const fault = dead(
      part,
      `${event.name} matches on ${field}, which is never "${part.text}".`,
      `Use one of ${quoted(known)}, or remove the matcher.`,
    );
    return known.every((name) => all.includes(name)) ? { ...fault, cost: 'nothing' } : fault;
  }
  const cause = `Hookwright knows no ${onTools ? 'tool' : field} "${part.text}" in ${hosts[host].name} ${hosts[host].version}.`;
  return {
    kind: 'unknown-matcher-name',
    part,
    cost: 'nothing',
    cause,
    remedy: 'Check the name, unless it is newer or your own.',
  };
}

function permissionRuleFault(host: HostId, event: HostEvent, part: Part): MatcherFault | undefined {
  const tool = /^\s*(\w+)\(.*\)\s*$/s.exec(part.text)?.[1];
  if (!tool || !isToolEvent(event) || !knownNames(host, event).includes(tool)) return undefined;
  if (selectValues(host, event.name, part.text, matcherValues(host, event))?.length !== 0) return undefined;
  const where = hosts[host].matching.conditions
    ? `test the input in the handler's "if"`
    : 'test the input in the script';
  const cause = `"${part.text.trim()}" is a permission rule, but a matcher is compared with the tool's name only.`;
  return { kind: 'rule-as-matcher', part, cost: 'misses', cause, remedy: `Match "${tool}", and ${where}.` };
}

/** What keeps one branch of a regex from ever matching a tool's name. */
function branchFault(host: HostId, event: HostEvent, part: Part): MatcherFault | undefined {
  const rule = permissionRuleFault(host, event, part) ?? foreignMcpFault(host, part);
  // In `Edit:*.py` the star makes the colon optional, but the rest can only be meant for a file.
  if (
    rule ||
    !(needsForeignCharacter(part.text.replace(mcpToolName(host, '', ''), '')) || /^[A-Z]\w*:\*+\.\w+$/.test(part.text))
  )
    return rule;
  const cause = `"${part.text}" is read as a regex over the tool's name, and no name has such characters.`;
  const names = part.text.split(/[,，｜]/).map((name) => name.trim());
  if (names.every((name) => /^[\w.*-]+$/.test(name))) {
    return dead(part, cause, 'Separate names with | alone, without commas or spaces.', names.join('|'));
  }
  return dead(part, cause, "Match the tool's name, and test its input in the script.");
}

function regexFaults(host: HostId, event: HostEvent, whole: Part): MatcherFault[] {
  const anchored = anchoredNames(whole.text);
  if (anchored) return namesFaults(host, event, anchored);
  // A host that has no lists of names reads one as a regex.
  if (/^\w+(?:\|\w+)*$/.test(whole.text)) {
    const isIdle = ({ text }: Part): boolean =>
      !selectValues(host, event.name, text, matcherValues(host, event))?.length;
    return namesFaults(host, event, namesOf(whole.text), isIdle);
  }
  const selected = selectValues(host, event.name, whole.text, matcherValues(host, event));
  if (!selected) return [unchecked(whole, 'its regex takes too long to evaluate')];
  const fitsNone = selected.length === 0;
  const slashed = /^\/(.+)\/i?$/s.exec(whole.text)?.[1];
  if (slashed && fitsNone && event.matcher?.field !== 'file_path') {
    return settle(
      [dead(whole, 'The slashes are taken as part of the name.', 'Write the pattern without them.', slashed)],
      1,
    );
  }
  if (event.matcher?.closed && fitsNone) {
    const cause = `${event.name} matches on ${event.matcher.field}, and this regex fits none of its values.`;
    return settle([dead(whole, cause, `Use one of ${quoted(event.matcher.values)}, or remove the matcher.`)], 1);
  }
  if (!isToolEvent(event)) return [];
  const branches = alternativesOf(whole.text);
  if (branches.some(({ text }) => text === '')) {
    const cause = 'This regex has nothing on one side of a |, so it matches every tool.';
    return [
      {
        kind: 'empty-alternative',
        part: whole,
        cost: 'misses',
        cause,
        remedy: 'List tool names with a single | between them.',
      },
    ];
  }
  const faults = branches.flatMap((branch) => branchFault(host, event, branch) ?? []);
  // A pattern that starts with a wildcard or names a server is meant for MCP tools, which we cannot list.
  if (
    faults.length === 0 &&
    !/mcp|_|(?:^|[|(^])[.[\\]/i.test(whole.text) &&
    !namesMcpTool(host, whole.text) &&
    fitsNone
  ) {
    const cause = `This regex fits no tool that Hookwright knows in ${hosts[host].name} ${hosts[host].version}.`;
    const remedy = 'Check its spelling and case, unless the tool is newer or your own.';
    return [{ kind: 'unknown-matcher-name', part: whole, cost: 'nothing', cause, remedy }];
  }
  return settle(faults, branches.length);
}

function namesFaults(
  host: HostId,
  event: HostEvent,
  parts: Part[],
  isSuspect = (_part: Part): boolean => true,
): MatcherFault[] {
  const all = parts.map(({ text }) => text);
  return settle(
    parts.filter(isSuspect).flatMap((part) => nameFault(host, event, part, all) ?? []),
    parts.length,
  );
}

/** The hook never runs when every one of a matcher's parts is surely dead. */
function settle(faults: MatcherFault[], parts: number): MatcherFault[] {
  const isDead = faults.filter(({ kind }) => kind !== 'unknown-matcher-name').length === parts;
  return isDead ? faults.map((fault) => ({ ...fault, cost: 'never-runs' })) : faults;
}

const everything = (host: HostId, { name }: HostEvent): string =>
  parseMatcher(host, name, '*').kind === 'invalid' ? '.*' : '*';

function invalidRegexFault(host: HostId, event: HostEvent, whole: Part, error: string): MatcherFault {
  const rule = alternativesOf(whole.text)
    .map((part) => permissionRuleFault(host, event, part))
    .find(Boolean);
  if (rule) return { ...rule, cost: 'never-runs' };
  const asRegex = /^\*+$/.test(whole.text) ? everything(host, event) : whole.text.replace(/(^|\|)\*+(?=\w|$)/g, '$1.*');
  const isGlob = parseMatcher(host, event.name, asRegex).kind !== 'invalid';
  const fallback =
    /\*\./.test(whole.text) && isToolEvent(event)
      ? "A matcher sees the tool's name, not the file."
      : 'Correct it, or list names with | between them.';
  return {
    kind: 'invalid-regex',
    part: whole,
    cost: 'never-runs',
    cause: `"${whole.text}" is not a valid regex for ${hosts[host].name} (${error.toLowerCase()}).`,
    remedy: isGlob ? `A matcher is not a glob: write "${asRegex}".` : fallback,
    replacement: isGlob ? { text: asRegex, safe: true } : undefined,
  };
}

function unchecked(part: Part, cause: string): MatcherFault {
  const remedy = 'Simplify it, or split it over several groups.';
  return { kind: 'unchecked-matcher', part, cost: 'misses', cause: `This matcher was not checked: ${cause}.`, remedy };
}

/** Whether it compiles is all that can be told quickly. */
function longMatcherFault(host: HostId, whole: Part, parsed: Matcher): MatcherFault {
  if (parsed.kind !== 'invalid') return unchecked(whole, `it has more than ${MAX_PATTERN_LENGTH} characters`);
  const cause = `This is not a valid regex for ${hosts[host].name} (${parsed.error.toLowerCase()}).`;
  return { kind: 'invalid-regex', part: whole, cost: 'never-runs', cause, remedy: 'Correct it.' };
}

function faultsOf(host: HostId, event: HostEvent, matcher: string): MatcherFault[] {
  const whole: Part = { start: 0, end: matcher.length, text: matcher };
  const parsed = parseMatcher(host, event.name, matcher);
  if (matcher.length > MAX_PATTERN_LENGTH && parsed.kind !== 'ignored') return [longMatcherFault(host, whole, parsed)];
  switch (parsed.kind) {
    case 'all':
      return [];
    case 'ignored': {
      if (/^(\^?\.[*+]\$?|\*+)$/.test(matcher)) return [];
      const cause = `${hosts[host].name} ignores matchers on ${event.name}, so these hooks run every time.`;
      return [
        {
          kind: 'ignored-matcher',
          part: whole,
          cost: 'misses',
          cause,
          remedy: 'Remove the matcher, and filter in the script if need be.',
        },
      ];
    }
    case 'invalid':
      return [invalidRegexFault(host, event, whole, parsed.error)];
    case 'names':
      if (parsed.names.length > 0) return namesFaults(host, event, partsNamed(matcher, parsed.names));
      return settle([dead(whole, 'This matcher holds no name.', 'Write "*" to match everything.', '*', false)], 1);
    case 'regex':
      return regexFaults(host, event, whole);
  }
}

/** A replacement that only silences the finding is no repair: each of its branches must select something. */
function withProvenSafety(host: HostId, event: HostEvent, fault: MatcherFault): MatcherFault {
  if (!fault.replacement?.safe) return fault;
  const { text } = fault.replacement;
  const selects = (branch: Part): boolean =>
    /^mcp__(?:\.\*|[\w-]+__(?:\.\*|[\w-]+))$/.test(branch.text) ||
    Boolean(selectValues(host, event.name, branch.text, knownNames(host, event))?.length);
  return { ...fault, replacement: { text, safe: text === '*' || alternativesOf(text).every(selects) } };
}

/** All that is wrong with a group's matcher, by the host's own way of reading it. */
export function matcherFaults(host: HostId, eventName: string, matcher: string | undefined): MatcherFault[] {
  const event = eventOf(host, eventName);
  if (!event || !matcher) return [];
  const read = hosts[host].matching.trims ? matcher.trim() : matcher;
  return faultsOf(host, event, read).map((fault) => ({
    ...withProvenSafety(host, event, fault),
    part: partAt(matcher.indexOf(read) + fault.part.start, fault.part.text),
  }));
}
