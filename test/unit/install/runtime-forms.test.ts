import type { Plugin } from 'esbuild';
import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { buildRuntime } from '../../../scripts/support/runtime-build';
import { diagnose } from '../../../src/debug/doctor/doctor';
import { planInstall } from '../../../src/install/plan';
import { registrationProblems } from '../../../src/install/problems';
import { RUNTIME_FORMS } from '../../../src/install/runtime-form';
import { planSharedUpkeep, planUpkeep } from '../../../src/install/upkeep';
import { applyChanges } from '../../../src/manifests/edit/file-change';
import { loadInventory } from '../../../src/manifests/inventory';
import { payload } from '../../support/fixtures';
import { install, installerOf, uninstall } from '../../support/installer';
import { released, releasedRuntime } from '../../support/released';
import { run, runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';

const OURS = '.claude/hooks/hookwright';
const USERS = '~/.claude/hookwright';
const PACKAGE = 'node_modules/hookwright/dist/runtime';
const CONFIG = '.claude/hookwright.json';
const SETTINGS = '.claude/settings.json';

const filesIn = (scratch: Scratch, folder: string) =>
  scratch.exists(folder) ? readdirSync(scratch.path(folder)).sort() : [];
const everything = (scratch: Scratch) =>
  readdirSync(scratch.root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
const send = (scratch: Scratch, event: string, fields = {}) =>
  run(scratch, process.execPath, [scratch.path(`${OURS}/hookwright.cjs`), '--host', 'claude', '--scope', 'project'], {
    input: JSON.stringify(payload(scratch, `claude/${event}`, fields)),
    env: { CLAUDE_PROJECT_DIR: scratch.project },
  });
const onSecret = async (scratch: Scratch) =>
  (await send(scratch, 'PreToolUse.Bash', { tool_input: { command: 'cat .env' } })).json?.hookSpecificOutput;
const runtimeCheck = async (scratch: Scratch) => {
  const { runtimeSource } = installerOf(scratch);
  const checks = await diagnose({ inventory: loadInventory(scratch.places), env: scratch.env, runtimeSource });
  const about = checks.filter(({ topic }) => ['runtime', 'round-trip'].includes(topic));
  return about.map(({ status, detail }) => `${status} ${detail}`).join('\n');
};
const guarded = (files = {}) =>
  new Scratch({ files: { [CONFIG]: { features: { guard: true, checks: false } }, ...files } });

describe('a committed runtime', () => {
  it('holds what the enabled features load, and follows a switch from any scope', async () => {
    const scratch = new Scratch();
    const holds = (...names: string[]) => names.map((name) => scratch.exists(`${OURS}/${name}.cjs`));
    await install(scratch, { host: 'codex' });
    assert.deepEqual(holds('check-service', 'validator', 'receipts', 'shell'), [true, true, true, true]);
    assert.deepEqual(holds('guard', 'gates', 'delegation', 'format', 'desktop'), [false, false, false, false, false]);
    const codex = scratch.read('.codex/hooks.json');
    scratch.write({ [`${OURS}/check-service.cjs.115.cache`]: 'compiled' });
    await install(scratch, { scope: 'local', switches: { guard: true, checks: false } });
    assert.deepEqual(holds('guard', 'guard-git', 'validator', 'parsers'), [true, true, false, false]);
    assert.doesNotMatch(filesIn(scratch, OURS).join(), /check-service/);
    assert.equal(scratch.read('.codex/hooks.json'), codex);
  });

  it('leaves out the validator while that checker is disabled', async () => {
    const scratch = new Scratch({ files: { [CONFIG]: { features: { checks: { disable: ['hooks'] } } } } });
    await install(scratch);
    assert.doesNotMatch(filesIn(scratch, OURS).join(), /validator|-parser/);
    scratch.write({ [CONFIG]: {} });
    assert.match(await runtimeCheck(scratch), /^error checks is turned on, but the runtime/);
  });

  it("asks for a guard that was turned on by hand, tells of any other feature once, and uses the user's runtime if there is one", async () => {
    const scratch = new Scratch();
    await install(scratch, { switches: { checks: false } });
    scratch.write({ [CONFIG]: { features: { guard: true, notify: true, checks: false } } });
    const { permissionDecision, permissionDecisionReason } = await onSecret(scratch);
    assert.match(`${permissionDecision} ${permissionDecisionReason}`, /^ask .*guard.*Run "hookwright install"/);
    assert.match((await send(scratch, 'UserPromptSubmit')).json.systemMessage, /skipped notify\. It is turned on/);
    assert.equal((await send(scratch, 'UserPromptSubmit')).stdout, '');
    assert.match(registrationProblems(scratch.places)[0].cause, /^guard is turned on/);

    cpSync(installerOf(scratch).runtimeSource, scratch.path(USERS), { recursive: true });
    assert.equal((await onSecret(scratch)).permissionDecision, 'deny');
    rmSync(scratch.path(USERS), { recursive: true });
    await install(scratch);
    assert.equal((await onSecret(scratch)).permissionDecision, 'deny');
  });

  it('adds to its compiled code for a new kind of event, and only then', async () => {
    const scratch = guarded();
    await install(scratch);
    const keptAfter = async (event: string) => {
      await send(scratch, event);
      const cache = filesIn(scratch, OURS).find((name) => name.startsWith('core.cjs.'));
      return statSync(scratch.path(`${OURS}/${cache}`));
    };
    const [first, second, again] = [
      await keptAfter('SessionStart'),
      await keptAfter('Stop'),
      await keptAfter('SessionStart'),
    ];
    assert.ok(second.size > first.size);
    assert.equal(again.mtimeMs, second.mtimeMs);
  });

  it('is changed by an upgrade only where its code has changed', async () => {
    const scratch = new Scratch();
    const runtimeSource = scratch.path('~/next');
    const edits: Plugin = {
      name: 'edits',
      setup: (bundler) =>
        bundler.onLoad({ filter: /[\\/](base[\\/]paths|guard[\\/]rules[\\/]download)\.ts$/ }, ({ path }) => ({
          loader: 'ts',
          contents: `${readFileSync(path, 'utf8')}\n${path.endsWith('paths.ts') ? `export const unused = '${'QZ'.repeat(9000)}';` : 'process.title;'}`,
        })),
    };
    await buildRuntime(runtimeSource, { time: '2100-01-01T00:00:00.000Z', plugins: [edits] });
    const upgraded = () =>
      planInstall({ ...installerOf(scratch), runtimeSource }, 'project', ['claude']).changes.map(({ file }) =>
        basename(file),
      );
    await install(scratch);
    assert.deepEqual(upgraded(), []);
    await install(scratch, { switches: { guard: true } });
    assert.deepEqual(upgraded(), ['guard.cjs', 'runtime.json']);
  });
});

describe('a shared runtime', () => {
  it('commits one readable file, which a later install keeps, and which run and Doctor go through', async () => {
    const scratch = guarded({ 'package.json': { type: 'module' } });
    await runCli(scratch, ['install', '--runtime', 'shared']);
    const launcher = scratch.read(`${OURS}/hookwright.cjs`).replaceAll('\n', '\r\n');
    assert.ok(launcher.length < 2000 && launcher.split('\n').every((line) => line.length < 110));
    scratch.write({ [`${OURS}/hookwright.cjs`]: launcher });
    assert.deepEqual((await install(scratch)).changes, []);
    assert.match(
      (await runCli(scratch, ['run', '--event', 'PreToolUse', '--input', '{"command":"cat .env"}'])).stdout,
      /secret-file/,
    );
    assert.match(await runtimeCheck(scratch), /^ok .*which the launcher finds in .*\nok /);
    assert.deepEqual(filesIn(scratch, OURS), ['hookwright.cjs']);
    assert.equal((await runCli(scratch, ['install', '--runtime', 'shared', '--scope', 'user'])).code, 2);
  });

  it('tells a teammate without it at the start of a session, fails nothing, and is supplied without a change to the project', async () => {
    const scratch = guarded();
    await install(scratch, { form: 'shared' });
    rmSync(scratch.path('~/.claude'), { recursive: true });
    assert.match((await send(scratch, 'SessionStart')).json.systemMessage, /not installed.*hookwright install/);
    for (const [event, fields] of [['SessionStart', { source: 'compact' }], ['PreToolUse.Bash'], ['Stop']] as const) {
      const { code, stdout, stderr } = await send(scratch, event, fields);
      assert.deepEqual([code, stdout, stderr], [0, '', '']);
    }
    assert.deepEqual(registrationProblems(scratch.places), []);
    assert.match(await runtimeCheck(scratch), /^error The project commits only a launcher[^\n]*$/);

    scratch.write({ [`${OURS}/core.cjs.115.cache`]: 'from before the switch' });
    const { changes } = planSharedUpkeep(installerOf(scratch))!;
    const inProject = changes.filter(({ file }) => file.startsWith(scratch.project));
    assert.deepEqual(
      inProject.map(({ file, after }) => [basename(file), after]),
      [['core.cjs.115.cache', undefined]],
    );
    await applyChanges(changes);
    assert.equal((await onSecret(scratch)).permissionDecision, 'deny');
  });

  it("prefers the project's package, also a hoisted one, which no install changes", async () => {
    const scratch = guarded({ [`${USERS}/hookwright.cjs`]: 'process.exit(9)' });
    const { runtimeSource } = installerOf(scratch);
    const hoisted = join(dirname(scratch.project), PACKAGE);
    cpSync(runtimeSource, hoisted, { recursive: true });
    await install(scratch, { form: 'shared' });
    assert.equal((await onSecret(scratch)).permissionDecision, 'deny');
    assert.ok(filesIn(scratch, hoisted).some((name) => name.endsWith('.cache')));

    cpSync(runtimeSource, scratch.path(PACKAGE), { recursive: true });
    scratch.write({ [`${PACKAGE}/build.json`]: { runtime: '0.1.5' } });
    const { changes, notes } = await install(scratch);
    assert.deepEqual([changes, planSharedUpkeep(installerOf(scratch))!.changes], [[], []]);
    assert.match(notes.join(), /its own hookwright package, version 0\.1\.5/);
  });

  it('is switched to and from with nothing left over, and with the same registrations', async () => {
    const scratch = guarded();
    const clean = everything(scratch);
    for (const host of ['claude', 'codex'] as const) await install(scratch, { host });
    const state = () => [everything(scratch), scratch.read(SETTINGS), scratch.read('.codex/hooks.json')];
    const committed = state();
    await install(scratch, { form: 'shared' });
    assert.deepEqual([filesIn(scratch, OURS), ...state().slice(1)], [['hookwright.cjs'], ...committed.slice(1)]);
    await install(scratch, { form: 'committed' });
    assert.deepEqual(state(), committed);

    await install(scratch, { form: 'shared' });
    await uninstall(scratch);
    assert.ok(scratch.exists(`${USERS}/core.cjs`));
    await uninstall(scratch, { host: 'codex' });
    assert.deepEqual(everything(scratch), clean);
  });

  it("keeps the user's runtime for as long as any project or scope starts it", async () => {
    const scratch = guarded();
    const other = new Scratch({ root: scratch.root, name: 'other' });
    for (const project of [scratch, other]) await install(project, { form: 'shared' });
    await install(scratch, { scope: 'user' });
    await uninstall(scratch);
    await uninstall(scratch, { scope: 'user' });
    assert.ok(scratch.exists(`${USERS}/core.cjs`));
    await uninstall(other);
    assert.deepEqual(filesIn(scratch, USERS), []);
  });

  it('does not replace a newer committed one', async () => {
    const scratch = guarded();
    await install(scratch);
    scratch.write({ [`${OURS}/runtime.json`]: { runtime: '99.0.0' } });
    await assert.rejects(install(scratch, { form: 'shared' }), /newer than this Hookwright.*Nothing was changed/);
  });
});

describe("version 0.1.0's install", () => {
  for (const form of RUNTIME_FORMS) {
    it(`upgrades to a ${form} runtime`, async () => {
      const scratch = released('v1');
      scratch.write({
        ...releasedRuntime(OURS),
        '.claude/settings.local.json': {},
        [CONFIG]: { features: { guard: true } },
      });
      const codex = scratch.read('.codex/hooks.json');
      const installer = installerOf(scratch);
      if (form === 'shared') await install(scratch, { form });
      else await applyChanges(planUpkeep(installer, registrationProblems(scratch.places, installer)[0])!.changes);

      const names = filesIn(scratch, OURS);
      assert.equal(names.length === 1, form === 'shared');
      assert.doesNotMatch(names.map((name) => scratch.read(`${OURS}/${name}`)).join(), /\w 0\.1\.0 \*\/|^compiled/);
      assert.doesNotMatch(`${names.join()} ${scratch.read(SETTINGS)}`, /gates|survey|--async/);
      assert.deepEqual(
        [scratch.read('.codex/hooks.json'), registrationProblems(scratch.places, installer)],
        [codex, []],
      );
      assert.equal((await onSecret(scratch)).permissionDecision, 'deny');
    });
  }
});
