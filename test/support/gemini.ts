// Runs the real Gemini CLI, headless and offline, against a scripted model.
import { join } from 'node:path';
import { setValue } from '../../src/manifests/edit/json-edit';
import { startGeminiModel, type GeminiTurn } from './gemini-model';
import { HostProcess, type HostOptions, type HostResult } from './host-process';
import { CACHE } from './paths';
import type { Env, Scratch } from './scratch';
import { toolPath } from './tools';

interface GeminiOptions extends HostOptions {
  turns?: GeminiTurn[];
  prompt?: string;
}

interface GeminiResult extends HostResult {
  /** What each request of the conversation added. `told[1]` follows `turns[0]`. */
  told: string[];
}

const USER_SETTINGS = '~/.gemini/settings.json';

const OFFLINE = {
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  security: { auth: { selectedType: 'gemini-api-key' } },
  // Scripts repeat their calls.
  model: { disableLoopDetection: true },
};

/** Prepares the scratch home, and gives the whole environment of a Gemini that talks only to the model at `modelUrl`. */
export function geminiEnv(scratch: Scratch, modelUrl: string): Env {
  const before = scratch.exists(USER_SETTINGS) ? scratch.read(USER_SETTINGS) : '{}';
  const settings = Object.entries(OFFLINE).reduce((text, [key, value]) => setValue(text, [key], value), before);
  scratch.write({ [USER_SETTINGS]: settings });
  return {
    ...scratch.env,
    GEMINI_API_KEY: 'dummy-key',
    GOOGLE_GEMINI_BASE_URL: modelUrl,
    GEMINI_CLI_SYSTEM_SETTINGS_PATH: join(scratch.managed, 'gemini', 'settings.json'),
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    GEMINI_CLI_NO_RELAUNCH: 'true',
    // Most of a start goes into compiling 20 MB of JavaScript.
    NODE_COMPILE_CACHE: join(CACHE, 'gemini'),
  };
}

/** With a model named, the host asks no other model which to use. */
export const GEMINI_FLAGS = ['--model', 'gemini-2.5-pro', '--approval-mode', 'yolo'];

export async function runGemini(scratch: Scratch, options: GeminiOptions = {}): Promise<GeminiResult> {
  const { turns = [], prompt = 'go', cwd = '.', env, timeoutMs } = options;
  const model = await startGeminiModel(turns);
  const args = [toolPath('gemini'), '-p', prompt, '--output-format', 'stream-json', ...GEMINI_FLAGS];
  const host = new HostProcess(process.execPath, args, {
    cwd: scratch.path(cwd),
    env: { ...geminiEnv(scratch, model.url), ...env },
    timeoutMs,
  });
  const result = await host.finish().finally(model.close);
  if (model.failures.length > 0) throw model.failures[0];
  return { ...result, told: model.told };
}
