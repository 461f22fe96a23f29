// The oldest supported Claude Code calls out by itself, so it runs in a network namespace with loopback alone.
import { join } from 'node:path';
import { runClaude, type ClaudeOptions, type ClaudeResult } from './claude';
import { answerIsolated, runIsolated } from './isolated';
import type { Scratch } from './scratch';
import { toolPath } from './tools';

/** Makes it the installed `claude`, for commands that ask for its version. */
export function installOldestClaude(scratch: Scratch): void {
  const script = `#!/bin/sh\nexec unshare --map-root-user --net "${toolPath('claude-oldest')}" "$@"\n`;
  scratch.write({ [join(scratch.bin, 'claude')]: script });
}

export function runOldestClaude(
  scratch: Scratch,
  options: ClaudeOptions,
): Promise<Pick<ClaudeResult, 'told' | 'events'>> {
  return runIsolated(__filename, scratch, options);
}

if (require.main === module) {
  answerIsolated(async (scratch, options) => {
    const { told, events } = await runClaude(scratch, { ...options, oldest: true });
    return { told, events };
  });
}
