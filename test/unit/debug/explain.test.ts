import assert from 'node:assert/strict';
import { HOST_IDS } from '../../../contract/places';
import { explain } from '../../../src/debug/explain';
import { sampleFor } from '../../../src/debug/fitting-sample';
import { occurrenceOf } from '../../../src/debug/occurrence';
import { samplePayload } from '../../../src/debug/samples';
import { hosts } from '../../../hosts/hosts';
import { loadInventory } from '../../../src/manifests/inventory';
import { LOAD_CASES, loadCaseDisagreements } from '../../support/answers/load-cases';
import { jsonFixture, payload, payloadNames } from '../../support/fixtures';
import { runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';
import { explained, group } from './project';

const withHooks = (hooks: object, files = {}) =>
  new Scratch({ git: true, files: { '.claude/settings.json': { hooks }, ...files } });

describe('explain', () => {
  it('agrees with Claude Code on every captured settings file', () => {
    assert.ok(LOAD_CASES.length > 90);
    assert.deepEqual(loadCaseDisagreements(), []);
  });

  it('gives each hook its own reason, and runs none', async () => {
    const scratch = withHooks(
      {
        PreToolUse: [
          group('Bash', 'touch a', { command: 'touch b', if: 'Bash(git *)' }, 'touch twin'),
          group('Edit', 'touch c'),
        ],
        Stop: [group(undefined, 'touch d')],
      },
      {
        '.claude/settings.local.json': { hooks: { PreToolUse: [group('*', { command: 'touch twin', async: true })] } },
      },
    );
    scratch.write({
      'event.json': `\uFEFF${JSON.stringify(payload(scratch, 'claude/PreToolUse.Bash'), null, '\t').replaceAll('\n', '\r\n')}`,
    });
    const { code, json } = await runCli(scratch, ['explain', '--payload', 'event.json', '--format', 'json']);
    assert.equal(code, 0);
    const expected = [
      [true, /matches "Bash"/],
      [false, /condition "Bash\(git \*\)" does not match/],
      [false, /De-duplicated: .*settings\.local\.json:\d+.*cannot block/],
      [false, /"Edit" does not match/],
      [false, /registered for Stop/],
      [true, /every PreToolUse/],
    ] as const;
    assert.deepEqual(
      json.hooks.map(({ fires }) => fires),
      expected.map(([fires]) => fires),
    );
    expected.forEach(([, reason], index) => assert.match(json.hooks[index].reason, reason));
    assert.equal(json.hooks[0].file, '.claude/settings.json');
    assert.equal(scratch.git('status', '--porcelain'), '?? event.json');
  });

  it('tells a session started in a subfolder from one that moved there', async () => {
    const scratch = withHooks({ PreToolUse: [group('Bash', 'true')] }, { 'sub/keep': '' });
    const cwd = scratch.path('sub');
    const moved = explained(scratch, undefined, { cwd });
    assert.equal(moved.hooks[0]!.fires, true);
    assert.match(moved.notes[0]!, /started in that subfolder/);

    const started = explained(scratch, undefined, {
      cwd,
      transcript_path: `/x/projects/${cwd.replace(/[^a-z0-9]/gi, '-')}/s.jsonl`,
    });
    const fromThere = await runCli(scratch, ['explain', '--event', 'PreToolUse', '--format', 'json'], { cwd: 'sub' });
    for (const { hooks } of [started, fromThere.json]) {
      assert.deepEqual(
        hooks.map(({ fires }) => fires),
        [false],
      );
      assert.match(hooks[0].reason, /subfolder|start/);
    }
  });

  it('names a file whose hooks cannot even be read', () => {
    const scratch = new Scratch({ files: { '.claude/settings.json': Buffer.from('\uFEFF{"hooks":{}}', 'utf16le') } });
    assert.match(explained(scratch).notes.join(), /settings\.json.*UTF-16/);
  });

  it("fires an agent's hooks only inside that agent, and its Stop as SubagentStop", () => {
    const agent =
      '---\nname: general-purpose\ndescription: x\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: "true"\n---\n';
    const scratch = new Scratch({ files: { '.claude/agents/a.md': agent } });
    assert.equal(explained(scratch, 'claude/SubagentStop').hooks[0]!.fires, true);
    assert.equal(explained(scratch, 'claude/SubagentStop', { agent_type: 'Plan' }).hooks[0]!.fires, false);
    assert.equal(explained(scratch, 'claude/Stop').hooks[0]!.fires, false);
  });

  it('says that Codex skips hooks until they are trusted', () => {
    const { files } = jsonFixture('reports.json').find(({ id }) => id === 'codex-hook-needs-trust');
    const scratch = new Scratch({ files });
    assert.match(
      explained(scratch, 'codex/SessionStart').hooks[0]!.reason,
      /^[^/]*skips new or changed hooks until they are trusted in \/hooks\.$/,
    );
    assert.equal(scratch.exists('~/.codex'), false);
  });

  it('refuses a bad payload with its cause', async () => {
    const scratch = new Scratch();
    const bad = {
      '{\n\n"a" 1}': /:3 is not valid JSON/,
      '{"hook_event_name":"PreTooluse"}': /no event "PreTooluse".*PreToolUse/,
      [`{"a":${'['.repeat(5000)}${']'.repeat(5000)}}`]: /nests deeper/,
    };
    for (const [input, message] of Object.entries(bad)) {
      const { code, stderr } = await runCli(scratch, ['explain', '--payload', '-'], { input });
      assert.equal(code, 1);
      assert.match(stderr, message);
    }
    const input = Buffer.from('\uFEFF{}', 'utf16le');
    assert.match((await runCli(scratch, ['explain', '--payload', '-'], { input })).stderr, /UTF-16/);
    assert.match(
      (await runCli(scratch, ['explain', '--event', 'Stop', '--started-in', 'gone'])).stderr,
      /not a folder/,
    );
    assert.equal((await runCli(scratch, ['explain'])).code, 2);
  });
});

describe('sample payloads', () => {
  const scratch = new Scratch();

  // No payload could be captured from a host that is known from its docs.
  for (const host of HOST_IDS.filter((id) => !hosts[id].fromDocs)) {
    it(`have only fields that ${host} sends, with its types`, () => {
      for (const { name, inputFields } of hosts[host].events) {
        const sample = samplePayload(host, name, scratch.project);
        const captured = payloadNames(host)
          .filter((file) => file.split('.')[0] === name)
          .map((file) => payload(scratch, `${host}/${file}`));
        const own = Object.keys(sample).filter((key) => !hosts[host].commonInputFields.includes(key));
        assert.ok(own.length > 0 || inputFields.every((field) => field in sample), name);
        for (const key of own)
          assert.ok(
            captured.some((real) => typeof real[key] === typeof sample[key]),
            `${name}.${key}`,
          );
        for (const real of captured)
          assert.equal(occurrenceOf(real, name, loadInventory(scratch.places)).host, host, name);
      }
    });
  }

  it('fit the matcher and the condition of their hook', () => {
    const conditions = ['Bash(git push *)', 'Bash(npm test:*)', 'Edit(*.ts)', 'Write(src/**/*.py)'];
    const project = withHooks({
      PreToolUse: [
        group('Edit|Write', 'a'),
        group('mcp__notes__.*', 'b'),
        group('', ...conditions.map((rule) => ({ command: 'c', if: rule }))),
      ],
      SessionStart: [group('compact', 'd')],
      FileChanged: [group('.envrc', 'e')],
      SubagentStop: [group('reviewer', 'f')],
    });
    const inventory = loadInventory(project.places);
    assert.equal(inventory.hooks.length, 9);
    for (const hook of inventory.hooks) {
      const { hooks } = explain(occurrenceOf(sampleFor(hook, project.project), 'sample', inventory), inventory);
      const { fires, reason } = hooks.find((entry) => entry.hook === hook)!;
      assert.ok(fires, reason);
    }
  });
});
