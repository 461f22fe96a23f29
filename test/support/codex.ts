// Runs the real Codex against a scripted model.
import { join } from 'node:path';
import { startCodexModel, type CodexRequest, type CodexTurn } from './codex-model';
import { HostProcess, type HostOptions, type HostResult } from './host-process';
import type { Env, Scratch } from './scratch';
import { toolPath } from './tools';
import { codexHome } from '../../hosts/codex/registration';

const FEATURES_THAT_CALL_OUT = `plugins remote_plugin plugin_sharing apps tool_suggest memories statsig_gates
  daemon_auto_start in_app_updates api_key_model_discovery skill_mcp_dependency_install image_generation browser_use
  computer_use system_proxy_fallback unbounded_connection_retries`.split(/\s+/);

export interface CodexConfig {
  /** The default offers apply_patch as a direct tool. */
  model?: string;
  trustProject?: boolean;
  /** More TOML for the user's config.toml, top-level keys first. */
  config?: string;
  features?: Record<string, boolean>;
}

export interface CodexOptions extends CodexConfig, HostOptions {
  turns?: CodexTurn[];
  prompt?: string;
  /** False leaves hooks unreviewed, as they are after a real install. */
  bypassHookTrust?: boolean;
  sandbox?: 'read-only' | 'workspace-write' | 'danger-full-access';
  /** False gives no events, but a status line for each hook on stderr. */
  json?: boolean;
  args?: string[];
}

export interface CodexResult extends HostResult {
  requests: CodexRequest[];
  /** What each request added. `told[1]` follows `turns[0]`. */
  told: string[];
}

/** Overwrites the scratch home's config.toml so that Codex talks only to `modelUrl`, and returns its environment. */
export function prepareCodex(scratch: Scratch, modelUrl: string, options: CodexConfig = {}): Env {
  const { model = 'gpt-5.5', trustProject = true, config = '' } = options;
  const home = codexHome(scratch.places);
  const features = { ...Object.fromEntries(FEATURES_THAT_CALL_OUT.map((name) => [name, false])), ...options.features };
  const featureLines = Object.entries(features).map(([name, enabled]) => `${name} = ${enabled}`);
  scratch.write({
    [join(home, 'config.toml')]: `model = "${model}"
model_provider = "scripted"
chatgpt_base_url = "${modelUrl}/"
check_for_update_on_startup = false
web_search = "disabled"
cli_auth_credentials_store = "file"
${config}
[analytics]
enabled = false
[feedback]
enabled = false
[otel]
exporter = "none"
trace_exporter = "none"
metrics_exporter = "none"
[features]
${featureLines.join('\n')}
[model_providers.scripted]
name = "scripted"
base_url = "${modelUrl}/v1"
env_key = "SCRIPTED_API_KEY"
request_max_retries = 0
stream_max_retries = 0
${trustProject ? `[projects.${JSON.stringify(scratch.project)}]\ntrust_level = "trusted"` : ''}
`,
  });
  return { ...scratch.env, CODEX_HOME: home, SCRIPTED_API_KEY: 'dummy-key' };
}

async function withCodex(
  scratch: Scratch,
  options: CodexOptions,
  args: string[],
  drive?: (host: HostProcess) => unknown,
) {
  const codex = toolPath('codex');
  const model = await startCodexModel(options.turns ?? []);
  try {
    const host = new HostProcess(process.execPath, [codex, ...args], {
      cwd: scratch.path(options.cwd ?? '.'),
      env: { ...prepareCodex(scratch, model.url, options), ...options.env },
      timeoutMs: options.timeoutMs,
    });
    await drive?.(host);
    const result = await host.finish();
    if (model.failures.length > 0) throw model.failures[0];
    return { ...result, requests: model.requests, told: model.requests.map((request) => request.told) };
  } finally {
    model.close();
  }
}

export function runCodex(scratch: Scratch, options: CodexOptions = {}): Promise<CodexResult> {
  const { prompt = 'go', bypassHookTrust = true, sandbox = 'workspace-write', json = true, args = [] } = options;
  const flags = ['--skip-git-repo-check', '--sandbox', sandbox];
  if (json) flags.push('--json');
  if (bypassHookTrust) flags.push('--dangerously-bypass-hook-trust');
  return withCodex(scratch, options, ['exec', ...flags, ...args, prompt]);
}

/** What Codex itself says it loads. Runs no hook. */
export async function listCodexHooks(scratch: Scratch, options: CodexOptions = {}) {
  const { events, stderr } = await withCodex(scratch, options, ['app-server'], async (host) => {
    host.send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'hookwright-tests', version: '1' } } });
    await host.next(({ id }) => id === 1);
    host.send({ method: 'initialized' });
    host.send({ id: 2, method: 'hooks/list', params: { cwds: [scratch.path(options.cwd ?? '.')] } });
    await host.next(({ id }) => id === 2);
  });
  const reply = events.find(({ id }) => id === 2);
  if (!reply?.result) throw new Error(`Codex did not list its hooks: ${reply?.error?.message ?? stderr}`);
  return reply.result.data[0] as { hooks: any[]; warnings: string[]; errors: any[] };
}
