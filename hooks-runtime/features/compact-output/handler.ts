import type { Handler } from '../../../contract/feature';
import { asText, isRecord } from '../../../base/json';
import type { CompactOutputOptions } from './feature';

/** Most output is short, and is passed over here without loading the shell reader. */
export const handle: Handler<CompactOutputOptions> = async ({ tool }, run) => {
  const response = tool?.response;
  if (!tool?.command || !isRecord(response) || response.interrupted || run.env.CLAUDE_TOKEN_EFFICIENCY === '0') {
    return undefined;
  }
  const { minLines } = run.options;
  if ((asText(response.stdout) ?? '').split('\n', minLines).length < minLines) return undefined;
  return (await import('./compact-output.bundle')).compact(tool.command, response, run);
};
