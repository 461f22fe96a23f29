import type { Handler } from '../../feature';
import type { CompactOutputOptions } from './feature';

/** Most output is short, and is passed over here without loading the shell reader. */
export const handle: Handler<CompactOutputOptions> = async ({ tool }, run) => {
  const result = tool?.result;
  if (!tool?.command || !result || result.interrupted || run.env.CLAUDE_TOKEN_EFFICIENCY === '0') {
    return undefined;
  }
  const { minLines } = run.options;
  if (result.output.split('\n', minLines).length < minLines) return undefined;
  return (await import('./compact-output.bundle')).compact(tool.command, result, run);
};
