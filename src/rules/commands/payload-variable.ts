import type { HostId } from '../../../contract/places';
import { hosts } from '../../../hosts/hosts';
import { textAt } from '../../scripts/source';
import { effectsOf } from '../../scripts/summary';
import { interpreted } from '../../scripts/interpreters';
import { isSetInSettings } from '../reading/settings-env';
import { onCommands, type Subject } from '../reading/subject';
import { assigns, inheritedVariables, payloadFieldFor, unsetVariablesIn } from '../reading/variables';
import type { Report, Rule } from '../rule';

const namesEditedFile = (id: HostId): boolean =>
  hosts[id].tools.some((tool) => JSON.stringify(hosts[id].sample('PreToolUse', '', tool)).includes('"file_path"'));

function remedy(field: string, { hook, event }: Subject): string {
  const start = 'The event arrives as JSON on standard input';
  // An event for one kind of tool has the call's input at its top level.
  const flat = field.replace('tool_input.', '');
  if (event?.inputFields.includes(flat)) return `${start}: read it with jq -r .${flat}.`;
  if (field === 'tool_input.file_path' && !namesEditedFile(hook.source.host))
    return `${start}; the files are named in the patch, tool_input.command.`;
  return field ? `${start}: read it with jq -r .${field}.` : `${start}: read it with $(cat).`;
}

/** A name for the event's input, given to what the first argument holds. */
const INPUT_NAME = /(?:file|path|command|cmd|input|prompt|tool|data)\w{0,20} ?= ?["\w.(]{0,20}$/i;

function* inScripts(subject: Subject): Iterable<Report> {
  const { behaviour, hostName } = subject;
  const fields = new Set(effectsOf(behaviour, 'read').map(({ field }) => field.join('.')));
  const readsInput = effectsOf(behaviour, 'input').length > 0 || !behaviour.isComplete;
  for (const { name, at } of unsetVariablesIn(subject)) {
    // Other names may be the script's own, unless it has no other way to learn of the event.
    const field =
      /^(CLAUDE|CODEX|TOOL)_/.test(name) || (!readsInput && name === name.toUpperCase())
        ? payloadFieldFor(name)
        : undefined;
    // A script that reads the field too keeps the variable as a fallback.
    if (field === undefined || (field === '' || field === 'tool_input' ? readsInput : fields.has(field))) continue;
    yield {
      ...subject.mark(at),
      message: `${hostName} does not set ${name}, so it is always empty. ${remedy(field, subject)}`,
    };
  }
  for (const { at, isTested } of readsInput ? [] : effectsOf(behaviour, 'missing-argument').slice(0, 1)) {
    const { file, text } = at.source;
    if (
      !file ||
      (isTested && textAt(at).includes('-')) ||
      !INPUT_NAME.test(text.slice(Math.max(0, at.start - 60), at.start))
    )
      continue;
    yield {
      ...subject.mark(at),
      message: `This reads the first argument, and ${hostName} passes none. The event arrives as JSON on standard input.`,
    };
  }
}

export const payloadVariable: Rule = {
  id: 'payload-variable',
  category: 'Commands',
  severity: 'warning',
  summary: 'The hook reads its input from a variable that no host sets',
  description: `\`$CLAUDE_FILE_PATHS\`, \`$TOOL_INPUT\`, \`$1\` and their like appear in many tutorials, and are always empty. The event arrives as JSON on standard input:

\`\`\`sh
jq -r .tool_input.file_path | xargs -r prettier --write
\`\`\`

Scripts that the command names are read too, and reported when they use such a variable, or an argument that is not passed, and do not read the same from the payload.`,
  checkHook: onCommands(function* (subject) {
    const { hook, context, hostName, command } = subject;
    const text = hook.command ?? '';
    const isUnset = (name: string): boolean => !assigns(text, name) && !isSetInSettings(name, context);
    const takesArguments = command.commands.some(({ parent, name }) => parent ?? name === 'set');
    const loadsOthers = command.commands.some(({ name = '' }) => ['.', 'source', 'eval'].includes(name));
    const seen = new Set<string>();
    for (const use of inheritedVariables(subject)) {
      const { name } = use;
      const dotted = /^\$\{(tool_input\.\w+)\}$/.exec(subject.textOf(use))?.[1];
      const field = name === '1' && !takesArguments ? '' : (dotted ?? payloadFieldFor(name));
      if (field === undefined || seen.has(name) || !isUnset(name) || (loadsOthers && !name.startsWith('CLAUDE_')))
        continue;
      seen.add(name);
      const reader = command.commands.find((each) =>
        interpreted(each).code?.parts.some(({ start }) => start === use.start),
      );
      if (name === '1' && reader) {
        const message = `The shell replaces $1 with nothing before ${reader.name} sees this code. Write \\$1, or use single quotes.`;
        yield { range: subject.rangeOf(use), message };
        continue;
      }
      yield {
        range: subject.rangeOf(use),
        message: `${hostName} does not set $${name}, so it is always empty. ${remedy(field, subject)}`,
      };
    }
    for (const word of subject.words) {
      const [template, name = ''] = /^\{\{ ?([\w.]+) ?\}\}$/.exec(word.approximate) ?? [];
      const field = template && payloadFieldFor(name.replaceAll('.', '_'));
      if (field === undefined) continue;
      yield {
        range: subject.rangeOf(word),
        message: `${hostName} does not fill in ${template}. ${remedy(field, subject)}`,
      };
    }
    if (seen.size === 0) yield* inScripts(subject);
  }),
};
