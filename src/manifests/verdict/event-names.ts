import { eventOf, hosts } from '../../../hosts/hosts';
import { isRespelling, nearMiss } from '../../../hosts/near-miss';
import type { Problem } from '../manifest';
import { memberOf, membersOf, valueOf, type JsonPath, type Member, type TreeNode } from '../syntax/tree';
import { lacking } from './older-releases';
import { holdsGuard } from './stray-guards';
import type { Verdict } from './verdict';

/** What other agents call these events, and what people guess. */
const SYNONYMS: Record<string, string> = {
  BeforeTool: 'PreToolUse',
  BeforeToolUse: 'PreToolUse',
  PreTool: 'PreToolUse',
  PreToolCall: 'PreToolUse',
  AfterTool: 'PostToolUse',
  AfterToolUse: 'PostToolUse',
  PostTool: 'PostToolUse',
  PostToolCall: 'PostToolUse',
  BeforeAgent: 'UserPromptSubmit',
  BeforeSubmitPrompt: 'UserPromptSubmit',
  PromptSubmit: 'UserPromptSubmit',
  UserPrompt: 'UserPromptSubmit',
  AfterAgent: 'Stop',
  AgentStop: 'Stop',
  SessionStop: 'SessionEnd',
  PreCompress: 'PreCompact',
  BeforeShellExecution: 'PreToolUse',
  AfterShellExecution: 'PostToolUse',
  AfterFileEdit: 'PostToolUse',
};

type Wording = Pick<Problem, 'kind' | 'cause' | 'remedy'> & Partial<Problem>;

function wordingOf(verdict: Verdict, map: TreeNode, { key, keyRange, value }: Member): Wording {
  const { id, name, version, events } = verdict.host;
  const since = eventOf(id, key)?.since;
  if (since) return lacking(verdict, `has no event ${key}`, since, 'remove these hooks');
  const owner = Object.values(hosts).find((host) => eventOf(host.id, key));
  if (owner) {
    return {
      kind: 'unsupported-event',
      cause: `${key} is an event of ${owner.name}, not of ${name}.`,
      remedy: 'Use another event, or remove it.',
    };
  }
  if (key === 'hooks' && value.type === 'object') {
    const isAlone = map.type === 'object' && map.members.length === 1;
    const correction = isAlone ? verdict.rewrite(map, valueOf(value), 'Remove the extra "hooks" level') : undefined;
    return {
      kind: 'misplaced-hooks',
      cause: '"hooks" is nested in "hooks".',
      remedy: 'Put the events one level up.',
      correction,
    };
  }
  const [, event = '', matcher] = /^(\w+)[:(](.+?)\)?$/.exec(key) ?? [];
  if (eventOf(id, event)) {
    return {
      kind: 'misspelled-event',
      cause: `${name} has no event "${key}".`,
      remedy: `Write ${event} alone, and "matcher": "${matcher}" in its groups.`,
    };
  }
  const slip = nearMiss(key, [...events.map((known) => known.name), ...Object.keys(SYNONYMS)]);
  const meant = slip && (SYNONYMS[slip] ?? slip);
  if (meant && eventOf(id, meant)) {
    // Renaming next to the right key would make a duplicate, and lose one of the two.
    const isTaken =
      memberOf(map, meant) !== undefined ||
      membersOf(map).some((other) => other.keyRange.start < keyRange.start && isRespelling(other.key, meant));
    const correction = isTaken ? undefined : verdict.rename(keyRange, meant, isRespelling(key, meant));
    return {
      kind: 'misspelled-event',
      cause: `${name} has no event "${key}".`,
      remedy: isTaken ? `Move its hooks to ${meant}.` : `Did you mean ${meant}?`,
      correction,
    };
  }
  if (value.type !== 'array' && value.type !== 'object') {
    const isNote = value.type === 'string';
    return {
      kind: 'ignored-field',
      harmless: isNote,
      cause: `Every key in "hooks" is read as an event, and "${key}" is none.`,
      remedy: 'Move it out of "hooks", or remove it.',
    };
  }
  const remedy = `Check the name, unless the event is newer than Hookwright's model of ${name}.`;
  return {
    kind: 'unknown-event',
    cause: `${name} ${verdict.hostVersion ?? version} has no event "${key}".`,
    consequence: 'That release skips these hooks.',
    remedy,
  };
}

/** A key of an event map that is none of the events of the release that reads it. */
export function judgeEventName(verdict: Verdict, map: TreeNode, member: Member, path: JsonPath): void {
  const { value, keyRange } = member;
  const wording = wordingOf(verdict, map, member);
  if (verdict.source.host === 'claude' && holdsGuard(value, { anyGroup: value.type !== 'array' })) {
    const kind = wording.kind === 'unknown-event' ? 'misplaced-hooks' : wording.kind;
    verdict.report({ ...wording, ...verdict.malformed(true), kind, consequence: undefined, range: keyRange, path });
  } else if (verdict.predates(verdict.host.history?.skipsUnknownEvents)) {
    verdict.report({
      ...wording,
      ...verdict.malformed(true),
      consequence: undefined,
      harmless: false,
      range: keyRange,
      path,
    });
  } else {
    verdict.report({
      ...wording,
      effect: wording.kind === 'ignored-field' ? 'ignored' : 'entry-dropped',
      range: keyRange,
      path,
    });
  }
}
