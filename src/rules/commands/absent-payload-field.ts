import type { ShellCommand } from '../../../hooks-runtime/shell/shell.bundle';
import { hosts, isToolEvent } from '../../hosts/hosts';
import { codeOf, placeIn, rangeIn } from '../reading/code';
import { jqFilterOf } from '../reading/jq';
import { onCommands, type Subject } from '../reading/subject';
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
  sessionId: 'session_id',
};

const readsPayload = ({ pipedFrom, redirects }: ShellCommand): boolean =>
  !redirects.some(({ kind }) => kind === 'read' || kind === 'text') &&
  pipedFrom.every(
    ({ name, args }) =>
      (name === 'cat' && args.length === 0) ||
      ((name === 'echo' || name === 'printf') &&
        args.at(-1)?.substitutions.some((inner) => inner.name === 'cat' && inner.args.length === 0)),
  );

function faultIn(field: string, inner: string | undefined, { hook, event, hostName }: Subject): string | undefined {
  if (!event) return undefined;
  const host = hosts[hook.source.host];
  const known = [...host.commonInputFields, ...event.inputFields];
  if (known.includes(field)) {
    if (field !== 'tool_input' || !isToolEvent(event) || hook.matcher?.includes('mcp__')) return undefined;
    if (host.id === 'codex' && inner === 'file_path')
      return 'Codex sends no file_path, so this is always null. The files are named in the patch, tool_input.command.';
    return host.id === 'claude' && inner === 'filePath'
      ? `${hostName} sends no filePath, so this is always null. Use .tool_input.file_path.`
      : undefined;
  }
  const meant = Object.hasOwn(MEANT, field) ? MEANT[field] : undefined;
  // A name that no event has may be newer than our model.
  if (!meant && !host.events.some(({ inputFields }) => inputFields.includes(field))) return undefined;
  const remedy =
    meant && known.includes(meant.replace(/\..*/, ''))
      ? `Use .${meant}.`
      : `It has ${event.inputFields.join(', ') || 'only the common fields'}.`;
  return `The ${hook.event} payload has no ${field}, so this is always null. ${remedy}`;
}

export const absentPayloadField: Rule = {
  id: 'absent-payload-field',
  category: 'Commands',
  severity: 'warning',
  summary: "The hook reads a field that this event's payload lacks",
  description:
    'jq prints `null` for a missing field and exits 0, so the hook runs and does nothing. Usual slips are `.file_path` for `.tool_input.file_path`, `.tool_output` for `.tool_response`, tool fields on `Stop`, and `file_path` under Codex, whose edits arrive as one patch. [Events](events.md) lists the fields of each payload.',
  checkHook: onCommands(function* (subject) {
    for (const command of subject.command.commands) {
      const filter = readsPayload(command) ? jqFilterOf(command) : undefined;
      const [, field, inner, rest = ''] = /^\s*\.(\w+)(?:\.(\w+))?(.*)$/s.exec(filter?.value ?? '') ?? [];
      // With another path to fall back on, the author knows that this one may be missing.
      const message = field && !/\/\/\s*\./.test(rest) ? faultIn(field, inner, subject) : undefined;
      if (filter && message) yield { range: subject.rangeOf(filter), message };
    }
    // jq's filters are dealt with above. In other code only this one slip is told with certainty.
    const usesJq = subject.command.commands.some(({ name }) => name === 'jq');
    for (const code of subject.hook.event === 'PostToolUse' && !usesJq ? codeOf(subject) : []) {
      const slip = /(?<=\.|\[["']|get\(["'])tool_(?:output|result)\b/.exec(code.facts.text);
      if (!slip || code.facts.text.includes('tool_response')) continue;
      const span = { start: slip.index, end: slip.index + slip[0].length };
      yield {
        range: rangeIn(subject, code, span),
        message: `${placeIn(code, span)} reads ${slip[0]}, which the PostToolUse payload lacks, so it finds nothing. Use tool_response.`,
      };
    }
  }),
};
