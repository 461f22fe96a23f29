import { asText, isRecord } from '../../base/json';
import { absolutePath } from '../../base/paths';
import type { ToolCall, ToolResult } from '../event';
import { responseOf, searched, type RawCall } from '../wiring/payload';

function exitCodeOf(call: RawCall, output: string): number | undefined {
  if (call.moment === 'tool-failure') {
    const code = /^Exit code (\d+)/.exec(output)?.[1];
    return code ? Number(code) : undefined;
  }
  // Claude Code counts some exit codes as success, such as grep's 1, and then explains them.
  return isRecord(call.payload.tool_response) && !responseOf(call).returnCodeInterpretation ? 0 : undefined;
}

function resultOf(call: RawCall): ToolResult {
  const { payload, input } = call;
  const response = responseOf(call);
  const output = asText(response.stdout) ?? asText(payload.tool_response) ?? asText(payload.error) ?? '';
  const file = asText(response.persistedOutputPath);
  return {
    output,
    fullOutput: file ? { file, bytes: Number(response.persistedOutputSize) } : undefined,
    exitCode: exitCodeOf(call, output),
    interrupted: payload.is_interrupt === true || response.interrupted === true,
    background:
      call.kind === 'agent'
        ? /launched|spawned/.test(asText(response.status) ?? '')
        : Boolean(input.run_in_background || response.backgroundTaskId),
    agentId: asText(response.agentId),
    ms: typeof payload.duration_ms === 'number' ? payload.duration_ms : undefined,
  };
}

function particulars(call: RawCall): Partial<ToolCall> {
  const text = (...fields: string[]): string | undefined =>
    fields.map((field) => asText(call.input[field])).find((value) => value !== undefined);
  switch (call.kind) {
    case 'read': {
      const path = text('file_path', 'path');
      return { reads: path ? [{ path }] : [] };
    }
    case 'search':
      return { reads: searched(text('file_path', 'path') ?? '.', text('glob')) };
    case 'edit': {
      const path = text('file_path', 'notebook_path');
      const response = responseOf(call);
      const before = response.type === 'create' ? '' : asText(response.originalFile ?? response.original_file);
      const whole = 'content' in call.input || undefined;
      return { edits: path ? [{ path: absolutePath(call.cwd, path), change: 'write', before, whole }] : [] };
    }
    case 'web-fetch':
    case 'web-search':
      return { request: text('url', 'query') };
    case 'agent': {
      const [type = '', prompt = '', description = ''] = [text('subagent_type'), text('prompt'), text('description')];
      // Older versions call the tool Task.
      return { name: 'Agent', subagent: { type, prompt, description, name: text('name') } };
    }
    case 'skill':
      return { invocations: ['skill', 'command', 'name', 'slash_command'].flatMap((field) => text(field) ?? []) };
    default:
      return {};
  }
}

export function readCall(call: RawCall): Partial<ToolCall> {
  const ended = call.moment === 'after-tool' || call.moment === 'tool-failure';
  return { ...particulars(call), result: ended ? resultOf(call) : undefined };
}
