import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import type { HostId } from '../../contract/places';
import { runClaude } from '../support/claude';
import { runCodex } from '../support/codex';
import { runCopilot } from '../support/copilot';
import { runGemini } from '../support/gemini';
import type { HostResult } from '../support/host-process';
import { install } from '../support/installer';
import { runCli } from '../support/run';
import { Scratch } from '../support/scratch';

const WRITES_SECRET = 'echo A=1 > .env';

const SESSIONS: Partial<Record<HostId, (scratch: Scratch) => Promise<HostResult>>> = {
  claude: (scratch) => runClaude(scratch, { turns: [{ tool: 'Bash', input: { command: WRITES_SECRET } }] }),
  codex: (scratch) =>
    runCodex(scratch, { json: false, sandbox: 'danger-full-access', turns: [{ shell: WRITES_SECRET }] }),
  copilot: (scratch) =>
    runCopilot(scratch, { turns: [{ tool: 'bash', input: { command: WRITES_SECRET, description: 'Write' } }] }),
  gemini: (scratch) =>
    runGemini(scratch, { turns: [{ tool: 'run_shell_command', input: { command: WRITES_SECRET } }] }),
};

/** Without a terminal, the other hosts show no hook's message. For those, `run` tells what they make of the answer. */
const SHOWN = { claude: /Hookwright is not installed/, gemini: /^Hook system message: Hookwright is not installed/ };

describe('a project that commits only the launcher', () => {
  for (const [host, play] of Object.entries(SESSIONS)) {
    it(`is guarded on ${host}, and a teammate without the runtime is told and held up by nothing`, async () => {
      const scratch = new Scratch({ git: true });
      await install(scratch, { host: host as HostId, form: 'shared', switches: { guard: true, checks: false } });
      await play(scratch);
      assert.ok(!scratch.exists('.env'));

      renameSync(scratch.path('~/.claude/hookwright'), scratch.path('~/elsewhere'));
      const { events, stderr } = await play(scratch);
      assert.ok(scratch.exists('.env'));
      const shown = SHOWN[host];
      if (shown) {
        const lines = [...events.map((event) => JSON.stringify(event)), ...stderr.split('\n')];
        assert.equal(lines.filter((line) => shown.test(line)).length, 1, stderr);
      } else {
        const { stdout } = await runCli(scratch, [
          'run',
          '--event',
          'SessionStart',
          '--host',
          host,
          '--format',
          'json',
        ]);
        assert.match(stdout, /"toUser": ?\[\s*"Hookwright is not installed/);
      }
    });
  }
});
