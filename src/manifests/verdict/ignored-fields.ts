// Both hosts pass over keys that they do not know. Most are notes; these checks find the ones that promise an effect.
import { hosts } from '../../../hosts/hosts';
import { words, type HandlerModel, type HostEvent } from '../../../hosts/model';
import { nearMiss } from '../../../hosts/near-miss';
import type { Problem } from '../manifest';
import {
  booleanAt,
  memberOf,
  membersOf,
  stringAt,
  valueOf,
  type JsonPath,
  type Member,
  type ObjectNode,
} from '../syntax/tree';
import { newerFieldWording } from './older-releases';
import type { Verdict } from './verdict';

type Wording = Pick<Problem, 'cause' | 'remedy' | 'correction' | 'harmless'> & Partial<Pick<Problem, 'kind'>>;

export interface HandlerPlace {
  handler: ObjectNode;
  model: HandlerModel;
  event: HostEvent;
  group: ObjectNode;
  path: JsonPath;
}

const FILTER = 'Filter with "matcher", or in the script.';
const WISHES: readonly [keys: string[], remedy: string][] = [
  [words('env environment'), 'Set the variables in the command.'],
  [words('cwd workingDirectory working_directory'), 'Change folder in the command.'],
  [
    words('blocking continueOnError continue_on_error failOnError'),
    'Exit 2 blocks; "onFailure" decides what a crash does.',
  ],
  [words('background run_in_background runInBackground'), 'Use "async": true.'],
  [words('priority order sequential dependsOn'), 'Hooks run in parallel; chain steps in one command.'],
  [
    words('condition conditions when filter pattern patterns paths file_paths files glob tools tool_name toolName'),
    FILTER,
  ],
];

const fieldNames = (model: HandlerModel): string[] => model.fields.map(({ name }) => name);
const isFieldOf = (models: readonly HandlerModel[], key: string): boolean =>
  models.some((model) => fieldNames(model).includes(key));

function wishWording(verdict: Verdict, { key, value }: Member): Wording | undefined {
  const { name, id } = verdict.host;
  if ((key === 'enabled' && booleanAt(value) === false) || (key === 'disabled' && booleanAt(value) === true)) {
    const remedy =
      id === 'claude' ? 'Pause the hook with Hookwright, or remove it.' : 'Switch it off in /hooks, or remove it.';
    return { cause: `${name} ignores "${key}", so the hook still runs.`, remedy };
  }
  const remedy = WISHES.find(([keys]) => keys.includes(key))?.[1];
  return remedy === undefined ? undefined : { cause: `${name} ignores "${key}".`, remedy };
}

function slipWording(
  verdict: Verdict,
  parent: ObjectNode,
  { key, keyRange }: Member,
  meant: string | undefined,
  safe = true,
): Wording | undefined {
  if (!meant) return undefined;
  const cause = `${verdict.host.name} ignores "${key}".`;
  if (memberOf(parent, meant)) return { cause, remedy: `Remove it; "${meant}" is there already.`, harmless: true };
  return { cause, remedy: `Did you mean "${meant}"?`, correction: verdict.rename(keyRange, meant, safe) };
}

function report(
  verdict: Verdict,
  path: JsonPath,
  { key, keyRange, value }: Member,
  wording: Wording | undefined,
): void {
  if (!wording) return;
  const correction = { title: `Remove "${key}"`, safe: false, remove: [...path, key] };
  // A switch that is off, or an empty value, asks for nothing.
  const isIdle =
    key !== 'enabled' &&
    key !== 'blocking' &&
    ['false', '""', '[]', '{}', 'null'].includes(JSON.stringify(valueOf(value)));
  verdict.report({
    kind: 'ignored-field',
    effect: 'ignored',
    range: keyRange,
    path: [...path, key],
    correction,
    ...wording,
    harmless: wording.harmless ?? isIdle,
  });
}

export function judgeGroupFields(verdict: Verdict, group: ObjectNode, path: JsonPath): void {
  const { name, handlers } = verdict.host;
  for (const member of membersOf(group)) {
    const { key } = member;
    if (key === 'matcher' || key === 'hooks') continue;
    const meant = key === 'match' || key === 'matches' ? 'matcher' : nearMiss(key, ['matcher']);
    const isHandlerField = key !== 'tool' && isFieldOf(handlers, key);
    const misplaced = isHandlerField
      ? { cause: `${name} ignores "${key}" on a matcher group.`, remedy: 'Move it into each handler.' }
      : undefined;
    report(
      verdict,
      path,
      member,
      misplaced ?? slipWording(verdict, group, member, meant) ?? wishWording(verdict, member),
    );
  }
}

/** A field that the handler's type has, in a place where it does nothing. */
function idleFieldWording(
  { source }: Verdict,
  { event, group }: HandlerPlace,
  { key, value }: Member,
): Wording | undefined {
  if (key === 'once' && booleanAt(value)) {
    if (source.scope !== 'skill')
      return {
        cause: '"once" works only in a skill, so this hook runs every time.',
        remedy: 'Remove it, or let the script remember that it ran.',
      };
    if (!stringAt(group, 'matcher'))
      return {
        cause: '"once" works only in a group that has a matcher.',
        remedy: 'Add matcher: "*".',
        correction: undefined,
      };
  }
  if (key === 'additionalContextLimit' && !event.answerFields.includes('additionalContext')) {
    return {
      cause: `${event.name} hooks add no context, so Codex ignores "${key}".`,
      remedy: 'Remove it.',
      harmless: true,
    };
  }
  if (key === 'timeout' && event.maxTimeout && Number(valueOf(value)) > event.maxTimeout) {
    return {
      cause: `Codex gives ${event.name} hooks ${event.maxTimeout} seconds at most.`,
      remedy: 'Keep the hook within that, and lower the timeout.',
      correction: undefined,
    };
  }
  return undefined;
}

function unknownFieldWording(verdict: Verdict, { handler, model }: HandlerPlace, member: Member): Wording | undefined {
  const { key, value } = member;
  const { name, handlers } = verdict.host;
  if (key === 'matcher')
    return {
      cause: `${name} ignores "matcher" on a handler.`,
      remedy: 'Move it to the group, beside "hooks".',
      correction: undefined,
    };
  if (isFieldOf(handlers, key))
    return { cause: `${name} ignores "${key}" on a handler of type "${model.type}".`, remedy: 'Remove it.' };
  const owner = Object.values(hosts).find((host) => isFieldOf(host.handlers, key));
  if (owner) {
    // One plugin file often serves both hosts, and Codex's extra fields change nothing for Claude Code.
    const harmless = owner.id === 'codex' || stringAt(value) === 'bash' || undefined;
    const remedy = key === 'args' ? 'Put the arguments in "command".' : key === 'if' ? FILTER : 'Remove it.';
    return { cause: `${name} ignores "${key}", a field of ${owner.name}.`, remedy, harmless };
  }
  if (/^timeout_?(?:ms|millis|milliseconds)$/i.test(key) && !memberOf(handler, 'timeout')) {
    return { cause: `${name} ignores "${key}".`, remedy: 'Use "timeout", in seconds.', correction: undefined };
  }
  const meant = /^timeout_?s(?:ecs?|econds)?$/i.test(key) ? 'timeout' : nearMiss(key, fieldNames(model));
  return (
    wishWording(verdict, member) ??
    slipWording(verdict, handler, member, meant, meant === 'timeout' || meant === 'statusMessage')
  );
}

export function judgeHandlerFields(verdict: Verdict, place: HandlerPlace, explained: readonly Member[]): void {
  const { handler, model, path } = place;
  for (const member of membersOf(handler)) {
    if (member.key === 'type' || explained.includes(member) || Object.hasOwn(model.unpublished ?? {}, member.key))
      continue;
    const field = model.fields.find(({ name }) => name === member.key);
    const wording = field
      ? (newerFieldWording(verdict, field, member.value) ?? idleFieldWording(verdict, place, member))
      : unknownFieldWording(verdict, place, member);
    report(verdict, path, member, wording);
  }
}
