// What is wrong with the exact names in a matcher.
import type { HostId } from '../../contract/places';
import { aliasesOn, canonicalTool, hosts, isToolEvent, matcherValues, mcpToolName } from '../hosts';
import { dead, settle, type MatcherFault } from './fault';
import type { Part } from './matcher-parts';
import type { HostEvent } from '../model';
import { isRespelling, nearMiss } from '../../base/near-miss';

export const quoted = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(', ');

export function namesMcpTool(host: HostId, text: string): boolean {
  const { prefix = 'mcp__', separator = '' } = hosts[host].porting?.mcp ?? {};
  return prefix ? text.startsWith(prefix) : text.includes(separator);
}

export function knownNames(host: HostId, event: HostEvent): readonly string[] {
  return [...matcherValues(host, event), ...aliasesOn(host, event)];
}

/** An MCP tool in the usual spelling, on a host that has another. */
export function foreignMcpFault(host: HostId, part: Part): MatcherFault | undefined {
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

export function namesFaults(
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
