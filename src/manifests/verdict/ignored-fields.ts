// Hosts pass over keys that they do not know. Most are notes; these checks find the ones that promise an effect.
import { hosts } from '../../../hosts/hosts';
import type { HandlerPlace } from '../../../hosts/files/layout';
import { words, type HandlerModel } from '../../../hosts/model';
import { nearMiss } from '../../../base/near-miss';
import { unitsPerSecond } from '../entries';
import type { Wording } from '../manifest';
import {
  booleanAt,
  memberOf,
  membersOf,
  stringAt,
  valueOf,
  type JsonPath,
  type Member,
  type ObjectNode,
} from '../../../base/syntax/tree';
import { matcherOnHandlerWording, misplacedWording } from './misplaced-fields';
import { newerFieldWording } from './older-releases';
import type { Judge } from '../../../hosts/files/judge';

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

const TIMEOUT_UNITS = [
  ['milliseconds', /^timeout_?(?:ms|millis|milliseconds)$/i],
  ['seconds', /^timeout_?s(?:ecs?|econds)?$/i],
] as const;

const fieldNames = (model: HandlerModel): string[] => model.fields.map(({ name }) => name);
const isFieldOf = (models: readonly HandlerModel[], key: string): boolean =>
  models.some((model) => fieldNames(model).includes(key));

function wishWording(judge: Judge, { key, value }: Member): Wording | undefined {
  const { name } = judge.host;
  const remedies = new Map(Object.entries(judge.layout.loading.remedies ?? {}));
  if ((key === 'enabled' && booleanAt(value) === false) || (key === 'disabled' && booleanAt(value) === true)) {
    const remedy = remedies.get('enabled') ?? 'Remove the hook to stop it.';
    return { cause: `${name} ignores "${key}", so the hook still runs.`, remedy };
  }
  const remedy = (key !== 'enabled' && remedies.get(key)) || WISHES.find(([keys]) => keys.includes(key))?.[1];
  return remedy === undefined ? undefined : { cause: `${name} ignores "${key}".`, remedy };
}

function slipWording(
  judge: Judge,
  parent: ObjectNode,
  { key, keyRange }: Member,
  meant: string | undefined,
  safe = true,
): Wording | undefined {
  if (!meant) return undefined;
  const cause = `${judge.host.name} ignores "${key}".`;
  if (memberOf(parent, meant)) return { cause, remedy: `Remove it; "${meant}" is there already.`, harmless: true };
  return { cause, remedy: `Did you mean "${meant}"?`, correction: judge.rename(keyRange, meant, safe) };
}

function report(judge: Judge, path: JsonPath, { key, keyRange, value }: Member, wording: Wording | undefined): void {
  if (!wording || judge.layout.loading.passesOverFields) return;
  const correction = { title: `Remove "${key}"`, safe: false, remove: [...path, key] };
  // A switch that is off, or an empty value, asks for nothing.
  const isIdle =
    key !== 'enabled' &&
    key !== 'blocking' &&
    ['false', '""', '[]', '{}', 'null'].includes(JSON.stringify(valueOf(value)));
  judge.report({
    kind: 'ignored-field',
    effect: 'ignored',
    range: keyRange,
    path: [...path, key],
    correction,
    ...wording,
    harmless: wording.harmless ?? isIdle,
  });
}

export function judgeGroupFields(judge: Judge, group: ObjectNode, path: JsonPath): void {
  const { handlers } = judge.host;
  for (const member of membersOf(group)) {
    const { key } = member;
    if (key === 'matcher' || key === 'hooks' || judge.layout.groupFields?.some((field) => field.name === key)) continue;
    const meant = key === 'match' || key === 'matches' ? 'matcher' : nearMiss(key, ['matcher']);
    const isHandlerField = key !== 'tool' && isFieldOf(handlers, key);
    const misplaced = isHandlerField ? misplacedWording(judge, group, path, member) : undefined;
    report(judge, path, member, misplaced ?? slipWording(judge, group, member, meant) ?? wishWording(judge, member));
  }
}

function timeoutWording({ host, layout }: Judge, { event }: HandlerPlace, { key, value }: Member): Wording | undefined {
  const isTimeout = layout.handler.timeout.includes(key);
  if (!isTimeout || !event.maxTimeout || !(Number(valueOf(value)) / unitsPerSecond(layout) > event.maxTimeout))
    return undefined;
  return {
    cause: `${host.name} gives ${event.name} hooks ${event.maxTimeout} seconds at most.`,
    remedy: 'Keep the hook within that, and lower the timeout.',
    correction: undefined,
  };
}

function unknownFieldWording(judge: Judge, place: HandlerPlace, member: Member): Wording | undefined {
  const { handler, model } = place;
  const { key, value } = member;
  const { name, handlers } = judge.host;
  if (key === 'matcher') return matcherOnHandlerWording(judge, place, member);
  if (isFieldOf(handlers, key))
    return { cause: `${name} ignores "${key}" on a handler of type "${model.type}".`, remedy: 'Remove it.' };
  const { loading, handler: spelling } = judge.layout;
  const owner = loading.borrowsFrom && hosts[loading.borrowsFrom.host];
  if (owner && isFieldOf(owner.handlers, key)) {
    // In its owner's file a field is in its place, and matters here only if it says what runs, or when.
    const isAtHome = judge.source.owner !== undefined && key !== 'args' && key !== 'if';
    const harmless = loading.borrowsFrom?.harmless || isAtHome || stringAt(value) === 'bash' || undefined;
    const inCommand = `Put the arguments in "${spelling.command[0]}".`;
    const remedy =
      key === 'args'
        ? inCommand
        : key === 'if'
          ? FILTER
          : isAtHome
            ? `It still counts in ${owner.name}.`
            : 'Remove it.';
    return { cause: `${name} ignores "${key}", a field of ${owner.name}.`, remedy, harmless };
  }
  const [timeout] = spelling.timeout;
  const unit = TIMEOUT_UNITS.find(([, form]) => form.test(key))?.[0];
  if (unit && unit !== spelling.timeoutUnit && !memberOf(handler, timeout)) {
    const remedy = `Use "${timeout}", in ${spelling.timeoutUnit}.`;
    return { cause: `${name} ignores "${key}".`, remedy, correction: undefined };
  }
  const meant = unit === spelling.timeoutUnit ? timeout : nearMiss(key, fieldNames(model));
  return (
    wishWording(judge, member) ??
    slipWording(judge, handler, member, meant, meant === timeout || meant === 'statusMessage')
  );
}

export function judgeHandlerFields(judge: Judge, place: HandlerPlace, explained: readonly Member[]): void {
  const { handler, model, path } = place;
  for (const member of membersOf(handler)) {
    const isStructure =
      member.key === 'type' || (member.key === 'matcher' && (!place.group || judge.layout.matchersInGroups));
    if (isStructure || explained.includes(member) || Object.hasOwn(model.unpublished ?? {}, member.key)) continue;
    const field = model.fields.find(({ name }) => name === member.key);
    const wording = field
      ? (newerFieldWording(judge, field, member.value) ??
        judge.layout.loading.idleField?.(judge, place, member) ??
        timeoutWording(judge, place, member))
      : unknownFieldWording(judge, place, member);
    report(judge, path, member, wording);
  }
}
