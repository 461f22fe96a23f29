import { hosts, isToolEvent, mcpToolName } from '../../hosts/hosts';
import type { Host } from '../../hosts/host';
import type { FirstVersions, HostEvent } from '../../hosts/model';
import { describeShape } from '../../hosts/files/shape';
import { codeList, PLAIN_OUTPUT } from '../../src/authoring/descriptions';
import type { Generator } from '../generate';
import { table } from '../markdown';

function matcherLine(event: HostEvent): string {
  if (!event.matcher) return 'ignored';
  const { field, values, closed } = event.matcher;
  return isToolEvent(event) || values.length === 0
    ? `\`${field}\``
    : `\`${field}\`${closed ? ':' : ', such as'} ${codeList(values)}`;
}

const firstVersions = (fields: FirstVersions): string =>
  Object.entries(fields)
    .map(([field, since]) => `\`${field}\` ${since}`)
    .join(', ');

function eventSection(host: Host, event: HostEvent): string {
  const twin = host.events.find(({ spellingOf }) => spellingOf === event.name);
  const { effect, stderrTo } = event.exit2;
  const facts = {
    Since: event.since && event.since + (event.blocksSince ? `; it can block since ${event.blocksSince}` : ''),
    'Later fields': firstVersions({ ...event.inputSince, ...event.answerSince }),
    Matcher: matcherLine(event),
    'Exit 2': effect + (stderrTo.length > 0 ? ` Stderr goes to the ${stderrTo.join(' and the ')}.` : ''),
    'Plain output': PLAIN_OUTPUT[event.plainStdout],
    Input: codeList(event.inputFields),
    [`Input, when spelled ${twin?.name}`]: twin && codeList(twin.inputFields),
    [host.answersAtTopLevel ? 'Answer' : 'Answer, in `hookSpecificOutput`']: codeList(event.answerFields),
    Handlers: codeList(event.handlerTypes),
    Timeout:
      event.defaultTimeout &&
      `${event.defaultTimeout} s by default${event.maxTimeout ? `, ${event.maxTimeout} s at most` : ''}`,
    Loading: event.strictLoading && 'a malformed entry costs the whole file',
  };
  const lines = Object.entries(facts).flatMap(([name, fact]) => (fact ? [`- ${name}: ${fact}`] : []));
  return `#### ${event.name}\n\n${event.when}\n\n${lines.join('\n')}`;
}

function hostSection(host: Host): string {
  const events = host.events.filter(({ spellingOf }) => !spellingOf);
  const handlers = host.handlers.map(({ type, description, defaultTimeout, fields, since }) => {
    const rows = fields.map((field) => [
      `\`${field.name}\`${field.required ? ' (required)' : ''}`,
      describeShape(field.shape),
      field.description.replaceAll('*', '\\*') + (field.since ? ` Since ${field.since}.` : ''),
    ]);
    return `#### ${type}\n\n${description} The default timeout is ${defaultTimeout ? `${defaultTimeout} s` : 'not known'}.${since ? ` Since ${since}.` : ''}\n\n${table(['Field', 'Value', 'Meaning'], rows)}`;
  });
  const variables = host.variables.map(({ name, description, pluginOnly, events }) => [
    `\`${name}\``,
    pluginOnly ? 'plugin hooks' : (events?.join(', ') ?? 'every hook'),
    description,
  ]);
  const aliases = Object.entries(host.toolAliases).map(([alias, tool]) => `\`${alias}\` for \`${tool}\``);
  return `## ${host.name} ${host.version}
${host.fromDocs ? `\nFrom its documentation alone: see [${host.name}](${host.id}.md).\n` : ''}
${table(
  ['Event', 'Matches on', 'Can block'],
  events.map(({ name, matcher, canBlock }) => [name, matcher ? `\`${matcher.field}\`` : '', canBlock ? 'yes' : '']),
)}

- Exit 0: ${host.exits.success}
- Any code but 0 and 2: ${host.exits.failure}
- Common input, where it applies: ${codeList(host.commonInputFields)}
- Top-level fields of an answer: ${codeList(host.commonAnswerFields) || 'those of its event'}
${host.history ? `- Later common fields: ${firstVersions({ ...host.history.commonInputSince, ...host.history.commonAnswerSince })}` : ''}

### Matchers and tools

No matcher, \`""\` and \`"*"\` match everything, and case counts. ${host.matching.summary}

Tools: ${codeList(host.tools)}, and \`${mcpToolName(host.id)}\` for each MCP tool.${aliases.length > 0 ? ` Matchers also accept ${aliases.join(', ')}.` : ''}

### Events

${events.map((event) => eventSection(host, event)).join('\n\n')}

### Handlers

${handlers.join('\n\n')}

### Environment variables

${table(['Variable', 'Set for', 'Value'], variables)}`;
}

export const generate: Generator = () => ({
  'docs/events.md': `# Events

<!-- Generated from hosts/ by "npm run generate". -->

These are the [events](glossary.md#event) of each host, in the order in which they fire, and what a hook may do about each. In a terminal, \`hookwright events PreToolUse\` shows one event's payload and answers.

${Object.values(hosts).map(hostSection).join('\n\n')}
`,
});
