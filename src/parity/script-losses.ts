// What a hook's own code takes for granted, and the other host does not give. Found by reading; nothing is run.
import { basename } from 'node:path';
import { isRecord } from '../../base/json';
import type { HostId, Places } from '../../contract/places';
import { eventOf, hosts, variablesAt } from '../../hosts/hosts';
import type { HookEntry } from '../manifests/manifest';
import type { Disk } from '../rules/engine/disk';
import { behaviourOf, type Behaviour } from '../rules/reading/behaviour';
import { filesOf } from '../rules/reading/targets';
import { answersOf } from '../scripts/answers';
import type { Place } from '../scripts/source';
import { effectsOf } from '../scripts/summary';
import { otherHost, reachOf } from './reach';

const nameOf = (at: Place | undefined): string => (at?.source.file ? basename(at.source.file) : 'The command');

/** The fields that a host's own tools send, which tell how it describes an edit. */
function toolFieldsOf(id: HostId, event: string): string[] {
  return hosts[id].tools.flatMap((tool) => {
    const sample = hosts[id].sample(event, '', tool).tool_input;
    return isRecord(sample) ? Object.keys(sample) : [];
  });
}

function readingLosses(hook: HookEntry, behaviour: Behaviour, to: HostId): string[] {
  const { event, source } = hook;
  const { name: there, commonInputFields } = hosts[to];
  const offered = [...commonInputFields, ...(eventOf(to, event)?.inputFields ?? [])];
  const had = [...hosts[source.host].commonInputFields, ...(eventOf(source.host, event)?.inputFields ?? [])];
  const isOnEdits = reachOf(source.host, hook, []).includes('file edits');
  const takesPatches = !toolFieldsOf(to, event).includes('file_path');
  return effectsOf(behaviour, 'read').flatMap(({ field: [top = '', inner], at }) => {
    const who = nameOf(at);
    if (!offered.includes(top))
      return had.includes(top) ? `${who} uses ${top}, which ${there} does not have on ${event}.` : [];
    if (top === 'transcript_path') return `${who} reads the transcript, which has another format in ${there}.`;
    if (top === 'tool_response')
      return `${who} reads tool_response, which has another shape in ${there}, and comes for other calls.`;
    if (!isOnEdits) return [];
    if (top === 'tool_name') return `${who} reads the tool's name, which is another for an edit in ${there}.`;
    if (top !== 'tool_input' || !inner || (inner === 'command') === takesPatches) return [];
    return takesPatches
      ? `${who} reads ${inner}, which ${there} does not send: an edit arrives as a patch of many files in tool_input.command.`
      : `${who} reads a patch, but ${there} sends Edit and Write with one tool_input.file_path.`;
  });
}

function variableLosses({ event, source }: HookEntry, behaviour: Behaviour, to: HostId): string[] {
  const [had = [], offered = []] = [source.host, to].map((host) =>
    variablesAt(host, { event, inPlugin: source.plugin !== undefined }).map(({ name }) => name),
  );
  // The command's own variables are translated.
  return effectsOf(behaviour, 'variable')
    .filter(({ name, at }) => at.source.file && had.includes(name) && !offered.includes(name))
    .map(({ name, at }) => `${nameOf(at)} uses ${name}, which ${hosts[to].name} does not have on ${event}.`);
}

/** The same answers, as the other host would take them. */
function answerLosses({ event }: HookEntry, behaviour: Behaviour, to: HostId): string[] {
  const effects = [otherHost(to), to].map((host) => eventOf(host, event)?.exit2.effect);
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

export function scriptLosses(hook: HookEntry, places: Places, disk: Disk): string[] {
  const behaviour = behaviourOf(hook, places, disk);
  const to = otherHost(hook.source.host);
  const read = new Set(
    behaviour ? [...effectsOf(behaviour, 'script'), ...effectsOf(behaviour, 'load')].map(({ file }) => file) : [],
  );
  const unread = filesOf(hook, places).filter((file) => !read.has(file));
  const found = behaviour
    ? [readingLosses, variableLosses, answerLosses].flatMap((find) => find(hook, behaviour, to))
    : [];
  return [
    ...new Set(found),
    ...unread.map((file) => `${basename(file)} could not be read, so what it expects of its host is unknown.`),
  ];
}
