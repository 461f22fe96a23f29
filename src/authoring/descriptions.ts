// Markdown for hovers and completions. All of it comes from the host model, and none from a user's file.
import type { HostId } from '../../contract/places';
import { defaultTimeout, hosts, hostTitle, isToolEvent, layoutOf } from '../../hosts/hosts';
import { isFixedName, type HandlerField, type HostEvent } from '../../hosts/model';
import { describeShape } from '../../hosts/files/shape';
import { unitsPerSecond } from '../manifests/entries';
import type { Source } from '../manifests/manifest';

export const codeList = (names: readonly string[]): string => names.map((name) => `\`${name}\``).join(', ');

/** What becomes of output that is not JSON. */
export const PLAIN_OUTPUT: Record<HostEvent['plainStdout'], string> = {
  context: 'reaches the model',
  message: 'is shown to the user',
  ignored: 'is ignored',
  fails: 'makes the hook fail',
  blocks: 'blocks the action',
  result: 'is the result',
};

export function describeMatcher(event: HostEvent): string {
  if (!event.matcher) return `${event.name} ignores it, and runs every hook.`;
  if (isFixedName(event.matcher)) return `compared with the fixed name ${codeList(event.matcher.values)}.`;
  const values = isToolEvent(event) || event.matcher.values.length === 0 ? '' : `: ${codeList(event.matcher.values)}`;
  return `compared with \`${event.matcher.field}\`${values}.`;
}

export function describeEvent(host: HostId, event: HostEvent): string {
  const { name, spellingOf, when, canBlock, exit2, answerFields, inputFields, plainStdout } = event;
  const readers = exit2.stderrTo.map((reader) => (reader === 'model' ? 'the agent' : 'the user')).join(' and ');
  const [place, none] = hosts[host].answersAtTopLevel
    ? ['at the top level', 'nothing']
    : ['in `hookSpecificOutput`', 'only the common fields, such as `systemMessage`'];
  const answers = [
    answerFields.length > 0 ? `${codeList(answerFields)} ${place}.` : `${none}.`,
    exit2.blocks && (name.endsWith('Stop') || hosts[host].answers.takesEitherStream)
      ? '`"decision": "block"` with a `reason`.'
      : '',
    plainStdout === 'context' ? 'Plain output reaches the agent too.' : '',
  ];
  return [
    `**${name}** · ${hostTitle(host)}\n\n${when}${spellingOf ? ` It is another spelling of \`${spellingOf}\`.` : ''}\n`,
    `- **${canBlock ? 'Can block.' : 'Cannot block.'}** Exit 2: ${exit2.effect}${readers && ` Standard error goes to ${readers}.`}`,
    `- **Matcher:** ${describeMatcher(event)}`,
    `- **May answer:** ${answers.filter(Boolean).join(' ')}`,
    `- **Payload:** ${inputFields.length > 0 ? `${codeList(inputFields)}, and the common fields.` : 'the common fields.'}`,
  ].join('\n');
}

export function describeField(field: HandlerField, source: Source, event: string, type: string | undefined): string {
  const { host } = source;
  const layout = layoutOf(source);
  const usual = defaultTimeout(host, event, type) * unitsPerSecond(layout);
  const fallback =
    layout.handler.timeout.includes(field.name) && isFinite(usual) ? ` The default here is ${usual}.` : '';
  const origin = hosts[host].fromDocs ? `\n\n${hostTitle(host)}` : '';
  return `**${field.name}**: ${describeShape(field.shape)}${field.required ? ', required' : ''}\n\n${field.description}${fallback}${origin}`;
}
