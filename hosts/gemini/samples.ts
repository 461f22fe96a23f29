import type { JsonObject } from '../answer/stdout';
import { commonFields, type SampleCall } from '../behaviour/samples';

const PROMPT = 'Tidy the project.';
const FILE = 'example.txt';

const INPUTS: Readonly<Record<string, JsonObject>> = {
  run_shell_command: { command: 'git status', description: 'Show the state of the repository' },
  read_file: { file_path: FILE },
  read_many_files: { include: ['*.txt'] },
  write_file: { file_path: FILE, content: 'after\n' },
  replace: { file_path: FILE, old_string: 'before', new_string: 'after', instruction: 'Change the word' },
  glob: { pattern: '*.txt' },
  list_directory: { dir_path: '.' },
  grep_search: { pattern: 'TODO', dir_path: '.' },
  web_fetch: { prompt: 'Summarize https://example.com' },
  google_web_search: { query: 'Gemini CLI hooks' },
  invoke_agent: { agent_name: 'generalist', prompt: 'Look for unused files.' },
};

function callOf(tool: string): SampleCall {
  const llmContent = tool === 'run_shell_command' ? '<untrusted_context>\nOutput: (empty)\n</untrusted_context>' : '';
  return { input: (Object.hasOwn(INPUTS, tool) && INPUTS[tool]) || {}, response: { llmContent, returnDisplay: '' } };
}

function fieldsByEvent(tool: string): Record<string, JsonObject> {
  const { input, response } = callOf(tool);
  const call = { tool_name: tool, tool_input: input };
  const request = {
    llm_request: { model: 'gemini-2.5-pro', messages: [{ role: 'user', content: PROMPT }], config: {} },
  };
  const candidates = [{ content: { role: 'model', parts: ['All done.'] }, finishReason: 'STOP' }];
  return {
    SessionStart: { source: 'startup' },
    BeforeAgent: { prompt: PROMPT },
    BeforeModel: request,
    BeforeToolSelection: request,
    AfterModel: { ...request, llm_response: { text: 'All done.', candidates } },
    BeforeTool: call,
    AfterTool: { ...call, tool_response: response },
    AfterAgent: { prompt: PROMPT, prompt_response: 'All done.', stop_hook_active: false },
    PreCompress: { trigger: 'auto' },
    Notification: {
      notification_type: 'ToolPermission',
      message: 'Tool Confirm Shell Command requires execution',
      details: { type: 'exec', title: 'Confirm Shell Command', command: 'git status', rootCommand: 'git' },
    },
    SessionEnd: { reason: 'exit' },
  };
}

export const geminiSample = (event: string, project: string, tool: string): JsonObject => ({
  ...commonFields(event, project),
  transcript_path: '',
  timestamp: '2026-01-01T12:00:00.000Z',
  ...fieldsByEvent(tool)[event],
});
