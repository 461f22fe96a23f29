import { isRecord } from '../../../base/json';
import { hosts, isSameEvent, isToolEvent } from '../../../hosts/hosts';
import { isRespelling, nearMiss } from '../../../base/near-miss';
import { keyOf, placeOfText, textAt } from '../../scripts/source';
import { effectsOf, type EffectOf } from '../../scripts/summary';
import { toolsOf } from '../reading/behaviour';
import { onCommands, sharersOf, type Subject } from '../reading/subject';
import type { Rule } from '../rule';

/** Names that people reach for, with the path that has the value. */
const MEANT: Record<string, string> = {
  file_path: 'tool_input.file_path',
  filePath: 'tool_input.file_path',
  command: 'tool_input.command',
  input: 'tool_input',
  toolInput: 'tool_input',
  params: 'tool_input',
  parameters: 'tool_input',
  tool: 'tool_name',
  toolName: 'tool_name',
  tool_output: 'tool_response',
  tool_result: 'tool_response',
  user_prompt: 'prompt',
  user_message: 'prompt',
  user_input: 'prompt',
  message: 'prompt',
  output: 'tool_response',
  result: 'tool_response',
  sessionId: 'session_id',
};

/** The fields by which the shell and file tools differ, and slips for them. A tool's other fields may be optional. */
const TELLING_INPUT = /^(command|cmd|file_path|filePath|path|file|filename|content|old_string|new_string)$/;
const FAILURE = /^(exit_?(code|status)|return_?code|is_?error|error|success)$/i;

type Read = EffectOf<'read'>;

interface Absence {
  /** Completes "This reads …". */
  text: string;
  /** The path that has the value. */
  meant?: string;
}

/** Reads that say the same are reported once. */
const kindOf = ({ field }: Read): string => (FAILURE.test(field.at(-1) ?? '') ? 'failure' : field.join());

/** A script that several hosts share may read what only one of them sends. */
const isOfOtherHost = ({ field: [name = ''] }: Read, { hook }: Subject): boolean =>
  Object.values(hosts).some(({ id, commonInputFields }) => id !== hook.source.host && commonInputFields.includes(name));

function failureAdvice({ hook, event }: Subject): string | undefined {
  const failure = hosts[hook.source.host].events.find(
    (other) => isToolEvent(other) && other.inputFields.includes('error'),
  );
  const isOnSuccess = failure && event?.inputFields.includes('tool_response');
  return isOnSuccess
    ? `A call that fails fires ${failure.name}, not ${hook.event}: register the hook there.`
    : undefined;
}

function absenceAtTop(name: string, subject: Subject, known: string[]): Absence | undefined {
  const { hook, event } = subject;
  if (known.includes(name)) return undefined;
  const usual = Object.hasOwn(MEANT, name) ? MEANT[name] : undefined;
  const meant = usual && known.includes(usual.replace(/\..*/, '')) ? usual : nearMiss(name, known);
  // The script is written for the payload of the event's other spelling.
  const { host } = hook.source;
  const twin = hosts[host].events.find(
    (other) => isSameEvent(host, other.name, hook.event) && other.inputFields.includes(name),
  );
  if (twin && !hook.source.owner)
    return {
      text: `${name}, which the ${hook.event} payload lacks. Spell the event ${twin.name}, whose payload has it.`,
      meant,
    };
  const advice = FAILURE.test(name) ? failureAdvice(subject) : undefined;
  const remedy =
    advice ?? (meant ? `Use ${meant}.` : `It has ${event?.inputFields.join(', ') || 'only the common fields'}.`);
  return { text: `${name}, which the ${hook.event} payload lacks, so it finds nothing. ${remedy}`, meant };
}

function absenceInTool({ field: [holder = '', name = ''], tools: seen }: Read, subject: Subject): Absence | undefined {
  const { hook, hostName } = subject;
  const host = hosts[hook.source.host];
  const named = seen.has(undefined) ? toolsOf(hook) : [...seen].filter((tool) => tool !== undefined);
  if (named.length === 0 && hook.matcher?.includes('mcp__')) return undefined;
  const tools = named.length > 0 ? named : host.tools;
  const samples = tools.map((tool) => host.sample(hook.event, '', tool)[holder]);
  const fields = samples.map((sample) => (isRecord(sample) ? Object.keys(sample) : []));
  const [main] = fields[0] ?? [];
  if (fields.flat().includes(name)) return undefined;
  const who = named.length > 0 ? named.join(' or ') : hostName;
  if (
    holder === 'tool_response' &&
    FAILURE.test(name) &&
    (named.length > 0 ? named.every((tool) => !tool.startsWith('mcp__')) : /code|status/i.test(name))
  ) {
    return {
      text: `tool_response.${name}, which ${who} never sends. ${failureAdvice(subject) ?? 'The response is plain text, with no exit code.'}`,
    };
  }
  const isJudged =
    named.length > 0 ? fields.every(([first = '']) => TELLING_INPUT.test(first)) : /^file_?path$/i.test(name);
  if (holder !== 'tool_input' || !TELLING_INPUT.test(name) || !isJudged) return undefined;
  const meant = `tool_input.${nearMiss(name, fields.flat()) ?? main}`;
  return {
    text: `tool_input.${name}, which ${who} never sends, so it finds nothing. Use ${meant}, or match another tool.`,
    meant,
  };
}

/** A tool's input and response may hold any name, but for the usual slips. */
function isNested(name: string, { event }: Subject): boolean {
  return isToolEvent(event) && !FAILURE.test(name) && !/^tool_?[a-zA-Z]+$/.test(name);
}

function absenceOf(read: Read, subject: Subject): Absence | undefined {
  const known = [...hosts[subject.hook.source.host].commonInputFields, ...(subject.event?.inputFields ?? [])];
  if (read.isSearch && isNested(read.field.join(), subject)) return undefined;
  if (read.field.length === 1) return absenceAtTop(read.field.join(), subject, known);
  return read.field.length === 2 ? absenceInTool(read, subject) : undefined;
}

/** Whether the same line runs for another hook too, which finds the field there or is the better one to tell of it. */
function isLeftToAnother(read: Read, absence: Absence, subject: Subject): boolean {
  const { file } = read.at.source;
  return sharersOf(subject, file).some((sharer) => {
    const { behaviour, hook } = sharer;
    const same = effectsOf(behaviour, 'read').find(
      ({ at, field }) => keyOf(at) === keyOf(read.at) && field.join() === read.field.join(),
    );
    // The other may reach the line on a path that was not followed.
    if (!same)
      return (
        behaviour.isCutShort && behaviour.effects.some(({ at }) => at.source.file === file) && !absenceOf(read, sharer)
      );
    const theirs = absenceOf(same, sharer);
    if (!theirs) return true;
    return Boolean(theirs.meant) === Boolean(absence.meant) ? hook.id < subject.hook.id : theirs.meant !== undefined;
  });
}

/** A script that tries a field in two spellings is written for several agents, and reads what only the others send. */
function isPortable(reads: Read[]): boolean {
  const names = [...new Set(reads.flatMap(({ field }) => (field.length === 1 ? field : [])))];
  return names.some((name) => names.some((other) => other !== name && isRespelling(name, other)));
}

/** Whether the script shows that it can do without a field. */
function mayBeAware(read: Read, present: ReadonlySet<string>, subject: Subject): boolean {
  const reads = effectsOf(subject.behaviour, 'read');
  if (read.field.length === 1) return read.isProbe === true || isPortable(reads) || isOfOtherHost(read, subject);
  // It tells a failure by other signs too.
  const isOtherSign = ({ field, isTested, isProbe }: Read): boolean =>
    field.length === 2 && field[0] === read.field[0] && present.has(field.join('.')) && (isTested ?? isProbe) === true;
  return read.isProbe === true && reads.some(isOtherSign);
}

export const absentPayloadField: Rule = {
  id: 'absent-payload-field',
  category: 'Commands',
  severity: 'warning',
  summary: "The hook reads a field that this event's payload lacks",
  description:
    'jq prints `null` for a missing field and exits 0, so the hook runs and does nothing. Usual slips are `.file_path` for `.tool_input.file_path`, `.tool_output` for `.tool_response`, tool fields on `Stop`, `.tool_input.command` under an `Edit` matcher, and `file_path` under Codex, whose edits arrive as one patch. [Events](events.md) lists the fields of each payload.',
  checkHook: onCommands(function* (subject) {
    const { behaviour, event } = subject;
    if (!event) return;
    const reads = effectsOf(behaviour, 'read');
    const absent = new Map(reads.map((read) => [read, absenceOf(read, subject)]));
    const present = new Set(reads.filter((read) => !absent.get(read)).map(({ field }) => field.join('.')));
    const ordinary = new Set(behaviour.endings.flatMap(({ isOptIn, effects }) => (isOptIn ? [] : effects)));
    const seen = new Set<string>();
    for (const [read, absence] of absent) {
      if (!absence || !ordinary.has(read) || seen.has(kindOf(read))) continue;
      // With another field to fall back on, the author knows that this one may be missing.
      const hasFallback = [...(read.alternatives ?? [])].some((other) => other.kind === 'read' && !absent.get(other));
      const isSlip = absence.meant !== undefined;
      if (
        hasFallback ||
        present.has(absence.meant ?? '') ||
        (read.at.source.file && isLeftToAnother(read, absence, subject))
      )
        continue;
      for (const each of [read, ...(read.alternatives ?? [])]) if (each.kind === 'read') seen.add(kindOf(each));
      const [name = ''] = read.field.slice(-1);
      const at = placeOfText(read.at, name);
      const right =
        absence.meant
          ?.split('.')
          .slice(read.field.length - 1)
          .join('.') ?? '';
      const canFix = isSlip && textAt(at) === name && (!right.includes('.') || at.source.text[at.start - 1] === '.');
      yield {
        ...subject.mark(read.at),
        severity: !isSlip && mayBeAware(read, present, subject) ? 'hint' : 'warning',
        message: `This reads ${absence.text}`,
        fixes: canFix ? subject.offer(`Read ${absence.meant}`, at, right) : [],
      };
    }
  }),
};
