import type { HostId } from '../../contract/places';
import { eventOf, hosts, isToolEvent, matcherValues, mcpToolName } from '../hosts';
import { dead, settle, type MatcherFault } from './fault';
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
import { quoted, namesMcpTool, knownNames, foreignMcpFault, namesFaults } from './name-faults';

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
