// What a hook's own code takes for granted, and the other host does not give. Found by reading; nothing is run.
import { basename } from 'node:path';
import { isRecord } from '../../base/json';
import type { HostId, Places } from '../../contract/places';
import { eventOf, hosts, toolsOfKind, variablesAt } from '../../hosts/hosts';
import type { Disk } from '../rules/engine/disk';
import { behaviourOf, type Behaviour } from '../rules/reading/behaviour';
import { filesOf } from '../rules/reading/targets';
import { answersOf } from '../scripts/answers';
import type { Place } from '../scripts/source';
import { effectsOf } from '../scripts/summary';
import type { NeutralHook } from './neutral';
import { FILE_EDITS, reachOf } from './reach';

const nameOf = (at: Place | undefined): string => (at?.source.file ? basename(at.source.file) : 'The command');

/** The event that a hook goes to. */
interface Destination {
  host: HostId;
  event: string;
}

/** The fields in which a host describes an edit. */
function editFieldsOf({ host, event }: Destination): string[] {
  return toolsOfKind(host, 'edit').flatMap((tool) => {
    const sample = hosts[host].sample(event, '', tool).tool_input;
    return isRecord(sample) ? Object.keys(sample) : [];
  });
}

function readingLosses(neutral: NeutralHook, behaviour: Behaviour, to: Destination): string[] {
  const { event } = to;
  const there = hosts[to.host].name;
  const [had = [], offered = []] = [{ host: neutral.host, event: neutral.hook.event }, to].map((side) => [
    ...hosts[side.host].commonInputFields,
    ...(eventOf(side.host, side.event)?.inputFields ?? []),
  ]);
  const isOnEdits = reachOf(neutral, to.host).includes(FILE_EDITS);
  const [editTools, editFields] = [toolsOfKind(to.host, 'edit'), isOnEdits ? editFieldsOf(to) : []];
  const hasOtherNames = String(editTools) !== String(toolsOfKind(neutral.host, 'edit'));
  return effectsOf(behaviour, 'read').flatMap(({ field: [top = '', inner], at }) => {
    const who = nameOf(at);
    if (!offered.includes(top))
      return had.includes(top) ? `${who} uses ${top}, which ${there} does not have on ${event}.` : [];
    if (top === 'transcript_path') return `${who} reads the transcript, which has another format in ${there}.`;
    if (top === 'tool_response')
      return `${who} reads tool_response, which has another shape in ${there}, and comes for other calls.`;
    if (!isOnEdits) return [];
    if (top === 'tool_name' && hasOtherNames)
      return `${who} reads the tool's name, which is another for an edit in ${there}.`;
    if (top !== 'tool_input' || !inner || editFields.includes(inner)) return [];
    if (editFields.includes('command'))
      return `${who} reads ${inner}, which ${there} does not send: an edit arrives as a patch of many files in tool_input.command.`;
    const sent = `${there} sends ${editTools.join(' and ')} with one tool_input.${editFields[0]}`;
    if (inner !== 'command') return `${who} reads ${inner}, but ${sent}.`;
    const readsPatch = editFieldsOf({ host: neutral.host, event: neutral.hook.event }).includes(inner);
    return readsPatch ? `${who} reads a patch, but ${sent}.` : [];
  });
}

function variableLosses(
  { hook: { event: own, source } }: NeutralHook,
  behaviour: Behaviour,
  to: Destination,
): string[] {
  const [had = [], offered = []] = [{ host: source.host, event: own }, to].map(({ host, event }) =>
    variablesAt(host, { event, inPlugin: source.plugin !== undefined }).map(({ name }) => name),
  );
  // The command's own variables are translated.
  return effectsOf(behaviour, 'variable')
    .filter(({ name, at }) => at.source.file && had.includes(name) && !offered.includes(name))
    .map(({ name, at }) => `${nameOf(at)} uses ${name}, which ${hosts[to.host].name} does not have on ${to.event}.`);
}

/** The same answers, as the other host would take them. */
function answerLosses({ host, hook }: NeutralHook, behaviour: Behaviour, { host: to, event }: Destination): string[] {
  const effects = [eventOf(host, hook.event), eventOf(to, event)].map((model) => model?.exit2.effect);
  return answersOf(behaviour, hosts[to].answers, { event }).flatMap(({ faults, ending }, index) => {
    const who = nameOf(ending.at ?? ending.stdout[0]?.at);
    const before = behaviour.answers[index]?.faults ?? [];
    const added = faults.filter(({ kind, field }) => !before.some((old) => old.kind === kind && old.field === field));
    if (added.length > 0 && ending.code === 2 && ending.stderr.length === 0) {
      return `${who} exits 2 with no reason on stderr. ${hosts[to].name} counts that as a failure, not a block.`;
    }
    const isOtherFeedback = ending.code === 2 && !eventOf(to, event)?.canBlock && effects[0] !== effects[1];
    return [
      ...added.map(({ note }) => `${who}: ${note}`),
      ...(isOtherFeedback ? [`${who} exits 2. In ${hosts[to].name}: ${effects[1]}`] : []),
    ];
  });
}

export function scriptLosses(neutral: NeutralHook, to: Destination, places: Places, disk: Disk): string[] {
  const { hook } = neutral;
  const behaviour = behaviourOf(hook, places, disk);
  const read = new Set(
    behaviour ? [...effectsOf(behaviour, 'script'), ...effectsOf(behaviour, 'load')].map(({ file }) => file) : [],
  );
  const unread = filesOf(hook, places).filter((file) => !read.has(file));
  const found = behaviour
    ? [readingLosses, variableLosses, answerLosses].flatMap((find) => find(neutral, behaviour, to))
    : [];
  return [
    ...new Set(found),
    ...unread.map((file) => `${basename(file)} could not be read, so what it expects of its host is unknown.`),
  ];
}
