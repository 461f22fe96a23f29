// Codex keeps the sessions of all projects together. Only its shell commands and patches are read.
import { join } from 'node:path';
import { asText, isRecord } from '../../base/json';
import { isInside, realPath } from '../../base/paths';
import { parseObject, type JsonObject } from '../answer/stdout';
import { timeOf, transcriptsBelow, type PastCall, type PastCalls } from '../behaviour/past-calls';
import { codexHome } from './registration';

const WORTH_PARSING = /"(?:session_meta|turn_context|(?:function|custom_tool)_call(?:_output)?)"/;

/** The model sees a command's output under some lines about the process, and a hook sees it alone. */
const PROCESS_LINES = /^(?:.*\n){1,8}?Output:\n/;

/** The tool's name for hooks, and their `tool_input.command`. */
function commandOf({ name, input, arguments: json }: JsonObject): [tool: string, command: unknown] | undefined {
  if (name === 'apply_patch') return [name, input];
  if (name !== 'exec_command' && name !== 'shell_command') return undefined;
  const { cmd, command } = parseObject(asText(json) ?? '') ?? {};
  return ['Bash', cmd ?? command];
}

export const codexPastCalls: PastCalls = {
  events: ['PreToolUse', 'PostToolUse'],
  transcripts: (places) => transcriptsBelow(join(codexHome(places), 'sessions')),
  async *read(lines, { event, places }) {
    const open = new Map<unknown, PastCall>();
    let session: JsonObject | undefined;
    let turn: JsonObject = {};
    for await (const line of lines) {
      const row = (WORTH_PARSING.test(line) && parseObject(line)) || {};
      const item = isRecord(row.payload) ? row.payload : {};
      session ??= item;
      if (typeof session.cwd !== 'string' || !isInside(realPath(places.project), session.cwd)) return;
      if (row.type === 'turn_context') turn = { model: item.model, turn_id: item.turn_id };

      const [tool, command] = commandOf(item) ?? [];
      const answered = open.get(item.call_id);
      if (tool && typeof command === 'string') {
        const fields = { ...turn, cwd: session.cwd, tool_input: { command }, tool_use_id: item.call_id };
        const call = { id: `${String(session.id)} ${String(item.call_id)}`, tool, at: timeOf(row), fields };
        if (event === 'PreToolUse') yield call;
        else open.set(item.call_id, call);
      } else if (answered && typeof item.output === 'string') {
        open.delete(item.call_id);
        const response = answered.tool === 'Bash' ? item.output.replace(PROCESS_LINES, '') : item.output;
        // A call that was refused has no such lines, and no event after it.
        if (PROCESS_LINES.test(item.output))
          yield { ...answered, fields: { ...answered.fields, tool_response: response } };
      }
    }
  },
};
