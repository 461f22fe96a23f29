import type { JsonObject } from '../answer/stdout';
import { commonFields, SAMPLE_PATCH, sharedFields, type SampleCall } from '../behaviour/samples';

function callOf(tool: string): SampleCall {
  if (tool === 'apply_patch') return { input: { command: SAMPLE_PATCH }, response: 'Success.\nM example.txt\n' };
  return { input: tool === 'Bash' ? { command: 'git status' } : {}, response: '' };
}

function fieldsByEvent(tool: string): Record<string, JsonObject> {
  const request = { kind: 'sampling', request_id: 'sample-request', attempt_number: 1, thread_id: 'sample-thread' };
  return {
    ...sharedFields(tool, callOf(tool)),
    Interrupt: { permission_mode: 'default' },
    PreModelRequest: request,
    PostModelRequest: { ...request, status: 'completed', error: null },
  };
}

export const codexSample = (event: string, project: string, tool: string): JsonObject => ({
  ...commonFields(event, project),
  ...fieldsByEvent(tool)[event],
  turn_id: 'sample-turn',
  model: 'gpt-5.5',
  transcript_path: null,
});
