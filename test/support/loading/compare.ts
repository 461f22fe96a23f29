import { isDeepStrictEqual } from 'node:util';
import type { HookEntry } from '../../../src/manifests/manifest';
import type { ClaudeListing } from './claude-listing';

export const asSet = (rows: string[]): string[] => [...new Set(rows)].sort();

/** Nothing when the two agree, else one line that shows the case. */
export function disagreement(subject: string, ours: unknown, hosts: unknown): string[] {
  if (isDeepStrictEqual(ours, hosts)) return [];
  return [
    `${subject.replace(/\s+/g, ' ')}\n    Hookwright: ${JSON.stringify(ours)}\n    The host:   ${JSON.stringify(hosts)}`,
  ];
}

/** A handler as both we and Claude Code's listing can name it. */
export const ourRow = ({ event, type, command, args }: HookEntry): string =>
  `${event} ${type} ${type === 'command' ? [command, ...(args ?? [])].join(' ') : ''}`.trim();

export const claudeRow = ({ event, type, commandText }: ClaudeListing['hooks'][number]): string =>
  `${event} ${type} ${type === 'command' ? commandText : ''}`.trim();
