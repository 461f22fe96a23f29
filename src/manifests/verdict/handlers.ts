import { handlerOf } from '../../../hosts/hosts';
import type { HandlerModel, HostEvent, Shape } from '../../../hosts/model';
import { isRespelling, nearMiss } from '../../../hosts/near-miss';
import type { Located } from '../entries';
import type { Problem } from '../manifest';
import {
  booleanAt,
  memberOf,
  membersOf,
  nodeAt,
  stringAt,
  valueOf,
  type Member,
  type ObjectNode,
} from '../syntax/tree';
import { judgeHandlerFields } from './ignored-fields';
import { lacking } from './older-releases';
import { mismatchesOf } from './shape';
import { markOf, type Verdict } from './verdict';
import { explainMismatch } from './wrong-values';

type Wording = Pick<Problem, 'range' | 'cause' | 'remedy' | 'correction'>;

const TYPE_BY_FIELD = { command: 'command', url: 'http', prompt: 'prompt', server: 'mcp_tool' };
const COMMAND_SYNONYMS = ['cmd', 'run', 'script', 'bash', 'exec'];

function typeFault(verdict: Verdict, handler: ObjectNode): Wording {
  const types = verdict.host.handlers.map(({ type }) => type);
  const implied = Object.entries(TYPE_BY_FIELD).find(
    ([field, type]) => memberOf(handler, field) && handlerOf(verdict.source.host, type),
  )?.[1];
  const type = nodeAt(handler, ['type']);
  const choices = `Use ${types.map((name) => `"${name}"`).join(' or ')}.`;
  if (!type) {
    const correction = implied
      ? verdict.rewrite(handler, { type: implied, ...(valueOf(handler) as object) }, `Add "type": "${implied}"`)
      : undefined;
    return {
      range: markOf(handler),
      cause: 'This handler has no "type".',
      remedy: implied ? `Add "type": "${implied}".` : choices,
      correction,
    };
  }
  const written = stringAt(type);
  const meant = written === undefined ? undefined : (nearMiss(written, types) ?? implied);
  const correction =
    written !== undefined && meant
      ? verdict.rename(type.range, meant, meant === implied || isRespelling(written, meant))
      : undefined;
  return {
    range: markOf(type),
    cause: `${verdict.host.name} has no handler type ${JSON.stringify(valueOf(type))}.`,
    remedy: meant ? `Write "${meant}".` : choices,
    correction,
  };
}

/** The handler's faults, and the misspelled keys that they already account for. */
function fieldFaults(
  verdict: Verdict,
  handler: ObjectNode,
  model: HandlerModel,
): { faults: Wording[]; slips: Member[] } {
  const faults: Wording[] = [];
  const slips: Member[] = [];
  const check = (name: string, shape: Shape): void => {
    const node = nodeAt(handler, [name]);
    for (const mismatch of node ? mismatchesOf(node, shape, [name]) : [])
      faults.push(explainMismatch(verdict, mismatch));
  };
  for (const { name, shape, required, tolerates, since } of model.fields) {
    if (required && !memberOf(handler, name)) {
      const isStandIn = (key: string): boolean =>
        key === 'command' || (name === 'command' && COMMAND_SYNONYMS.includes(key));
      const slip = membersOf(handler).find(({ key }) => nearMiss(key, [name]) ?? isStandIn(key));
      if (slip) slips.push(slip);
      faults.push({
        range: slip?.keyRange ?? nodeAt(handler, ['type'])?.range ?? markOf(handler),
        cause: `A handler of type "${model.type}" needs "${name}".`,
        remedy: slip ? `Rename "${slip.key}" to "${name}".` : 'Add it.',
        correction: slip && verdict.rename(slip.keyRange, name, nearMiss(slip.key, [name]) !== undefined),
      });
    } else if (tolerates !== 'any' && !verdict.predates(since)) {
      check(name, tolerates ? { type: 'union', options: [shape, { type: tolerates }] } : shape);
    }
  }
  for (const [name, shape] of Object.entries(model.unpublished ?? {})) check(name, shape);
  const twin =
    verdict.source.host === 'codex' &&
    model.type === 'command' &&
    memberOf(handler, 'commandWindows') &&
    memberOf(handler, 'command_windows');
  if (twin)
    faults.push({ range: twin.keyRange, cause: '"command_windows" repeats "commandWindows".', remedy: 'Keep one.' });
  return { faults, slips };
}

/** A well-formed handler that Codex skips all the same. */
function codexRefusal(handler: ObjectNode, model: HandlerModel, event: HostEvent): Wording | undefined {
  const blank = model.fields
    .flatMap(({ name, required }) => (required && memberOf(handler, name)) || [])
    .find(({ value }) => stringAt(value)?.trim() === '');
  if (blank)
    return {
      range: blank.value.range,
      cause: `"${blank.key}" is blank.`,
      remedy: 'Fill it in, or remove the handler.',
    };
  const onFailure = nodeAt(handler, ['onFailure']);
  const isAsync = model.type === 'command' && booleanAt(handler, 'async');
  if (!onFailure || stringAt(onFailure) !== 'block' || !(isAsync || event.cannotFailClosed)) return undefined;
  return {
    range: onFailure.range,
    cause: `${isAsync ? 'An async' : `A ${event.name}`} hook cannot block on failure.`,
    remedy: 'Remove "onFailure".',
  };
}

export function judgeHandler(verdict: Verdict, event: HostEvent, { node, path }: Located, group: ObjectNode): void {
  const { host } = verdict.source;
  const invalid = (wording: Wording): void =>
    verdict.report({ kind: 'invalid-handler', ...verdict.malformed(event.strictLoading === true), path, ...wording });
  if (node.type !== 'object') {
    const correction =
      node.type === 'string'
        ? verdict.rewrite(node, { type: 'command', command: node.value }, 'Make it a command hook')
        : undefined;
    return invalid({
      range: markOf(node),
      cause: 'A handler must be an object.',
      remedy: 'Write { "type": "command", "command": "…" }.',
      correction,
    });
  }
  const type = stringAt(node, 'type');
  const model = handlerOf(host, type);
  const unsupported = (cause: string, effect: Problem['effect']): void => {
    const remedy = `Use a ${event.handlerTypes.map((name) => `"${name}"`).join(' or ')} handler.`;
    verdict.report({
      kind: 'unsupported-handler',
      effect,
      path,
      range: nodeAt(node, ['type'])?.range ?? node.range,
      cause,
      remedy,
    });
  };
  if (!model) {
    if (!handlerOf('claude', type)) return invalid(typeFault(verdict, node));
    return unsupported(`Codex has no "${type}" handlers.`, type === 'http' ? 'file-dropped' : 'entry-dropped');
  }
  if (model.since && verdict.predates(model.since)) {
    return verdict.report({
      ...lacking(verdict, `has no "${type}" handlers`, model.since, 'use another type'),
      ...verdict.malformed(event.strictLoading === true),
      path,
      range: nodeAt(node, ['type'])?.range ?? node.range,
    });
  }
  const { faults, slips } = fieldFaults(verdict, node, model);
  faults.forEach(invalid);
  judgeHandlerFields(verdict, { handler: node, model, event, group, path }, slips);
  if (faults.length > 0) return;
  if (!event.handlerTypes.includes(model.type))
    return unsupported(`${event.name} does not run "${type}" handlers.`, 'entry-dropped');
  const refusal = host === 'codex' ? codexRefusal(node, model, event) : undefined;
  if (refusal) verdict.report({ kind: 'invalid-handler', effect: 'entry-dropped', path, ...refusal });
}
