// The `claude` that an editor finds and starts in its own terminal. It runs isolated, and brings its model along.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { claudeEnv } from './claude';
import { startClaudeModel, type ClaudeReply } from './claude-model';
import { onboarded } from './interactive-claude';
import { isolatedScript, readRequest } from './isolated';
import type { Scratch } from './scratch';
import { toolPath } from './tools';

export function installTerminalClaude(scratch: Scratch, turns: ClaudeReply[]): void {
  scratch.write({ ...onboarded(scratch), [join(scratch.bin, 'claude')]: isolatedScript(__filename, scratch, turns) });
}

async function standIn(): Promise<void> {
  const { scratch, options: turns, args } = readRequest();
  const model = await startClaudeModel(turns);
  const env = { ...process.env, ...claudeEnv(scratch, model.url) };
  const host = spawn(toolPath('claude'), args, { cwd: scratch.project, env, stdio: 'inherit' });
  host.on('exit', (code) => process.exit(code ?? 1));
}

if (require.main === module) void standIn();
