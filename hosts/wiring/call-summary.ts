// The few words that stand for a tool call in the log, the timeline and the diagram.
import { relative, resolve } from 'node:path';
import { isInside } from '../../base/paths';
import { maskSecrets } from '../../base/secrets';
import type { HookEvent } from '../event';

export const MAX_SUMMARY = 240;
const CUT = ' …';

/** Only the first line, since a heredoc holds a file's contents. Masked before it is cut, or half a secret would stay. */
export function brief(text: string | undefined, env: NodeJS.ProcessEnv): string | undefined {
  if (!text) return undefined;
  const trimmed = text.trim();
  const [line = ''] = trimmed.slice(0, 16 * MAX_SUMMARY).split('\n', 1);
  const masked = maskSecrets(line, env);
  return line !== trimmed || masked.length > MAX_SUMMARY ? masked.slice(0, MAX_SUMMARY) + CUT : masked;
}

export const isWhole = (summary: string): boolean =>
  summary !== '' && summary.length < MAX_SUMMARY && !summary.endsWith(CUT);

export function summaryOf(
  { tool, cwd }: Pick<HookEvent, 'tool' | 'cwd'>,
  project: string,
  env: NodeJS.ProcessEnv,
): string | undefined {
  if (!tool) return undefined;
  if (tool.command !== undefined) return brief(tool.command, env);
  const paths = tool.edits.length === 0 && tool.file ? [resolve(cwd, tool.file)] : tool.edits.map(({ path }) => path);
  const shown = paths.map((path) => (isInside(project, path) ? relative(project, path) : path));
  return shown.join(', ').slice(0, MAX_SUMMARY) || undefined;
}
