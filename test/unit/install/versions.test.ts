import assert from 'node:assert/strict';
import { cpSync, rmSync } from 'node:fs';
import { features } from '../../../hooks-runtime/features/list';
import { diagnose } from '../../../src/debug/doctor/doctor';
import { planAdd } from '../../../src/editing/hook-changes';
import { planInstall } from '../../../src/install/plan';
import { registrationProblems } from '../../../src/install/problems';
import { planUpkeep } from '../../../src/install/upkeep';
import { applyChanges } from '../../../src/manifests/edit/file-change';
import { loadInventory } from '../../../src/manifests/inventory';
import { standardSource } from '../../../src/manifests/sources/standard';
import { checkPaths } from '../../../src/rules/check-paths';
import { install, installerOf } from '../../support/installer';
import { released } from '../../support/released';
import { runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';

const SETTINGS = '.claude/settings.json';
const RUNTIME = '.claude/hooks/hookwright';
const on = (event: string, fields = {}, matcher?: string) => ({
  hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command: 'true', ...fields }] }] },
});
const findingsAt = (scratch: Scratch, claude?: string) =>
  checkPaths([scratch.project], scratch.project, scratch.env, { hostVersions: { claude } })
    .findings.map(({ rule, message }) => `${rule}: ${message}`)
    .join('\n');
const isDroppedAt = (scratch: Scratch, claude: string) =>
  loadInventory(scratch.places, undefined, { claude }).manifests.some(({ dropped }) => dropped);

describe('judging as an older release', () => {
  const scratch = new Scratch();
  const context = `echo '{"hookSpecificOutput":{"hookEventName":"Stop","additionalContext":"x"}}'`;
  const cases: [settings: object, last: string, said: RegExp, first: string, saidThen?: RegExp][] = [
    [on('StopFailure'), '2.1.77', /no event StopFailure.*whole file/, '2.1.78'],
    [{ hooks: { StopFailure: [] } }, '2.1.77', /whole file/, '2.1.78'],
    [on('PostToolBatch'), '2.1.100', /whole file/, '2.1.101', /skips this entry/],
    [on('PostToolUse', { timeout: 'soon' }), '2.1.121', /whole file/, '2.1.122', /skips this entry/],
    [
      on('PostToolUse', { type: 'mcp_tool', command: undefined, server: 's', tool: 't' }),
      '2.1.117',
      /whole file/,
      '2.1.118',
    ],
    [on('PreToolUse', { if: 'Bash(git *)' }), '2.1.84', /ignores "if"/, '2.1.85'],
    [on('PreToolUse', { args: ['x'] }), '2.1.138', /ignores "args"/, '2.1.139'],
    [on('PreToolUse', {}, 'Edit,Write'), '2.1.190', /write "Edit\|Write"/, '2.1.191'],
    [
      on('Stop', { command: context }),
      '2.1.162',
      /script-needs-newer-host.*additionalContext/,
      '2.1.163',
      /^(?![^]*newer-host)/,
    ],
  ];
  for (const [settings, last, said, first, saidThen = /^$/] of cases) {
    it(`tells ${last} from ${first} for ${JSON.stringify(settings).slice(9, 40)}`, () => {
      scratch.write({ [SETTINGS]: settings });
      assert.match(findingsAt(scratch, last), said);
      assert.match(findingsAt(scratch, first), saidThen);
    });
  }

  it("takes the team's release for shared files, and the flag over it", async () => {
    const hostVersions = { claude: '2.1.77' };
    scratch.write({
      [SETTINGS]: on('StopFailure'),
      '.claude/settings.local.json': on('CwdChanged'),
      '.claude/hookwright.json': { hostVersions },
    });
    assert.match(findingsAt(scratch), /^needs-newer-host: .*StopFailure.*$/);
    assert.equal((await runCli(scratch, ['check', '--host-version', 'claude@2.1.83'])).code, 0);
    assert.equal((await runCli(scratch, ['check', '--host-version', '2.1.83'])).code, 2);
  });

  it('warns before a newer event is added to a shared file', () => {
    const source = standardSource(new Scratch().places, 'claude', 'project');
    const add = (event: string) => planAdd(source, { event, handler: { type: 'command', command: 'true' } }).warnings;
    assert.match(add('CwdChanged').join(), /whole file.*2\.1\.83/);
    assert.deepEqual(add('Stop'), []);
  });
});

describe('installing for older releases', () => {
  it('needs a newer event for resume alone, and says so', async () => {
    const scratch = new Scratch();
    await install(scratch, { switches: Object.fromEntries(features.map(({ id }) => [id, id !== 'resume'])) });
    assert.equal(isDroppedAt(scratch, '2.1.77'), false);
    const { notes } = await install(scratch, { switches: { resume: true } });
    assert.match(notes.join(), /resume needs Claude Code 2\.1\.78.*permissions\.deny.*Teammates/);
    scratch.write({ '.claude/hookwright.json': { features: { resume: true }, hostVersions: { claude: '2.1.77' } } });
    await install(scratch);
    assert.deepEqual([isDroppedAt(scratch, '2.1.77'), registrationProblems(scratch.places)], [false, []]);
  });

  it("upgrades version 0.1.0's install unasked, to one that loads", async () => {
    const scratch = released('v1');
    scratch.write({
      '.claude/settings.local.json': {},
      '.claude/hookwright.json': {},
      [`${RUNTIME}/hookwright.cjs`]: '',
      [`${RUNTIME}/runtime.json`]: { version: 1, runtime: '0.1.0' },
    });
    const [problem] = registrationProblems(scratch.places);
    assert.match(problem.cause, /0\.1\.0.*drops the whole file/);
    await applyChanges(planUpkeep(installerOf(scratch), problem)!.changes);
    assert.deepEqual([isDroppedAt(scratch, '2.1.77'), registrationProblems(scratch.places)], [false, []]);
  });

  it('adds up repeated lists, and refuses a second value for any other option', async () => {
    const scratch = new Scratch();
    await runCli(scratch, ['install', '--enable', 'guard', '--enable', 'delegation']);
    assert.deepEqual(scratch.readJson('.claude/hookwright.json').features, { guard: true, delegation: true });
    assert.equal((await runCli(scratch, ['install', '--scope', 'user', '--scope', 'local'])).code, 2);
  });
});

describe('builds of the runtime', () => {
  it('replace an earlier one of the same version, and never a later one', async () => {
    const scratch = new Scratch();
    const [early, late, twin] = [
      ['early', '2030'],
      ['late', '2031'],
      ['twin', '2031'],
    ].map(([name, year]) => {
      const runtimeSource = scratch.path(`~/${name}`);
      cpSync(installerOf(scratch).runtimeSource, runtimeSource, { recursive: true });
      scratch.write({
        [`~/${name}/guard.cjs`]: name,
        [`~/${name}/build.json`]: { ...scratch.readJson(`~/${name}/build.json`), time: `${year}-01-01T00:00:00.000Z` },
      });
      return { ...installerOf(scratch), runtimeSource };
    });
    const installFrom = async (installer) => {
      const { changes, notes } = planInstall(installer, 'project', ['claude'], { guard: true });
      await applyChanges(changes);
      return `${scratch.read(`${RUNTIME}/guard.cjs`)} ${notes.join()}`;
    };
    await installFrom(early);
    assert.equal(registrationProblems(scratch.places, late)[0].kind, 'outdated');
    assert.equal(await installFrom(late), 'late ');
    assert.match(await installFrom(early), /^late .*newer than this Hookwright/);
    assert.deepEqual(
      [early, twin].flatMap((other) => registrationProblems(scratch.places, other)),
      [],
    );
    assert.match(await installFrom(twin), /^twin .*another build/);
  });

  it('fail Doctor when a bundle is deleted or changed, until the next install', async () => {
    const scratch = new Scratch();
    await install(scratch, { switches: Object.fromEntries(features.map(({ id }) => [id, true])) });
    rmSync(scratch.path(`${RUNTIME}/guard.cjs`));
    scratch.write({ [`${RUNTIME}/delegation.cjs`]: '' });
    const checks = await diagnose({ inventory: loadInventory(scratch.places), env: scratch.env });
    const { status, detail } = checks.find(({ topic }) => topic === 'runtime')!;
    assert.match(`${status} ${detail}`, /^error .*delegation\.cjs has changed.*guard\.cjs is missing/);
    scratch.write({ [`${RUNTIME}/runtime.json`]: { version: 1, runtime: '0.1.0' } });
    assert.match(registrationProblems(scratch.places)[0].cause, /damaged: guard\.cjs is missing\.$/);
    await install(scratch);
    assert.deepEqual(registrationProblems(scratch.places), []);
  });
});
