import { DEFAULT_HOST, HOST_IDS } from '../../../contract/places';
import { defaultTimeout, hosts, hostTitle, isToolEvent } from '../../../hosts/hosts';
import type { Host } from '../../../hosts/host';
import type { HostEvent } from '../../../hosts/model';
import { shellTool } from '../../../hosts/wire';
import { wires } from '../../../hosts/wires';
import { PLAIN_OUTPUT } from '../../authoring/descriptions';
import { answerFields, payloadFields, typeLabel, type Field } from '../../authoring/event-fields';
import { requireEvent } from '../../debug/occurrence';
import { printable } from '../../wording';
import { columns } from '../columns';
import { UsageError, type Command, type Result } from '../command';

const briefJson = ({ name, when, canBlock, matcher, since }: HostEvent): object => ({
  name,
  when,
  canBlock,
  matcher: matcher?.field ?? null,
  since,
});

function overview(host: Host): Result {
  const rows = host.events
    .filter(({ spellingOf }) => !spellingOf)
    .map(({ name, canBlock, when }) => {
      const others = host.events.filter(({ spellingOf }) => spellingOf === name).map((other) => other.name);
      return [[name, ...others].join(', '), canBlock ? 'can block' : '', when];
    });
  return {
    exitCode: 0,
    text: `${host.name}'s events, in lifecycle order\n\n${columns(rows)}\n\nName one to see its payload, its answer and its exit codes.`,
    json: { host: host.id, events: host.events.map(briefJson) },
  };
}

function fieldRows(fields: readonly Field[], margin = ''): string[][] {
  return fields.flatMap((field) => {
    const { name, type = '', values, meaning, since } = field;
    const about = [meaning, values && `One of: ${typeLabel(field)}.`, since && `Since ${since}.`];
    return [[margin + name, type, about.filter(Boolean).join(' ')], ...fieldRows(field.fields ?? [], `${margin}  `)];
  });
}

function exitCodesOf({ exits }: Host, { exit2, plainStdout }: HostEvent): Record<'0' | '2' | 'other', string> {
  const readers = exit2.stderrTo.length > 0 ? ` Stderr goes to the ${exit2.stderrTo.join(' and the ')}.` : '';
  return {
    0: `${exits.success} Output that is not JSON ${PLAIN_OUTPUT[plainStdout]}.`,
    2: exit2.effect + readers,
    other: exits.failure,
  };
}

function details(host: Host, event: HostEvent, tool: string, project: string): Result {
  const { name, when, matcher, handlerTypes } = event;
  const [payload, answer] = [payloadFields(host, event, [tool]), answerFields(host, event)];
  const exitCodes = exitCodesOf(host, event);
  const timeout = defaultTimeout(host.id, name, 'command');
  const paragraphs = [
    `${name} in ${hostTitle(host.id)}\n${when}`,
    columns([
      ['Matcher', matcher ? `compared with ${matcher.field}` : 'ignored'],
      ['Handlers', handlerTypes.join(', ')],
      ['Timeout', isFinite(timeout) ? `${timeout} s for a command, by default` : 'not known'],
    ]),
    `Payload, as JSON on stdin${isToolEvent(event) ? `, for a call of ${tool}` : ''}\n${columns(fieldRows(payload))}`,
    answer.length > 0 ? `Answer, as JSON on stdout\n${columns(fieldRows(answer))}` : 'It takes no answer.',
    `Exit codes\n${columns(Object.entries(exitCodes))}`,
  ];
  const sample = host.sample(name, project, tool);
  return {
    exitCode: 0,
    text: printable(paragraphs.join('\n\n')),
    json: { host: host.id, ...briefJson(event), handlerTypes, timeout, payload, answer, exitCodes, sample },
  };
}

export const eventsCommand: Command = {
  name: 'events',
  summary: "List a host's events, or show one's payload, answer and exit codes",
  positionals: '[EVENT]',
  options: {
    host: { type: 'string', choices: HOST_IDS, help: `Whose events (default: ${DEFAULT_HOST})` },
    tool: {
      type: 'string',
      value: 'NAME',
      help: "The tool whose input and result to show (default: the host's shell)",
    },
  },
  run({ cwd, positionals: [name, another], text }) {
    if (another !== undefined) throw new UsageError('Name one event, or none to list them.');
    const host = hosts[HOST_IDS.find((id) => id === text('host')) ?? DEFAULT_HOST];
    if (name === undefined) return overview(host);
    return details(host, requireEvent(host.id, name, 'events'), text('tool') ?? shellTool(wires[host.id]), cwd);
  },
};
