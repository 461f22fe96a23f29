// Small projects rebuilt from public bug reports, checked as `hookwright check` does.
import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { checkPaths } from '../../../src/rules/check-paths';
import { jsonFixture } from '../../support/fixtures';
import { Scratch } from '../../support/scratch';

const RIGHT: Record<string, [rule: string, says: RegExp]> = {
  'handler-without-group': ['invalid-structure', /handler where a matcher group belongs.*Wrap it/],
  'permission-rule-as-matcher': ['rule-as-matcher', /Match "Bash".*"if"/],
  'exit-1-does-not-block': ['exit-1-does-not-block', /goes ahead\. Exit 2/],
  'unquoted-plugin-root': ['unquoted-path', /space.*double quotes/],
  'relative-path-after-cd': ['relative-path', /python3 exits 2, which blocks.*CLAUDE_PROJECT_DIR/],
  'timeout-in-milliseconds': ['timeout-in-milliseconds', /50 minutes.*write 3\./],
  'crlf-shebang': ['crlf-script', /CRLF.*#! line.*LF/],
  'script-not-executable': ['not-executable', /not executable.*interpreter/],
  'input-read-from-environment': ['payload-variable', /standard input.*tool_input\.file_path/],
  'windows-backslashes': ['windows-backslashes', /C:Toolsnotesnotes-hook\.exe.*forward slashes/],
  'stop-hook-loop': ['stop-loop', /stop_hook_active/],
  'stale-versioned-path': ['missing-script', /version number.*Reinstall/],
  'duplicate-after-reinstall': ['duplicate-hook', /once, so it can be removed/],
  'skill-dir-in-frontmatter-hook': ['unset-variable', /\$\{CLAUDE_PROJECT_DIR\}\/\.claude\/skills\/migrate/],
};

describe('reported faults', () => {
  for (const { id, files, executable = [], expect } of jsonFixture('reports.json')) {
    if (expect.kind === 'behaviour') continue;
    it(id, () => {
      const scratch = new Scratch({ files });
      for (const file of Object.keys(files)) chmodSync(scratch.path(file), executable.includes(file) ? 0o755 : 0o644);
      const { findings, texts } = checkPaths([scratch.project], scratch.project, scratch.env);
      assert.ok(texts.size > 0);
      if (expect.kind === 'clean') return assert.deepEqual(findings, []);
      const [rule, says] = RIGHT[id]!;
      assert.deepEqual(
        findings.map((finding) => [finding.rule, finding.file]),
        [[rule, scratch.path(expect.file)]],
      );
      const { message, range } = findings[0]!;
      assert.match(message, says);
      const near = files[expect.file].lastIndexOf(expect.near);
      assert.ok(range.start < near + expect.near.length && near < range.end);
    });
  }
});
