import { statSync } from 'node:fs';
import { join } from 'node:path';
import { asList, asText, isRecord } from '../../base/json';
import type { FileEdit, FileRead, ToolCall, ToolResult } from '../event';
import { patchEdits } from '../wiring/patch';
import type { RawCall } from '../wiring/payload';
import { isMcpTool } from './names';
import { absolutePath } from '../../base/paths';

/** The last line of a shell tool's result. */
export const SHELL_ENDING = /\n?<shellId: \S+ completed with exit code (-?\d+)>\s*$/;
const SAVED_OUTPUT = /^Output too large to read at once \([^)]*\)\. Saved to: (.+)/;

const textsIn = (...values: unknown[]): string[] => values.flat().filter((value) => typeof value === 'string');

export const resultText = ({ tool_result: result }: Record<string, unknown>): string | undefined =>
  isRecord(result) ? asText(result.text_result_for_llm) : undefined;

function resultOf({ payload, input, kind }: RawCall): ToolResult {
  const text = resultText(payload) ?? asText(payload.tool_response) ?? asText(payload.error) ?? '';
  if (kind !== 'shell') return { output: text, background: input.mode === 'background' };
  const ending = SHELL_ENDING.exec(text);
  const file = SAVED_OUTPUT.exec(text)?.[1];
  const bytes = file && statSync(file, { throwIfNoEntry: false })?.size;
  return {
    output: text.slice(0, ending?.index),
    fullOutput: file && bytes ? { file, bytes } : undefined,
    exitCode: ending ? Number(ending[1]) : undefined,
    // The CLI also leaves a command running when it takes longer than the model said it would.
    background: resultText(payload) === undefined ? input.isBackground === true : !ending && !payload.error,
  };
}

function editsOf({ payload, input, cwd }: RawCall): FileEdit[] {
  const patch = asText(payload.tool_input) ?? asText(input.input);
  if (patch !== undefined) return patchEdits(patch, cwd);
  const replaced = asList(input.replacements).map((replacement) => isRecord(replacement) && replacement.filePath);
  const paths = new Set(textsIn(input.path, input.filePath, input.files, replaced));
  const whole = asText(input.file_text ?? input.content) !== undefined;
  return [...paths].map((path) => ({ path: absolutePath(cwd, path), change: 'write', whole }));
}

function searched({ input }: RawCall): FileRead[] {
  const paths = textsIn(input.paths);
  const filters = textsIn(input.glob, input.includePattern).filter((glob) => /^(?!!).*[^*/]/.test(glob));
  return (paths.length > 0 ? paths : ['.']).flatMap((path) => [
    { path },
    ...filters.map((filter) => ({ path: join(path, filter), glob: true })),
  ]);
}

function particulars(call: RawCall): Partial<ToolCall> {
  const { input } = call;
  const reads = textsIn(input.path, input.filePath).map((path) => ({ path }));
  switch (call.kind) {
    case 'shell':
      // It goes by Bash on every system.
      return { powershell: process.platform === 'win32' };
    case 'read':
      return { reads };
    case 'search':
      return { reads: searched(call) };
    case 'edit':
      // str_replace_editor also shows files.
      return input.command === 'view' ? { kind: 'read', reads } : { edits: editsOf(call) };
    case 'web-fetch':
    case 'web-search':
      return { request: textsIn(input.url, input.urls, input.query).join('\n') };
    case 'agent': {
      const [type = ''] = textsIn(input.agent_type, input.agentName);
      return { subagent: { type, prompt: asText(input.prompt) ?? '', description: asText(input.description) ?? '' } };
    }
    case 'skill':
      return { invocations: textsIn(input.skill) };
    default:
      return isMcpTool(call.name) ? { kind: 'mcp' } : {};
  }
}

export function readCall(call: RawCall): Partial<ToolCall> {
  const ended = call.moment === 'after-tool' || call.moment === 'tool-failure';
  const [file] = textsIn(call.input.path, call.input.filePath, call.input.file_path);
  return { file, ...particulars(call), result: ended ? resultOf(call) : undefined };
}
