// Cursor cannot be run in a test, so the expectations here are those of its documentation.
import assert from 'node:assert/strict';
import { hosts } from '../../../hosts/hosts';
import { offeredHosts } from '../../../hosts/offered';
import { completionsAt } from '../../../src/authoring/completion';
import { hoverAt } from '../../../src/authoring/hover';
import { explain } from '../../../src/debug/explain';
import { occurrenceOf } from '../../../src/debug/occurrence';
import { samplePayload } from '../../../src/debug/samples';
import { projectRows } from '../../../src/hook-tree/project-rows';
import { loadInventory } from '../../../src/manifests/inventory';
import { parseManifest } from '../../../src/manifests/parse';
import { standardSource } from '../../../src/manifests/sources/standard';
import { compareHosts } from '../../../src/parity/compare';
import { planPort } from '../../../src/parity/port';
import { suppliedBy } from '../../../src/review/subjects';
import { checkInventory } from '../../../src/rules/check';
import { runCli } from '../../support/run';
import { Scratch, type Files } from '../../support/scratch';
import { group } from '../debug/project';
import { checkMarked } from '../rules/marked';
import { hooksToTry } from '../../../src/debug/try-all';

const FILE = '.cursor/hooks.json';
const SETTINGS = '.claude/settings.json';
const GUARD = `#!/bin/sh\ngrep -q 'rm -rf' && echo '{"permission":"deny"}' && exit 0\necho '{"permission":"allow"}'\n`;

const fileOf = (hooks: object) => ({ version: 1, hooks });
const one = (event: string, handler: object) => fileOf({ [event]: [{ command: 'true', ...handler }] });

function project(files: Files) {
  const scratch = new Scratch({ git: true, files });
  const inventory = loadInventory(scratch.places);
  return { scratch, inventory, findings: checkInventory(inventory, scratch.env) };
}

describe("Cursor's files", () => {
  it('are found in each scope, with the scripts that they name, and a sound one draws no finding', () => {
    const { scratch, inventory, findings } = project({
      [FILE]: fileOf({
        beforeShellExecution: [{ command: '.cursor/hooks/guard.sh', matcher: 'curl|wget|nc ', failClosed: true }],
        preToolUse: [
          { command: 'sh "$CURSOR_PROJECT_DIR/.cursor/hooks/guard.sh"', matcher: 'Shell|MCP:.*' },
          { type: 'prompt', prompt: 'Is this safe?', matcher: '^MCP:create_issue$', timeout: 10 },
        ],
        afterFileEdit: [{ command: 'true', matcher: 'Write' }],
        stop: [{ command: 'true', loop_limit: null, matcher: '' }],
      }),
      '.cursor/hooks/guard.sh': GUARD,
      '~/.cursor/hooks.json': one('beforeReadFile', { command: './hooks/mine.sh' }),
      '~/.cursor/hooks/mine.sh': GUARD,
      '../managed/cursor/hooks.json': one('workspaceOpen', {}),
    });
    assert.deepEqual(findings, []);
    assert.deepEqual(
      inventory.hooks.map(({ source, active }) => active && source.scope),
      ['managed', ...Array(5).fill('project'), 'user'],
    );
    assert.deepEqual(suppliedBy(inventory, '').hooks[0]!.scripts, [scratch.path('.cursor/hooks/guard.sh')]);
    const [row] = projectRows(inventory, () => ({ findings: [] }), { groupBy: 'event', filter: '' });
    assert.equal(row!.label, 'Cursor (from its docs)');
  });

  const faults: [rule: string, marked: string | object, expected: Parameters<typeof checkMarked>[2]][] = [
    [
      'invalid-setting',
      '{\r\n\t«"hooks"»: {}\r\n}',
      { severity: 'warning', fixed: '{\r\n\t"version": 1,\r\n\t"hooks": {}\r\n}' },
    ],
    ['invalid-setting', '{"version": «"1"», "hooks": {}}', { fixed: '{"version": 1, "hooks": {}}' }],
    [
      'misspelled-event',
      '{"version": 1, "hooks": {«"PreToolUse"»: []}}',
      { fixed: '{"version": 1, "hooks": {"preToolUse": []}}', message: /other hooks too/ },
    ],
    [
      'invalid-structure',
      '{"version":1,"hooks":{"preToolUse":[{«"matcher"»:"Shell","hooks":[{"command":"true"},{"command":"date"}]}]}}',
      { message: /no matcher groups/ },
    ],
    ['invalid-handler', '{"version": 1, "hooks": {"stop": [{"command": "true", "failClosed": «"true"»}]}}', {}],
    ['ignored-field', '{"version": 1, "hooks": {"stop": [{"command": "true", «"async"»: true}]}}', {}],
    ['dead-matcher', one('preToolUse', { matcher: '«Bash»' }), { fixed: one('preToolUse', { matcher: 'Shell' }) }],
    ['dead-matcher', one('preToolUse', { matcher: '«mcp__git__log»' }), { message: /Write "MCP:log"/ }],
    ['dead-matcher', one('afterFileEdit', { matcher: '«\\.ts$»' }), { severity: 'error', message: /"Write"/ }],
    ['invalid-regex', one('beforeShellExecution', { matcher: '«rm (»' }), {}],
    [
      'relative-path',
      one('stop', { command: '«./hooks/a.sh»' }),
      { files: { '.cursor/hooks/a.sh': '#!/bin/sh\n' }, severity: 'error' },
    ],
    ['missing-script', one('stop', { command: '«.cursor/hooks/a.sh»' }), { file: '~/.cursor/hooks.json' }],
  ];
  for (const [rule, marked, expected] of faults) {
    it(`draw ${rule} for ${/«(.*)»/.exec(JSON.stringify(marked))![1]}, marked as from the docs`, () => {
      const [finding] = checkMarked(rule, marked, { file: FILE, ...expected });
      assert.match(finding!.message, /\(Going by Cursor's docs\.\)$/);
    });
  }

  it("are repaired by --fix when they are written in Claude Code's form", async () => {
    const hooks = { PreToolUse: [{ matcher: 'Shell', hooks: [{ command: 'true' }, { command: 'date' }] }] };
    const scratch = new Scratch({ files: { [FILE]: { hooks } } });
    assert.equal((await runCli(scratch, ['check', '--fix', '--strict'])).code, 0);
    const handlers = ['true', 'date'].map((command) => ({ command, matcher: 'Shell' }));
    assert.deepEqual(scratch.readJson(FILE), fileOf({ preToolUse: handlers }));
  });

  it('have completion and hovers', () => {
    const source = standardSource(new Scratch().places, 'cursor', 'project');
    const at = (marked: string) => [parseManifest(source, marked.replace('‸', '')), marked.indexOf('‸')] as const;
    const offered = (marked: string) => completionsAt(...at(marked)).map(({ label }) => label);
    assert.equal(offered('{"hooks": {"‸"}}').filter((name) => /^\w+$/.test(name)).length, 21);
    assert.ok(offered('{"hooks": {"stop": [{"command": "a", "‸"}]}}').includes('loop_limit'));
    assert.deepEqual(offered('{"hooks": {"preToolUse": [{"matcher": "‸"}]}}'), hosts.cursor.tools);
    for (const marked of ['{"hooks": {"st‸op": []}}', '{"hooks": {"stop": [{"command": "a", "time‸out": 1}]}}']) {
      const hover = JSON.stringify(hoverAt(...at(marked)));
      assert.match(hover, /from its docs/);
      assert.doesNotMatch(hover, /hookSpecificOutput|Infinity/);
    }
  });
});

describe("Claude Code's settings in Cursor", () => {
  const hooks = {
    PreToolUse: [group('Bash|Edit|Write', { command: 'date', args: ['-u'] }), group('WebFetch', 'true')],
    Notification: [group('', 'true')],
    Stop: [group('', { command: 'true', statusMessage: 'Checking' })],
  };

  it('show nothing new to someone without Cursor', () => {
    const { scratch, inventory, findings } = project({ [SETTINGS]: { hooks } });
    assert.deepEqual([...new Set(inventory.manifests.map(({ source }) => source.host))], ['claude']);
    assert.deepEqual(findings, []);
    assert.deepEqual(offeredHosts(scratch.places), ['claude', 'codex']);
  });

  for (const sign of ['.cursor/rules/a.mdc', '~/.cursor/argv.json', '../bin/cursor-agent']) {
    it(`show what Cursor makes of them, given ${sign}`, () => {
      const { inventory, findings } = project({ [SETTINGS]: { hooks }, [sign]: '#!/bin/sh\n' });
      assert.deepEqual(
        inventory.hooks
          .filter(({ source }) => source.host === 'cursor')
          .map(({ event, matcher, inactivity }) => [event, matcher, inactivity ?? 'runs'].join(' ')),
        [
          'preToolUse Shell|Write runs',
          'preToolUse WebFetch never-matches',
          'Notification  entry-dropped',
          'stop  runs',
        ],
      );
      assert.deepEqual(
        findings.map(({ severity, rule, fixes }) => [severity, rule, fixes.length]),
        [
          ['warning', 'ignored-field', 0],
          ['hint', 'unsupported-event', 0],
        ],
      );
    });
  }

  it("say that Hookwright's own hooks do nothing there, without a warning", async () => {
    const scratch = new Scratch({ git: true, files: { [FILE]: fileOf({}) } });
    assert.equal((await runCli(scratch, ['install', '--host', 'all'])).code, 0);
    assert.deepEqual(scratch.readJson(FILE), fileOf({}));
    const inventory = loadInventory(scratch.places);
    const ours = inventory.hooks.filter(({ source }) => source.host === 'cursor');
    assert.ok(ours.length > 0 && ours.every(({ active }) => !active));
    assert.deepEqual(
      checkInventory(inventory, scratch.env).filter(({ message }) => message.includes('Cursor')),
      [],
    );
  });

  it('are listed and checked for a host that is named, in use or not', async () => {
    const scratch = new Scratch({ files: { [SETTINGS]: { hooks }, 'template.json': { hooks: { stop: [] } } } });
    const json = async (...args: string[]) => (await runCli(scratch, [...args, '--format', 'json'])).json;
    const listed = (await json('list', '--host', 'cursor')).hooks;
    assert.deepEqual(
      listed.map(({ host, fromDocs }) => `${host} ${fromDocs}`),
      Array(4).fill('cursor true'),
    );
    assert.equal((await json('check', '--host', 'cursor')).findings.length, 2);
    assert.deepEqual((await json('check', '--host', 'all')).findings, []);
    assert.match((await json('check', '--host', 'cursor', 'template.json')).findings[0].message, /no "version"/);
  });
});

describe('Cursor on the command line', () => {
  const files = {
    [FILE]: fileOf({
      beforeShellExecution: [{ command: 'touch ran', matcher: '^git push' }],
      afterFileEdit: [{ command: 'true', matcher: 'Write' }],
    }),
  };

  it('explains by the command line, and by a fixed name', async () => {
    const { scratch, inventory } = project(files);
    const fires = (event: string, fields: object) => {
      const payload = { ...samplePayload('cursor', event, scratch.project), ...fields };
      return explain(occurrenceOf(payload, 'payload', inventory), inventory).hooks.map((hook) => hook.fires);
    };
    assert.deepEqual(fires('beforeShellExecution', { command: 'git status' }), [false, false]);
    assert.deepEqual(fires('afterFileEdit', {}), [false, true]);
    const push = ['--event', 'beforeShellExecution', '--input', '{"command": "git push"}'];
    assert.match((await runCli(scratch, ['explain', ...push])).stdout, /from its docs[^]*1 hook fires/);
  });

  it('refuses to install, run and test, says why, and changes nothing', async () => {
    const payload = { hook_event_name: 'beforeShellExecution', cursor_version: '3.0.0', command: 'git push' };
    const scratch = new Scratch({
      git: true,
      files: { ...files, '.claude/hook-tests/a.json': { payload, expect: { outcome: 'proceed' } } },
    });
    for (const args of [['install', '--host', 'cursor'], ['run', '--event', 'beforeShellExecution'], ['test']]) {
      const { code, stdout, stderr } = await runCli(scratch, args);
      assert.equal(code, args[0] === 'install' ? 2 : 1);
      assert.match(stdout + stderr, /knows Cursor only from its docs/);
    }
    assert.deepEqual(hooksToTry(loadInventory(scratch.places)), []);
    assert.equal(scratch.git('status', '--porcelain'), '');
  });
});

describe('porting with Cursor', () => {
  const port = (
    files: Files,
    from: 'claude' | 'cursor',
    to: 'claude' | 'cursor',
    scope: 'project' | 'user' = 'project',
  ) => {
    const { scratch, inventory } = project(files);
    const plan = planPort(inventory.manifests, from, standardSource(scratch.places, to, scope), scratch.places);
    return {
      ...plan,
      written: JSON.parse(plan.changes[0]!.after!),
      losses: plan.ported.map(({ losses }) => losses.join(' ')),
    };
  };

  it('writes flat handlers with its names, and says what changes', () => {
    const command = 'sh "$CLAUDE_PROJECT_DIR/a.sh"';
    const hooks = {
      PostToolUse: [group('Edit|Write', { command, timeout: 5 }), group('mcp__git__log', 'true')],
      Notification: [group('', 'true')],
    };
    const { written, losses, skipped, notes } = port(
      { [SETTINGS]: { hooks }, 'a.sh': 'jq .session_id' },
      'claude',
      'cursor',
    );
    const postToolUse = [
      { matcher: '^(Write)$', type: 'command', command, timeout: 5 },
      { matcher: '^(MCP:log)$', type: 'command', command: 'true' },
    ];
    assert.deepEqual(written, fileOf({ postToolUse }));
    assert.match(losses[0]!, /a\.sh uses session_id/);
    assert.match(losses[1]!, /without its server/);
    assert.deepEqual(
      skipped.map(({ reason }) => reason),
      ['Cursor has no Notification event.'],
    );
    assert.match(notes.join(' '), /from its docs.*may run twice/);
  });

  it('turns its events for one kind of tool into matchers', () => {
    const hooks = {
      beforeShellExecution: [{ command: '.cursor/guard.sh', matcher: 'rm ', failClosed: true }],
      beforeMCPExecution: [{ command: 'date' }],
      afterFileEdit: [{ command: 'true', matcher: 'Write' }],
      postToolUse: [{ command: 'date', matcher: 'MCP:log' }],
    };
    const { ported, losses } = port({ [FILE]: fileOf(hooks), '.cursor/guard.sh': GUARD }, 'cursor', 'claude');
    assert.deepEqual(
      ported.map(({ event, matchers }) => `${event} ${matchers.join()}`),
      ['PreToolUse Bash', 'PreToolUse ^(mcp__.*)$', 'PostToolUse Edit|Write', 'PostToolUse ^(mcp__.*__log)$'],
    );
    assert.equal(ported[0]!.handler.onFailure, 'block');
    assert.match(losses[0]!, /matcher is dropped.*guard\.sh: .*"permission"/);
    assert.equal(losses[2], '');
  });

  it("says that a user's relative path starts elsewhere", () => {
    const files = {
      '~/.cursor/hooks.json': one('sessionStart', { command: './a.sh' }),
      '~/.cursor/a.sh': '#!/bin/sh\n',
    };
    assert.match(port(files, 'cursor', 'claude', 'user').losses[0]!, /relative path.*no longer in .*\.cursor/);
  });

  it('is no matter of parity', () => {
    const { scratch, inventory } = project({
      [FILE]: one('stop', {}),
      [SETTINGS]: { hooks: { Stop: [group('', 'date')] } },
    });
    assert.deepEqual(compareHosts(inventory.manifests, scratch.places), []);
  });
});
