// Runs the real GitHub Copilot CLI, headless and offline, against a scripted model.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { resultOf, type ClaudeResult } from './claude';
import { startClaudeModel, type ClaudeTurn } from './claude-model';
import { HostProcess, type HostOptions } from './host-process';
import { CACHE } from './paths';
import type { Env, Scratch } from './scratch';
import { toolPath } from './tools';

interface CopilotOptions extends HostOptions {
  /** Copilot speaks the Anthropic API to a model of the user's own. */
  turns?: ClaudeTurn[];
  threads?: Record<string, ClaudeTurn[]>;
  prompt?: string;
  /** Replaces the flag that allows every tool. */
  permissions?: string[];
  args?: string[];
}

/** The whole environment of a Copilot that talks only to the model at `modelUrl`, in a folder that it trusts. */
export function copilotEnv(scratch: Scratch, modelUrl: string): Env {
  const home = scratch.path('~/.copilot');
  mkdirSync(home, { recursive: true });
  return {
    ...scratch.env,
    COPILOT_HOME: home,
    // The program unpacks 235 MB of itself, and no settings, on its first start.
    COPILOT_CACHE_HOME: join(CACHE, 'copilot'),
    COPILOT_OFFLINE: 'true',
    COPILOT_AUTO_UPDATE: 'false',
    COPILOT_PROVIDER_TYPE: 'anthropic',
    COPILOT_PROVIDER_BASE_URL: modelUrl,
    COPILOT_PROVIDER_API_KEY: 'dummy-key',
    COPILOT_MODEL: 'claude-sonnet-4.5',
    GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS: 'true',
  };
}

export async function runCopilot(scratch: Scratch, options: CopilotOptions = {}): Promise<ClaudeResult> {
  const { turns = [], threads, prompt = 'go', permissions = ['--allow-all-tools'], args = [], cwd = '.' } = options;
  const model = await startClaudeModel(turns, threads);
  const flags = ['-p', prompt, '--output-format', 'json', '--no-auto-update', ...permissions, ...args];
  const host = new HostProcess(toolPath('copilot'), flags, {
    cwd: scratch.path(cwd),
    env: { ...copilotEnv(scratch, model.url), ...options.env },
    timeoutMs: options.timeoutMs,
  });
  return resultOf(host, model);
}
