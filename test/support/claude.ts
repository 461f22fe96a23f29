// Runs the real Claude Code, headless, against a scripted model.
import { mkdirSync } from 'node:fs';
import { startClaudeModel, type ClaudeRequest, type ClaudeTurn } from './claude-model';
import { HostProcess, type HostOptions, type HostResult } from './host-process';
import type { Env, Scratch } from './scratch';
import { toolPath } from './tools';

const HEADLESS = '-p --verbose --input-format stream-json --output-format stream-json'.split(' ');

/** Lets the usual tools run unasked, also as root, where bypassPermissions is refused. */
const ALLOW_COMMON_TOOLS = ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash,Read,Edit,Write,Agent'];

/** A prompt, a control request such as `{ subtype: 'get_hooks_listing' }`, or a function. Each is awaited. */
type ClaudeStep = string | { subtype: string; [field: string]: unknown } | ((host: HostProcess) => unknown);

export interface ClaudeOptions extends HostOptions {
  turns?: ClaudeTurn[];
  threads?: Record<string, ClaudeTurn[]>;
  steps?: ClaudeStep[];
  /** Replaces the flags that allow the usual tools. */
  permissions?: string[];
  args?: string[];
  /** Set only by `oldest-claude.ts`: that release must not have a network. */
  oldest?: boolean;
}

export interface ClaudeResult extends HostResult {
  requests: ClaudeRequest[];
  /** What each request of the main conversation added. `told[1]` follows `turns[0]`. */
  told: string[];
}

/** The whole environment of a Claude Code that talks only to the model at `modelUrl`. */
export function claudeEnv(scratch: Scratch, modelUrl: string): Env {
  mkdirSync(scratch.places.claudeHome, { recursive: true });
  return {
    ...scratch.env,
    CLAUDE_CONFIG_DIR: scratch.places.claudeHome,
    ANTHROPIC_API_KEY: 'dummy-key',
    ANTHROPIC_BASE_URL: modelUrl,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_MAX_RETRIES: '0',
    DISABLE_AUTOUPDATER: '1',
  };
}

export async function runClaude(scratch: Scratch, options: ClaudeOptions = {}): Promise<ClaudeResult> {
  const { turns = [], threads, steps = ['go'], permissions = ALLOW_COMMON_TOOLS, args = [], cwd = '.' } = options;
  const claude = toolPath(options.oldest ? 'claude-oldest' : 'claude');
  const hookEvents = options.oldest ? [] : ['--include-hook-events'];
  const model = await startClaudeModel(turns, threads);
  const host = new HostProcess(claude, [...HEADLESS, ...hookEvents, ...permissions, ...args], {
    cwd: scratch.path(cwd),
    env: { ...claudeEnv(scratch, model.url), ...options.env },
    timeoutMs: options.timeoutMs,
  });
  try {
    for (const [index, step] of steps.entries()) await play(host, step, `step-${index}`);
  } catch (error) {
    model.failures.push(error);
  }
  return resultOf(host, model);
}

/** Waits for a host that talks to a Claude model, and throws what the script threw. */
export async function resultOf(
  host: HostProcess,
  model: Awaited<ReturnType<typeof startClaudeModel>>,
): Promise<ClaudeResult> {
  const result = await host.finish().finally(model.close);
  if (model.failures.length > 0) throw model.failures[0];
  const told = model.requests.filter(({ thread }) => thread === 'main').map((request) => request.told);
  return { ...result, requests: model.requests, told };
}

function play(host: HostProcess, step: ClaudeStep, id: string): unknown {
  if (typeof step === 'function') return step(host);
  if (typeof step === 'string') {
    host.send({ type: 'user', message: { role: 'user', content: step } });
    return host.next((event) => event.type === 'result');
  }
  host.send({ type: 'control_request', request_id: id, request: step });
  return host.next((event) => event.response?.request_id === id);
}
