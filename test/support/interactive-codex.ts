// The real Codex in a terminal, the only place where a user can review hooks.
import { prepareCodex } from './codex';
import { startCodexModel } from './codex-model';
import { answerIsolated, runIsolated } from './isolated';
import type { Scratch } from './scratch';
import { Terminal } from './terminal';
import { toolPath } from './tools';

/** Each text is waited for, and then its keys are pressed. */
const STEPS = [
  [/scripted default/, '/hooks'],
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
  // Codex drops keys, or exits, when they come just as a start-up dialog is drawn. The flag leaves out its
  // offer of a review, while the hooks stay unreviewed; a model that it doesn't know gets no offer of a newer one.
  const terminal = new Terminal(
    [process.execPath, toolPath('codex'), '--dangerously-bypass-hook-trust'],
    scratch.project,
    prepareCodex(scratch, model.url, { model: 'scripted' }),
  );
  try {
    for (const [shown, keys] of STEPS) {
      await terminal.shows(shown);
      terminal.type(keys);
    }
    await terminal.until(() => scratch.read('~/.codex/config.toml').includes('trusted_hash'));
  } finally {
    terminal.close();
    model.close();
  }
  return {};
}

if (require.main === module) answerIsolated(play);
