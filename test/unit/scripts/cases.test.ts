// Small projects rebuilt from public bug reports and repositories, each with a repaired twin.
import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { checkPaths } from '../../../src/rules/check-paths';
import { jsonFixture } from '../../support/fixtures';
import { Scratch } from '../../support/scratch';

const RIGHT: Record<string, [rule: string, says: RegExp]> = {
  'commonjs-hook-in-esm-project': ['module-mismatch', /ES module.*\.cjs/],
  'pipefail-ends-hook-on-no-match': ['fatal-no-match', /set -e.*\|\| true/],
  'precompact-specific-output': ['invalid-answer', /PreCompact takes no hookSpecificOutput/],
  'codex-suppress-output': ['invalid-answer', /Codex.*failed.*suppressOutput/],
  'python-reads-absent-field': ['absent-payload-field', /user_prompt.*Use prompt/],
  'failure-watch-on-post-tool-use': ['absent-payload-field', /exit_code.*PostToolUseFailure/],
  'plugin-imports-itself-by-folder-name': ['unavailable-import', /named after its version/],
  'session-end-outlasts-budget': ['outlasts-timeout', /1\.5 s.*"timeout"/],
  'observer-on-worktree-create': ['missing-result', /print its path/],
  'plain-text-on-post-tool-use': ['unseen-message', /Plain output.*additionalContext/],
  'guard-allows-everything-else': ['blanket-approval', /skips the permission prompt.*Print nothing/],
  'json-built-from-raw-file': ['unescaped-json', /not escaped.*jq/],
  'context-over-ten-thousand-chars': ['context-too-long', /10,000/],
  'powershell-command-loses-exit-2': ['powershell-command', /2 into 1.*-File/],
  'shell-eats-powershell-variables': ['powershell-command', /\$call.*single quotes/],
  'hook-starts-claude-again': ['starts-agent-again', /same Stop hook/],
  'reads-dev-stdin-by-path': ['stdin-by-name', /socket.*descriptor 0/],
  'two-hooks-rewrite-one-call': ['competing-rewrites', /last to finish/],
  'partial-updated-input': ['invalid-answer', /whole input.*"command"/],
  'ignored-script-missing-in-worktree': ['ignored-script', /Git ignores.*worktree/],
  'invented-approve-false': ['invalid-answer', /"approve".*exit 2/],
  'shell-reminder-only-on-stderr': ['unseen-message', /standard error.*additionalContext/],
  'absent-field-behind-dispatcher': ['absent-payload-field', /Stop payload.*last_assistant_message/],
  'session-id-from-environment': ['payload-variable', /CLAUDE_SESSION_ID.*session_id/],
  'python-syntax-error': ['script-syntax', /colon is missing/],
  'codex-plugin-in-subfolder': ['missing-script', /guard\.sh does not exist/],
  'stop-block-voided-by-no-such-file': ['event-cannot-block', /does not block.*No such file/],
};

describe('reported faults in scripts', () => {
  for (const { id, files, executable, expect } of jsonFixture('scripts.json')) {
    it(id, () => {
      const scratch = new Scratch({ files });
      for (const file of Object.keys(files)) chmodSync(scratch.path(file), executable.includes(file) ? 0o755 : 0o644);
      const checked = checkPaths([scratch.project], scratch.project, scratch.env);
      // PowerShell need not be installed here.
      const findings = checked.findings.filter(
        ({ rule, severity }) => severity !== 'hint' && rule !== 'missing-program',
      );
      assert.ok(checked.texts.size > 0);
      if (expect.kind === 'clean') return assert.deepEqual(findings, []);
      const [rule, says] = RIGHT[id]!;
      assert.deepEqual(
        findings.map((finding) => finding.rule),
        [rule],
      );
      const { message, file, start } = findings[0]!;
      assert.match(message, says);
      if (expect.kind === 'behaviour') return;
      assert.equal(file, scratch.path(expect.file));
      assert.ok(files[expect.file].split('\n')[start.line - 1].includes(expect.near), `line ${start.line}`);
    });
  }
});
