import { allHosts, handlerOf } from '../../../hosts/hosts';
import type { HandlerModel, HostEvent, Shape } from '../../../hosts/model';
import { isRespelling, nearMiss } from '../../../base/near-miss';
import type { Flaw } from '../../../hosts/files/layout';
import type { Wording } from '../manifest';
import { singleQuoted } from '../../../base/shell/quoting';
import {
  itemsOf,
  memberOf,
  membersOf,
  nodeAt,
  stringAt,
  valueOf,
  type Located,
  type Member,
  type ObjectNode,
  type TreeNode,
} from '../../../base/syntax/tree';
import { handlerTypeOf } from '../entries';
import { judgeHandlerFields } from './ignored-fields';
import { lacking } from './older-releases';
import { mismatchesOf } from '../../../hosts/files/shape';
import { markOf, type Judge } from '../../../hosts/files/judge';
import { explainMismatch } from '../../../hosts/files/wrong-values';

export const TYPE_BY_FIELD = { command: 'command', url: 'http', prompt: 'prompt', server: 'mcp_tool' };
const COMMAND_SYNONYMS = ['cmd', 'run', 'script', 'bash', 'exec'];

function typeFault(judge: Judge, handler: ObjectNode): Wording {
  const types = judge.host.handlers.map(({ type }) => type);
  const implied = Object.entries(TYPE_BY_FIELD).find(
    ([field, type]) => memberOf(handler, field) && handlerOf(judge.source.host, type),
  )?.[1];
  const type = nodeAt(handler, ['type']);
  const choices = `Use ${types.map((name) => `"${name}"`).join(' or ')}.`;
  if (!type) {
    const title = implied && `Add ${judge.pair('type', implied)}`;
    return {
      range: markOf(handler),
      cause: 'This handler has no "type".',
      remedy: title ? `${title}.` : choices,
      correction: title ? { title, safe: true, writes: [{ node: handler, key: 'type', value: implied }] } : undefined,
    };
  }
  const written = stringAt(type);
  const meant = written === undefined ? undefined : (nearMiss(written, types) ?? implied);
  const correction =
    written !== undefined && meant
      ? judge.rename(type.range, meant, meant === implied || isRespelling(written, meant))
      : undefined;
  return {
    range: markOf(type),
    cause: `${judge.host.name} has no handler type ${JSON.stringify(valueOf(type))}.`,
    remedy: meant ? `Write "${meant}".` : choices,
    correction,
  };
}

/** A word that starts with a variable keeps it working. */
const shellWord = (word: string): string =>
  /^\$\{?\w+\}?[\w/. -]*$/.test(word) ? `"${word}"` : /^[\w~@%+=:,./-]+$/.test(word) ? word : singleQuoted(word);

/** A command written as a list: a program with its arguments, or several commands. */
function asOneLine(judge: Judge, list: TreeNode | undefined): Partial<Wording> | undefined {
  const words = itemsOf(list).flatMap((item) => stringAt(item) ?? []);
  if (!list || words.length === 0 || words.length < itemsOf(list).length) return undefined;
  const isProgram = !/\s/.test(words[0] ?? '');
  const line = isProgram ? words.map(shellWord).join(' ') : words.join(' && ');
  const safe = isProgram ? !words.some((word) => /^(?:[;|&<>]+|2>&1)$/.test(word)) : words.length === 1;
  return { remedy: 'Write it as one command line.', correction: judge.rewrite(list, line, `Change to ${line}`, safe) };
}

/** The handler's faults, and the misspelled keys that they already account for. */
function fieldFaults(judge: Judge, handler: ObjectNode, model: HandlerModel): { faults: Wording[]; slips: Member[] } {
  const faults: Wording[] = [];
  const slips: Member[] = [];
  const { command } = judge.layout.handler;
  const check = (name: string, shape: Shape): void => {
    const node = nodeAt(handler, [name]);
    for (const mismatch of node ? mismatchesOf(node, shape, [name]) : [])
      faults.push({ ...explainMismatch(judge, mismatch), ...(command.includes(name) && asOneLine(judge, node)) });
  };
  for (const { name, shape, required, tolerates, since } of model.fields) {
    const spellings = command.includes(name) ? command : [name];
    if (required && !spellings.some((key) => memberOf(handler, key))) {
      const isStandIn = (key: string): boolean =>
        key === 'command' || (command.includes(name) && COMMAND_SYNONYMS.includes(key));
      const slip = membersOf(handler).find(({ key }) => nearMiss(key, [name]) ?? isStandIn(key));
      if (slip) slips.push(slip);
      faults.push({
        range: slip?.keyRange ?? nodeAt(handler, ['type'])?.range ?? markOf(handler),
        cause: `A handler of type "${model.type}" needs "${name}".`,
        remedy: slip ? `Rename "${slip.key}" to "${name}".` : 'Add it.',
        correction: slip && judge.rename(slip.keyRange, name, nearMiss(slip.key, [name]) !== undefined),
      });
    } else if (tolerates !== 'any' && !judge.predates(since)) {
      check(name, tolerates ? { type: 'union', options: [shape, { type: tolerates }] } : shape);
    }
  }
  for (const [name, shape] of Object.entries(model.unpublished ?? {})) check(name, shape);
  return { faults, slips };
}

export function judgeHandler(judge: Judge, event: HostEvent, { node, path }: Located, group?: ObjectNode): void {
  const { handler: spelling, loading } = judge.layout;
  const flaw: Flaw = { piece: 'handler', kind: 'invalid-handler', node, path, event };
  const invalid = (wording: Wording): void => judge.reportFlaw(flaw, wording);
  if (node.type !== 'object') {
    const [field] = spelling.command;
    const correction =
      node.type === 'string'
        ? judge.rewrite(node, { type: 'command', [field]: node.value }, 'Make it a command hook')
        : undefined;
    const remedy = `Give it ${judge.pair('type', 'command')} and ${judge.pair(field, '…')}.`;
    return invalid({ cause: 'A handler must be an object.', remedy, correction });
  }
  const type = handlerTypeOf(judge.layout, node);
  const model = handlerOf(judge.host.id, type);
  const range = nodeAt(node, ['type'])?.range ?? node.range;
  const unsupported = (cause: string): Wording & { kind: 'unsupported-handler' } => ({
    kind: 'unsupported-handler',
    cause,
    remedy: `Use a ${event.handlerTypes.map((name) => `"${name}"`).join(' or ')} handler.`,
  });
  if (!model) {
    if (!allHosts.some(({ id }) => handlerOf(id, type))) return invalid(typeFault(judge, node));
    const wording = unsupported(`${judge.host.name} has no "${type}" handlers.`);
    return judge.reportFlaw({ ...flaw, piece: 'foreign-handler', kind: wording.kind }, { ...wording, range });
  }
  if (model.since && judge.predates(model.since))
    return invalid({ ...lacking(judge, `has no "${type}" handlers`, model.since, 'use another type'), range });
  const place = { handler: node, model, event, group, path };
  const { faults, slips } = fieldFaults(judge, node, model);
  faults.forEach(invalid);
  judgeHandlerFields(judge, place, slips);
  if (faults.length > 0 || event.handlerTypes.includes(model.type))
    return loading.judgeHandler?.(judge, place, faults.length === 0);
  const wording = unsupported(`${event.name} does not run "${type}" handlers.`);
  judge.reportFlaw({ ...flaw, piece: 'handler-off-event', kind: wording.kind }, { ...wording, range });
}
