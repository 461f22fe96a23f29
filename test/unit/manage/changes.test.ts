import assert from 'node:assert/strict';
import fc from 'fast-check';
import { NeedsTextEdit } from '../../../src/editing/documents/draft';
import { planDelete, planDuplicate, planMove, planRetarget, planSetField } from '../../../src/editing/hook-changes';
import { planPause } from '../../../src/pause/pause-hooks';
import { planResume } from '../../../src/pause/pauses';
import { applyChanges } from '../../../src/manifests/edit/file-change';
import type { Source } from '../../../src/manifests/manifest';
import { readManifest } from '../../../src/manifests/parse';
import { standardSource } from '../../../src/manifests/sources/standard';
import { laidOut } from '../../support/json-layouts';
import { Scratch } from '../../support/scratch';

const SKILL = `---\nname: s # mine\nhooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - if: Bash(git *) # why\n          type: command\n          command: |\n            one\n        - { type: command, command: two }\n  Stop:\n  - hooks:\n    - type: command\n      command: 'three'\ndescription: d\n---\nBody\n`;
const TOML = `model = "m" # mine\n\n[[hooks.PreToolUse]]\nmatcher = "Bash"\n\n[[hooks.PreToolUse.hooks]]\ntype = "command"\ncommand = 'one' # why\n\n[[hooks.PreToolUse]]\nhooks = [{ type = "command", command = "two" }, { type = "command", command = "three" }]\n\n[tui]\nx = 1\n`;

describe('changing hooks', () => {
  const scratch = new Scratch();
  const settings = standardSource(scratch.places, 'claude', 'project');
  const skill: Source = { host: 'claude', scope: 'skill', kind: 'frontmatter', file: scratch.path('SKILL.md') };
  const toml: Source = { host: 'codex', scope: 'user', kind: 'codex-config', file: scratch.path('config.toml') };
  const hooksOf = (source): any[] => readManifest(source)?.hooks ?? [];
  const put = (source, text) => scratch.write({ [source.file]: text });
  const run = (source, { changes }) => put(source, changes[0].after);
  const summary = (source) =>
    hooksOf(source)
      .map((hook) => JSON.stringify([hook.event, hook.matcher, hook.fields]))
      .sort();

  const handler = fc.record(
    { type: fc.constant('command'), command: fc.constantFrom('a', 'b "é"'), if: fc.constant('Bash(x)') },
    { requiredKeys: ['type', 'command'] },
  );
  const groups = fc.array(
    fc.record({ matcher: fc.constant('Bash'), hooks: fc.array(handler, { minLength: 1, maxLength: 2 }) }),
    { minLength: 1, maxLength: 2 },
  );
  const files = fc.oneof(
    laidOut(groups.map((PreToolUse) => ({ model: 'm', hooks: { PreToolUse }, env: { A: '1' } }))).map(
      (text) => [settings, text] as const,
    ),
    fc.constantFrom<readonly [Source, string]>([skill, SKILL], [skill, SKILL.replaceAll('\n', '\r\n')], [toml, TOML]),
  );

  it('warns when a change leaves a condition with no call to meet, and only then', () => {
    const guard = { type: 'command', command: 'guard', if: 'Bash(git *)' };
    put(settings, { hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [guard] }] } });
    const warningsOf = (event, matcher?) => planRetarget(hooksOf(settings)[0], event, matcher).warnings.join();
    assert.equal(warningsOf('PostToolUse', 'Bash'), '');
    assert.match(warningsOf('PreToolUse', 'Edit'), /^guard will never run.*never lets through/);
    run(settings, planPause(hooksOf(settings), undefined));
    assert.match(warningsOf('Stop'), /^guard will never run.*Stop has none/, 'once it is resumed');
    run(settings, planRetarget(hooksOf(settings)[0], 'Stop', undefined));
    assert.deepEqual(planSetField(hooksOf(settings)[0], 'timeout', 5).warnings, []);
  });

  it('changes one stretch of text, and one hook, in each step of any sequence', () => {
    const steps = fc.array(fc.tuple(fc.constantFrom('delete', 'duplicate', 'timeout', 'pause'), fc.nat()), {
      maxLength: 6,
    });
    const property = fc.property(files, steps, ([source, text], sequence) => {
      put(source, text);
      for (const [action, choice] of sequence) {
        const hooks = hooksOf(source);
        const [hook, before] = [hooks[choice % hooks.length], scratch.read(source.file)];
        if (!hook || (action === 'pause' && source === toml)) continue;
        const plans = {
          delete: planDelete,
          duplicate: planDuplicate,
          timeout: () => planSetField(hook, 'timeout', 7),
          pause: () => planPause([hook], 1),
        };
        run(source, plans[action](hook));
        const after = scratch.read(source.file);
        const now = hooksOf(source).find(({ id }) => id === hook.id);
        assert.equal(hooksOf(source).length - hooks.length, { delete: -1, duplicate: 1 }[action] ?? 0);
        if (action === 'delete' || action === 'duplicate') {
          const [short, long] = [before, after].sort((a, b) => a.length - b.length);
          let same = 0;
          while (same < short.length && short[same] === long[same]) same++;
          assert.ok(long.endsWith(short.slice(same).replace(/^\s*/, '')), `${before}\n${after}`);
        } else {
          assert.equal(after.slice(0, now.range.start), before.slice(0, hook.range.start));
          assert.ok(after.endsWith(before.slice(hook.range.end).replace(/^ # why/, '')), `${before}\n${after}`);
        }
        if (action !== 'pause') continue;
        run(source, planResume({ hooks: [now], switches: [] }));
        assert.equal(scratch.read(source.file), before);
      }
    });
    fc.assert(property, { seed: 4, numRuns: 60 });
  });

  it('pauses many hooks at once as it would one by one, and resumes them to the byte', () => {
    const property = fc.property(files, ([source, text]) => {
      fc.pre(source !== toml);
      put(source, text);
      for (const index of hooksOf(source).keys()) run(source, planPause([hooksOf(source)[index]], 1));
      const oneByOne = scratch.read(source.file);
      put(source, text);
      run(source, planPause(hooksOf(source).toReversed(), 1));
      assert.equal(scratch.read(source.file), oneByOne);
      assert.ok(hooksOf(source).every(({ fields }) => fields.hookwrightPause));
      run(source, planResume({ hooks: hooksOf(source), switches: [] }));
      assert.equal(scratch.read(source.file), text);
    });
    fc.assert(property, { seed: 5, numRuns: 30 });
  });

  it('pauses each of two twins that have moved since they were listed', () => {
    const twin = { type: 'command', command: 'a' };
    put(settings, { hooks: { Stop: [{ hooks: [twin, twin] }] } });
    const listed = hooksOf(settings);
    put(settings, { hooks: { Stop: [{ hooks: [{ ...twin, command: 'new' }, twin, twin] }] } });
    run(settings, planPause(listed, undefined));
    assert.deepEqual(
      hooksOf(settings).map(({ fields }) => 'hookwrightPause' in fields),
      [false, true, true],
    );
  });

  for (const [source, text] of [
    [skill, SKILL],
    [toml, TOML],
  ] as const) {
    it(`gives a hook another event in ${source.kind}, keeping comments`, () => {
      put(source, text);
      run(source, planRetarget(hooksOf(source)[1], 'PostToolUse', 'Edit'));
      assert.equal(summary(source)[0], '["PostToolUse","Edit",{"type":"command","command":"two"}]');
      assert.equal(hooksOf(source).length, 3);
      assert.match(scratch.read(source.file), /# mine.*# why/s);
    });
  }

  it('leaves a hook that YAML shares through an alias to the user', () => {
    put(
      skill,
      '---\nhooks:\n  Stop: &a\n    - hooks:\n        - type: command\n          command: x\n  SessionEnd: *a\n---\n',
    );
    assert.throws(() => planSetField(hooksOf(skill)[0], 'timeout', 1), NeedsTextEdit);
  });

  it('says what Codex will stop trusting', () => {
    put(toml, TOML);
    assert.match(planDelete(hooksOf(toml)[0]).warnings.join(), /shifts.*two, three/);
    assert.deepEqual(planDelete(hooksOf(toml)[2]).warnings, []);
    assert.match(planSetField(hooksOf(toml)[0], 'timeout', 5).notes.join(), /trusted in \/hooks/);
  });

  it('loses nothing when a move is interrupted, and finishes when run again', async () => {
    const local = standardSource(scratch.places, 'claude', 'local');
    put(settings, { hooks: { Stop: [{ description: 'kept', hooks: [{ type: 'command', command: 'a' }] }] } });
    const original = summary(settings);
    await applyChanges(planMove(hooksOf(settings)[0], local).changes.slice(0, 1));
    assert.deepEqual([summary(settings), summary(local)], [original, original]);
    await applyChanges(planMove(hooksOf(settings)[0], local).changes);
    assert.deepEqual([summary(settings), summary(local)], [[], original]);
    assert.match(scratch.read(local.file), /"kept"/);
  });
});
