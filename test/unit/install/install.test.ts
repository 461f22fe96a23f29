import fc from 'fast-check';
import assert from 'node:assert/strict';
import { chmodSync, lstatSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { mergeConfig } from '../../../contract/config';
import { readConfigFile } from '../../../contract/config-file';
import { FAIL_OPEN, ourHandlers, ourMatcherSelects, withoutEnding } from '../../../contract/registration';
import { features } from '../../../hooks-runtime/features/list';
import { registrationProblems } from '../../../src/install/problems';
import { registrationFor, subscriptionsOf } from '../../../src/install/registration';
import {
  blanksIn,
  handlersIn,
  matchesRegistration,
  withoutRegistration,
  withRegistration,
} from '../../../src/install/settings-text';
import { planUpkeep } from '../../../src/install/upkeep';
import { applyChanges } from '../../../src/manifests/edit/file-change';
import { payload } from '../../support/fixtures';
import { install, installerOf, othersIn, uninstall } from '../../support/installer';
import { laidOut } from '../../support/json-layouts';
import { run, runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';
import { subscribedTools } from '../../../hosts/wire';
import { wires } from '../../../hosts/wires';

const SETTINGS = '.claude/settings.json';
const RUNTIME = '.claude/hooks/hookwright';
const GROUPED = { entries: ['groups'] } as const;
const FLAT = { entries: ['handlers'], skeleton: { version: 1, hooks: {} } } as const;
const COMMAND = 'node "x/hookwright/hookwright.cjs" --host claude --scope project';
const theirs = { matcher: 'Bash', hooks: [{ type: 'command', command: 'echo mine' }] };

const someFeatures = fc.subarray([...features]).map((chosen) => {
  const text = JSON.stringify({
    features: Object.fromEntries(features.map((feature) => [feature.id, chosen.includes(feature)])),
  });
  return mergeConfig({ project: readConfigFile('hookwright.json', features, text) }, features).enabled;
});

describe('the registration', () => {
  it('starts exactly one process for what a feature wants, awaited if it answers, and none otherwise', () => {
    const tools = ['Bash', 'Read', 'Edit', 'Write', 'Agent', 'WebFetch', 'ExitPlanMode', 'ToolSearch', 'mcp__a__b'];
    const property = fc.property(someFeatures, (enabled) => {
      const entries = registrationFor('claude', enabled, COMMAND);
      const subscriptions = enabled.flatMap((feature) => subscriptionsOf(feature, 'claude'));
      for (const event of ['PreToolUse', 'PostToolUse', 'PostToolUseFailure']) {
        for (const tool of tools) {
          const names = [tool, tool.replace(/^mcp__.*/, 'mcp__*')];
          const wanted = subscriptions.filter(
            (one) =>
              wires.claude.events[one.moment] === event &&
              (subscribedTools(wires.claude.tools, one)?.some((name) => names.includes(name)) ?? true),
          );
          const started = entries.filter((entry) => entry.event === event && ourMatcherSelects(entry.matcher, tool));
          const awaited = wanted.some(({ mode = 'answer' }) => mode === 'answer');
          assert.deepEqual(
            started.map(({ handler }) => !handler.async),
            wanted.length > 0 ? [awaited] : [],
            `${event} ${tool}`,
          );
        }
      }
      for (const { handler } of entries)
        assert.equal(withoutEnding(String(handler.command)) !== COMMAND, Boolean(handler.async ?? handler.asyncRewake));
    });
    fc.assert(property, { seed: 3, numRuns: 150 });
  });

  it('goes into any layout, changes with the features, and comes out without a trace', () => {
    const groups = fc.oneof(fc.array(fc.constant(theirs), { maxLength: 2 }), fc.constant(null));
    const hooks = fc.oneof(
      fc.dictionary(fc.constantFrom('Stop', 'PostToolUse', 'Notification'), groups),
      fc.constant(null),
    );
    const settings = fc.record({ model: fc.string(), hooks, env: fc.constant({}) }, { requiredKeys: [] });
    const property = fc.property(
      fc.oneof({ arbitrary: laidOut(settings), weight: 9 }, fc.constantFrom('', ' \n')),
      someFeatures,
      someFeatures,
      fc.constantFrom(GROUPED, FLAT),
      (text, first, second, layout) => {
        fc.pre(first.length > 0 && second.length > 0);
        const blanks = blanksIn(text, layout);
        const entries = registrationFor('claude', second, COMMAND);
        const installed = withRegistration(
          withRegistration(text, registrationFor('claude', first, COMMAND), blanks, layout),
          entries,
          blanks,
          layout,
        );
        if (layout === GROUPED) assert.deepEqual(othersIn(installed), othersIn(text));
        assert.equal(ourHandlers(JSON.parse(installed)).length, entries.length);
        assert.equal(withRegistration(installed, entries, blanks, layout), installed);
        assert.equal(withoutRegistration(installed, blanks, layout), text);
      },
    );
    fc.assert(property, { seed: 4, numRuns: 80 });
  });

  it('writes flat handlers in their own fields, under the version that a new file needs', () => {
    const handler = { type: 'command', bash: COMMAND + FAIL_OPEN, timeoutSec: 5, env: { A: '1' } };
    const entries = [{ event: 'before', matcher: 'edit', handler }];
    const installed = withRegistration('', entries, {}, FLAT);
    assert.deepEqual(JSON.parse(installed), { version: 1, hooks: { before: [{ matcher: 'edit', ...handler }] } });
    assert.ok(matchesRegistration(handlersIn(installed), entries));
    assert.equal(withoutRegistration(installed, {}, FLAT), undefined);
  });

  it("leaves a file's comments, and the file for their sake", () => {
    const entries = [{ event: 'Stop', matcher: undefined, handler: { command: COMMAND } }];
    for (const text of ['// mine\n{}\n', '{\n  // mine\n}\n', '{\n  "hooks": {\n    // mine\n  }\n}\n']) {
      const blanks = blanksIn(text, GROUPED);
      const installed = withRegistration(text, entries, blanks, GROUPED);
      assert.equal(handlersIn(installed).length, 1);
      assert.equal(withoutRegistration(installed, blanks, GROUPED)?.replace(/\s/g, ''), text.replace(/\s/g, ''));
    }
  });
});

describe('install and uninstall', () => {
  it('cover the main events, name no path of this machine, and leave nothing behind', async () => {
    const scratch = new Scratch();
    assert.equal((await runCli(scratch, ['install', '--dry-run'])).code, 0);
    assert.deepEqual(readdirSync(scratch.project), []);
    assert.equal((await runCli(scratch, ['install'])).code, 0);
    const { hooks } = scratch.readJson(SETTINGS);
    for (const event of ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'SubagentStop', 'Stop'])
      assert.ok(hooks[event], event);
    assert.ok(!scratch.read(SETTINGS).includes(scratch.root));
    assert.deepEqual((await runCli(scratch, ['install', '--format', 'json'])).json.changes, []);
    assert.equal((await runCli(scratch, ['uninstall'])).code, 0);
    assert.deepEqual([readdirSync(scratch.project), readdirSync(scratch.home)], [[], []]);
  });

  it('compile the runtime once, out of sight of git, and never run the compiled code of other bytes', async () => {
    const scratch = new Scratch({ git: true, files: { 'a.txt': '' } });
    await install(scratch);
    scratch.commit('Hooks');
    const probe = { input: JSON.stringify({ hook_event_name: 'HookwrightProbe', session_id: 's' }) };
    const start = () => run(scratch, process.execPath, [`${RUNTIME}/hookwright.cjs`], probe);
    const cache = scratch.path(`${RUNTIME}/core.cjs.${process.versions.modules}.cache`);
    const first = await start();
    const { ino } = statSync(cache);
    assert.deepEqual([await start(), statSync(cache).ino, scratch.git('status', '--porcelain')], [first, ino, '']);
    scratch.write({
      [`${RUNTIME}/core.cjs`]: scratch.read(`${RUNTIME}/core.cjs`).replace('HookwrightProbe', 'HookwrightPrune'),
    });
    assert.deepEqual([Object.keys(first.json), (await start()).stdout], [['hookwright'], '']);
    await uninstall(scratch);
    assert.ok(!scratch.exists(RUNTIME));
  });

  it('keep a link, a mode, a byte order mark, tabs and CRLF', async () => {
    const original = `\uFEFF${JSON.stringify({ hooks: { Stop: [], PreToolUse: [theirs] } }, null, '\t')}\n`.replaceAll(
      '\n',
      '\r\n',
    );
    const scratch = new Scratch({ files: { '~/dotfiles/claude.json': original } });
    chmodSync(scratch.path('~/dotfiles/claude.json'), 0o600);
    mkdirSync(scratch.path('.claude'));
    symlinkSync(scratch.path('~/dotfiles/claude.json'), scratch.path(SETTINGS));
    await install(scratch);
    assert.ok(lstatSync(scratch.path(SETTINGS)).isSymbolicLink());
    assert.equal(statSync(scratch.path(SETTINGS)).mode & 0o777, 0o600);
    assert.match(scratch.read('~/dotfiles/claude.json'), /^\uFEFF.*hookwright/s);
    assert.doesNotMatch(scratch.read(SETTINGS), /[^\r]\n|\n /);
    await uninstall(scratch);
    assert.equal(scratch.read(SETTINGS), original);
  });

  const refused: [string, string | Buffer, RegExp][] = [
    ['a comment', '{\n  // mine\n}', /settings\.json:2:3: .*ignores this whole file/s],
    ['a wrong type elsewhere', '{"model": 5}', /settings\.json:1:11/],
    ['UTF-16', Buffer.from('\uFEFF{}', 'utf16le'), /settings\.json is not UTF-8.*UTF-16/],
    ['an event that is no list', '{"hooks": {"Stop": "mine"}}', /"hooks\.Stop" is not a list/],
  ];
  for (const [name, content, message] of refused) {
    it(`refuse ${name}, and write nothing`, async () => {
      const scratch = new Scratch({ files: { [SETTINGS]: content } });
      await assert.rejects(install(scratch, { switches: { guard: true } }), message);
      assert.deepEqual(readdirSync(scratch.path('.claude')), ['settings.json']);
    });
  }

  it('refuse a dead link', async () => {
    const scratch = new Scratch({ files: { '.claude/keep': '' } });
    symlinkSync('../../gone.json', scratch.path(SETTINGS));
    await assert.rejects(install(scratch), /links to \.\.\/\.\.\/gone\.json, which does not exist/);
    assert.ok(!scratch.exists(RUNTIME));
  });

  it('exit 2 on wrong usage', async () => {
    const scratch = new Scratch();
    const wrong = [['--scope', 'global'], ['--enable', 'gaurd'], ['--host', 'codex', '--scope', 'local'], ['--force']];
    const results = await Promise.all(wrong.map((args) => runCli(scratch, ['install', ...args])));
    assert.deepEqual(
      results.map(({ code }) => code),
      [2, 2, 2, 2],
    );
    assert.match(results[1].stderr, /Did you mean guard/);
  });

  it("switch features without losing the config's comments or options", async () => {
    const config = '{\n  // ours\n  "features": {\n    "checks": { "exclude": ["a"] } // slow\n  }\n}\n';
    const scratch = new Scratch({ files: { '.claude/hookwright.json': config } });
    await install(scratch, { switches: { checks: false } });
    assert.match(scratch.read('.claude/hookwright.json'), /"enabled": ?false/);
    await install(scratch, { switches: { checks: true } });
    assert.equal(scratch.read('.claude/hookwright.json'), config);
  });

  it('notice drift, and repair it', async () => {
    const scratch = new Scratch();
    await install(scratch);
    assert.deepEqual(registrationProblems(scratch.places), []);
    scratch.write({ '.claude/hookwright.json': { features: { guard: true } } });
    assert.deepEqual(
      registrationProblems(scratch.places).map(({ kind, feature }) => [kind, feature]),
      [['drift', 'guard']],
    );
    await install(scratch);
    assert.deepEqual(registrationProblems(scratch.places), []);
  });

  it("upgrade an older runtime and never downgrade a teammate's", async () => {
    const scratch = new Scratch();
    await install(scratch);
    const pretend = (runtime: string) =>
      scratch.write({
        [`${RUNTIME}/runtime.json`]: { runtime },
        [`${RUNTIME}/hookwright.cjs`]: runtime,
        [`${RUNTIME}/old.cjs`]: '',
      });
    pretend('10.0.0');
    const { changes, notes } = await install(scratch);
    assert.deepEqual([changes, registrationProblems(scratch.places)], [[], []]);
    assert.match(notes[0], /version 10\.0\.0, newer/);
    pretend('0.0.9');
    await applyChanges(planUpkeep(installerOf(scratch), registrationProblems(scratch.places)[0])!.changes);
    assert.match(scratch.read(`${RUNTIME}/hookwright.cjs`), /Generated by Hookwright/);
    assert.ok(!scratch.exists(`${RUNTIME}/old.cjs`));
  });

  it("never upgrade unasked through a repository's link", async () => {
    const scratch = new Scratch({ files: { '.claude/keep': '', '~/elsewhere/keep': '' } });
    symlinkSync(scratch.path('~/elsewhere'), scratch.path('.claude/hooks'));
    await install(scratch);
    scratch.write({ [`${RUNTIME}/runtime.json`]: { runtime: '0.0.1' } });
    assert.equal(planUpkeep(installerOf(scratch), registrationProblems(scratch.places)[0]), undefined);
  });

  it('give local and user scope an absolute interpreter, repaired when it moves', async () => {
    const scratch = new Scratch();
    scratch.env.CLAUDE_CONFIG_DIR = scratch.path('~/my $config é');
    await install(scratch, { scope: 'local' });
    rmSync(scratch.path('../bin/node'));
    const [problem] = registrationProblems(scratch.places);
    assert.equal(problem.kind, 'interpreter-missing');
    await applyChanges(planUpkeep(installerOf(scratch), problem)!.changes);
    const { command } = scratch.readJson('.claude/settings.local.json').hooks.SessionStart[0].hooks[0];
    const { code } = await run(scratch, '/bin/sh', ['-c', command], {
      env: { PATH: '' },
      input: JSON.stringify(payload(scratch, 'claude/SessionStart')),
    });
    assert.equal(code, 0);
    assert.match(scratch.read('.claude/state/log/events.jsonl'), /"scope":"local"/);
  });

  it('keep a runtime that another project or host still uses', async () => {
    const scratch = new Scratch();
    const other = new Scratch({ env: { HOME: scratch.home, USERPROFILE: scratch.home } });
    await install(other, { scope: 'local' });
    await install(scratch, { scope: 'user' });
    await install(scratch, { scope: 'user', host: 'codex' });
    await uninstall(scratch, { scope: 'user' });
    await uninstall(scratch, { scope: 'user', host: 'codex' });
    assert.ok(scratch.exists('~/.claude/hookwright/hookwright.cjs'));
    await uninstall(other, { scope: 'local' });
    assert.deepEqual(readdirSync(scratch.path('~/.claude')), []);
  });

  it("append on Codex, and warn when an uninstall moves others' hooks", async () => {
    const scratch = new Scratch({ files: { '.codex/hooks.json': { hooks: { Stop: [theirs] } } } });
    await install(scratch, { host: 'codex' });
    const manifest = scratch.readJson('.codex/hooks.json');
    assert.deepEqual(manifest.hooks.Stop[0], theirs);
    manifest.hooks.Stop.push(theirs);
    scratch.write({ '.codex/hooks.json': manifest });
    assert.match((await uninstall(scratch, { host: 'codex' })).notes.join(), /have moved up/);
    assert.deepEqual(scratch.readJson('.codex/hooks.json'), { hooks: { Stop: [theirs, theirs] } });
  });

  it('says when a setting keeps the new hooks from running', async () => {
    const scratch = new Scratch({ files: { '~/.claude/settings.json': { disableAllHooks: true } } });
    assert.match((await install(scratch)).notes.join(), /will not run yet\. disableAllHooks is set in/);
    assert.doesNotMatch((await install(new Scratch())).notes.join(), /will not run/);
  });
});
