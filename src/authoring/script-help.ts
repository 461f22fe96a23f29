// Completion and hovers in a hook's script, for the events on which it is registered.
import { groupBy } from '../../base/group-by';
import type { Range } from '../../base/syntax/tree';
import { eventOf, hosts } from '../../hosts/hosts';
import type { Hook, Inventory } from '../manifests/inventory';
import { Disk } from '../rules/engine/disk';
import { behaviourOf, toolsOf } from '../rules/reading/behaviour';
import { filesOf } from '../rules/reading/targets';
import { effectsOf } from '../scripts/summary';
import type { Completion } from './completion';
import { answerFields, payloadFields, typeLabel, type Field } from './event-fields';
import { scriptCursor, type ScriptCursor, type ScriptLanguage } from './script-cursor';

export interface Script {
  text: string;
  language: ScriptLanguage;
  /** Those that run it. */
  hooks: readonly Hook[];
}

/** A field, where one of the script's hooks meets it. */
interface Offer {
  field: Field;
  side: 'Payload' | 'Answer';
  /** Such as "PreToolUse in Claude Code". */
  event: string;
  parent?: string;
}

/** A name that no script would use for anything else. */
const DISTINCTIVE = /[a-z][_A-Z]/;

/** The hooks behind each script: those that start it, and those whose scripts load it. */
export function hooksByScript({ hooks, places }: Inventory): Map<string, Hook[]> {
  const disk = new Disk();
  const uses = hooks.flatMap((hook) => {
    const behaviour = behaviourOf(hook, places, disk) ?? { effects: [] };
    const reached = [...effectsOf(behaviour, 'script'), ...effectsOf(behaviour, 'load')].map(({ file }) => file);
    return [...new Set([...filesOf(hook, places), ...reached])].map((file) => ({ file, hook }));
  });
  return new Map(groupBy(uses, ({ file }) => file).map(([file, own]) => [file, own.map(({ hook }) => hook)]));
}

function offersFor(hook: Hook): Offer[] {
  const [host, model] = [hosts[hook.source.host], eventOf(hook.source.host, hook.event)];
  if (!model) return [];
  const event = `${model.name} in ${host.name}`;
  const flatten = (fields: readonly Field[], side: Offer['side'], parent?: string): Offer[] =>
    fields.flatMap((field) => [{ field, side, event, parent }, ...flatten(field.fields ?? [], side, field.name)]);
  const tools = toolsOf(hook);
  return [
    ...flatten(payloadFields(host, model, tools.length > 0 ? tools : host.tools), 'Payload'),
    ...flatten(answerFields(host, model), 'Answer'),
  ];
}

function offersAt(cursor: ScriptCursor | undefined, all: readonly Offer[]): Offer[] {
  if (!cursor || cursor.kind === 'value') return [];
  const parent = cursor.path.at(-1);
  if (parent !== undefined)
    return all.filter((offer) => offer.parent === parent && (cursor.kind === 'member' || offer.side === 'Answer'));
  const side = cursor.kind === 'member' ? 'Payload' : 'Answer';
  return cursor.isRooted ? all.filter((offer) => !offer.parent && offer.side === side) : [];
}

/** Markdown. All of it comes from the host model. */
function describe(offers: readonly [Offer, ...Offer[]]): string {
  const [{ field, side }] = offers;
  const type = typeLabel({
    ...field,
    values: field.values && [...new Set(offers.flatMap((one) => one.field.values ?? []))],
  });
  const listed = (names: string[]): string => [...new Set(names)].join(', ');
  const tools = listed(offers.flatMap((one) => one.field.tools ?? []));
  const where = `${side} of ${listed(offers.map(({ event }) => event))}${tools && `, for ${tools}`}.`;
  return [
    `**${field.name}**${type && `: \`${type}\``}`,
    field.meaning,
    where + (field.since ? ` Since ${field.since}.` : ''),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function wordAround(text: string, offset: number): Range {
  const start = offset - (/\w*$/.exec(text.slice(Math.max(0, offset - 80), offset))?.[0].length ?? 0);
  return { start, end: offset + (/^\w*/.exec(text.slice(offset, offset + 80))?.[0].length ?? 0) };
}

export function scriptCompletionsAt({ text, language, hooks }: Script, offset: number): Completion[] {
  const range = wordAround(text, offset);
  const cursor = scriptCursor(text, range.start, language);
  if (!cursor) return [];
  const all = hooks.flatMap(offersFor);
  const isBare = cursor.isQuoted || (cursor.kind === 'key' && language === 'javascript');
  const item = (label: string): Pick<Completion, 'label' | 'range' | 'snippet'> => ({
    label,
    range,
    snippet: isBare ? label : `"${label}"`,
  });
  if (cursor.kind === 'value') {
    const owners = all.filter(({ field, side }) => side === 'Answer' && field.name === cursor.path[0]);
    return [...new Set(owners.flatMap(({ field }) => field.values ?? []))].map((value) => ({
      ...item(value),
      kind: 'value',
    }));
  }
  return groupBy(offersAt(cursor, all), ({ field }) => field.name).map(([name, offers]) => ({
    ...item(name),
    kind: 'field',
    documentation: describe(offers),
  }));
}

export function scriptHoverAt(
  { text, language, hooks }: Script,
  offset: number,
): { range: Range; markdown: string } | undefined {
  const range = wordAround(text, offset);
  const word = text.slice(range.start, range.end);
  const named = hooks.flatMap(offersFor).filter(({ field }) => field.name === word);
  const inPlace = offersAt(named.length > 0 ? scriptCursor(text, range.start, language) : undefined, named);
  const [first, ...others] = inPlace.length === 0 && DISTINCTIVE.test(word) ? named : inPlace;
  return first && { range, markdown: describe([first, ...others]) };
}
