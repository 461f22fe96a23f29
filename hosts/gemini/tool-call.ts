import { asList, asText, isRecord } from '../../base/json';
import { absolutePath } from '../../base/paths';
import type { FileEdit, FileRead, ToolCall, ToolResult } from '../event';
import { responseOf, searched, type RawCall } from '../wiring/payload';
import { MCP_PREFIX } from './names';

/** The lines that Gemini puts after a command's output. */
const SHELL_ENDING =
  /(?:\nExit Code: (\d+))?(\nSignal: \w+)?(\nBackground PIDs: [\d, ]+)?(?:\nProcess Group PGID: \d+)?$/;
const LONGEST_ENDING = 1000;

function shellResult(call: RawCall): ToolResult {
  const { llmContent, error } = responseOf(call);
  const text = (asText(llmContent) ?? '').replace(/^<untrusted_context>\n([^]*)\n<\/untrusted_context>[^<]*$/, '$1');
  if (!text.startsWith('Output: ')) {
    const background = call.input.is_background === true || /^Command (?:is running in|moved to) background/.test(text);
    return { output: text, background, interrupted: /^Command was (?:automatically )?cancelled/.test(text) };
  }
  const [ending = '', code = '0', signal] = SHELL_ENDING.exec(text.slice(-LONGEST_ENDING)) ?? [];
  const output = text.slice('Output: '.length, text.length - ending.length);
  return {
    output: output === '(empty)' ? '' : output,
    exitCode: signal || (error && code === '0') ? undefined : Number(code),
    interrupted: signal !== undefined,
  };
}

/** Gemini drops a leading `@`, unless a file has that name. */
const spellingsOf = (path: string | undefined): string[] =>
  path ? [...new Set([path, path.replace(/^@[\\/]*(?=.)/, '')])] : [];

function editsOf(call: RawCall): FileEdit[] {
  const { error, returnDisplay } = responseOf(call);
  if (error) return [];
  // Gemini may have corrected the path, and then says which file it wrote.
  const { filePath, originalContent } = isRecord(returnDisplay) ? returnDisplay : {};
  const paths = typeof filePath === 'string' ? [filePath] : spellingsOf(asText(call.input.file_path));
  return paths.map((path) => ({
    path: absolutePath(call.cwd, path),
    change: 'write',
    whole: call.name === 'write_file',
    before: asText(originalContent),
  }));
}

function readsOf({ file_path: file, include }: RawCall['input']): FileRead[] {
  return [
    ...spellingsOf(asText(file)).map((path) => ({ path })),
    ...asList(include).flatMap((pattern) => spellingsOf(asText(pattern)).map((path) => ({ path, glob: true }))),
  ];
}

function particulars(call: RawCall): Partial<ToolCall> {
  const text = (field: string): string | undefined => asText(call.input[field]);
  switch (call.kind) {
    case 'shell':
      return { powershell: process.platform === 'win32' };
    case 'read':
      return { reads: readsOf(call.input) };
    case 'search':
      return { reads: spellingsOf(text('dir_path') || '.').flatMap((path) => searched(path, text('include_pattern'))) };
    case 'edit':
      return { edits: editsOf(call) };
    case 'web-fetch':
    case 'web-search':
      return { request: text('url') ?? text('prompt') ?? text('query') };
    case 'agent':
      return { subagent: { type: text('agent_name') ?? '', prompt: text('prompt') ?? '', description: '' } };
    case 'skill':
      return { invocations: [text('name') ?? ''] };
    default:
      return call.name.startsWith(MCP_PREFIX) ? { kind: 'mcp' } : {};
  }
}

export function readCall(call: RawCall): Partial<ToolCall> {
  if (call.moment !== 'after-tool') return particulars(call);
  const result = call.kind === 'shell' ? shellResult(call) : { output: asText(responseOf(call).llmContent) ?? '' };
  return { ...particulars(call), result };
}
