import { allHosts, eventOf } from '../../../hosts/hosts';
import { words, type HostEvent } from '../../../hosts/model';
import { isRespelling, isWithinOneSlip, nearMiss } from '../../../base/near-miss';
import type { Problem, Wording } from '../manifest';
import { memberOf, membersOf, valueOf, type JsonPath, type Member, type TreeNode } from '../../../base/syntax/tree';
import { lacking } from './older-releases';
import type { Judge } from '../../../hosts/files/judge';

/** What the agents call one event, and what people guess. */
const SYNONYMS = [
  'PreToolUse BeforeTool BeforeToolUse PreTool PreToolCall BeforeShellExecution',
  'PostToolUse AfterTool AfterToolUse PostTool PostToolCall AfterShellExecution AfterFileEdit',
  'UserPromptSubmit BeforeAgent BeforeSubmitPrompt PromptSubmit UserPrompt',
  'Stop AfterAgent AgentStop',
  'SessionEnd SessionStop',
  'PreCompact PreCompress',
].map(words);

/** The host's event that a key is a slip or another word for. `isWord`: the key is that word, give or take its case. */
export function eventMeantBy({ host }: Pick<Judge, 'host'>, key: string): { meant?: string; isWord: boolean } {
  const names = host.events.map(({ name }) => name);
  const slip = nearMiss(key, [...names, ...SYNONYMS.flat()]) ?? '';
  const candidates = [slip, ...(SYNONYMS.find((family) => family.includes(slip)) ?? [])];
  const [found] = candidates.flatMap((word) => host.events.filter(({ name }) => isRespelling(word, name)));
  // Of an event's spellings, each with a payload of its own, the one that starts as the key does.
  const own = found?.spellingOf ?? found?.name;
  const spellings = host.events.filter(({ name, spellingOf = name }) => spellingOf === own).map(({ name }) => name);
  const meant = spellings.find((name) => /^[a-z]/.test(name) === /^[a-z]/.test(key)) ?? found?.name;
  return { meant, isWord: meant !== undefined && isRespelling(key, slip) };
}

/** One letter from this event, and as near to no other of any host. A name further off may be a newer event. */
function plainlyMeans(key: string, meant: string): boolean {
  const isRival = ({ name }: HostEvent): boolean => isWithinOneSlip(key, name) && !isRespelling(name, meant);
  return (
    isRespelling(key, meant) || (isWithinOneSlip(key, meant) && !allHosts.some(({ events }) => events.some(isRival)))
  );
}

function wordingOf(judge: Judge, map: TreeNode, { key, keyRange, value }: Member): Wording & Pick<Problem, 'kind'> {
  const { id, name, version } = judge.host;
  const since = eventOf(id, key)?.since;
  if (since) return lacking(judge, `has no event ${key}`, since, 'remove these hooks');
  const { meant, isWord } = eventMeantBy(judge, key);
  const owner = allHosts.find((host) => eventOf(host.id, key));
  if (owner && !isWord) {
    return {
      kind: 'unsupported-event',
      cause: `${key} is an event of ${owner.name}, not of ${name}.`,
      remedy: judge.source.owner ? `It still runs in ${owner.name}.` : 'Use another event, or remove it.',
    };
  }
  if (key === 'hooks' && value.type === 'object') {
    const isAlone = map.type === 'object' && map.members.length === 1;
    const correction = isAlone ? judge.rewrite(map, valueOf(value), 'Remove the extra "hooks" level') : undefined;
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
  if (meant) {
    // Renaming next to the right key would make a duplicate, and lose one of the two.
    const isTaken =
      memberOf(map, meant) !== undefined ||
      membersOf(map).some((other) => other.keyRange.start < keyRange.start && plainlyMeans(other.key, meant));
    const correction = isTaken ? undefined : judge.rename(keyRange, meant, plainlyMeans(key, meant));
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
    cause: `${name} ${judge.hostVersion ?? version} has no event "${key}".`,
    consequence: 'That release skips these hooks.',
    remedy,
  };
}

/** A key of an event map that is none of the events of the release that reads it. */
export function judgeEventName(judge: Judge, map: TreeNode, member: Member, path: JsonPath): void {
  const wording = { ...wordingOf(judge, map, member), range: member.keyRange, path };
  const cost = judge.layout.loading.costOf(
    { piece: 'event-name', kind: wording.kind, node: member.value, path },
    judge,
  );
  if (!cost) return;
  // The wording takes it that only this entry is lost.
  if (cost.effect === 'file-dropped') judge.report({ ...wording, consequence: undefined, harmless: false, ...cost });
  else judge.report({ ...wording, ...cost, ...(wording.kind === 'ignored-field' && { effect: 'ignored' }) });
}
