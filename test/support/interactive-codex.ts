// The real Codex in a terminal, the only place where a user can review hooks.
import { prepareCodex } from './codex';
import { startCodexModel } from './codex-model';
import { eventually } from './eventually';
import { answerIsolated, runIsolated } from './isolated';
import type { Scratch } from './scratch';
import { Terminal } from './terminal';
import { toolPath } from './tools';

/** Each text is waited for, and then its keys are pressed. */
const STEPS = [
  // The review that Codex offers by itself is skipped, and so is its offer of a newer model.
  [/esc skip/, '\x1b'],
  [/existing model/, '2'],
  [/GPT-5\.5 default/, '/hooks'],
  [/\/hooks +.*lifecycle/, '\r'],
  [/t trust all/, 't'],
] as const;

/** Trusts every hook in `/hooks`, and gives the tables that Codex stored for it. */
export async function trustInCodex(scratch: Scratch): Promise<string> {
  await runIsolated(__filename, scratch, {});
  return (scratch.read('~/.codex/config.toml').match(/^\[hooks\.state\..*(?:\n[^[\n].*)+/gm) ?? []).join('\n');
}

async function play(scratch: Scratch): Promise<object> {
  const model = await startCodexModel([]);
  const terminal = new Terminal(
    [process.execPath, toolPath('codex')],
    scratch.project,
    prepareCodex(scratch, model.url),
  );
  try {
    for (const [shown, keys] of STEPS) {
      await terminal.shows(shown);
      terminal.type(keys);
    }
    await eventually(() => scratch.read('~/.codex/config.toml').includes('trusted_hash'));
  } finally {
    terminal.close();
    model.close();
  }
  return {};
}

if (require.main === module) answerIsolated(play);
