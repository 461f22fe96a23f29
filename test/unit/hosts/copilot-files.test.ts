import assert from 'node:assert/strict';
import { explain } from '../../../src/debug/explain';
import { samplePayload } from '../../../src/debug/samples';
import { loadInventory } from '../../../src/manifests/inventory';
import { checkInventory } from '../../../src/rules/check';
import { features } from '../../../hooks-runtime/features/list';
import { jsonFixture } from '../../support/fixtures';
import { install } from '../../support/installer';
import { runCli } from '../../support/run';
import { Scratch, type Files } from '../../support/scratch';
import { oneHook } from '../rules/marked';

const FILE = '.github/hooks/hooks.json';
const SETTINGS = '.claude/settings.json';
const IN_USE = { '~/.copilot/config.json': {} };
const flat = (event: string, ...handlers: object[]) => ({ version: 1, hooks: { [event]: handlers } });

const findingsIn = (scratch: Scratch) => checkInventory(loadInventory(scratch.places), scratch.env);
const findingsFor = (files: Files) => findingsIn(new Scratch({ files, git: true }));
const brief = (files: Files) => findingsFor(files).map(({ severity, rule }) => `${severity} ${rule}`);

describe('hook files with the verdict that GitHub Copilot gave them', () => {
  /** Each recorded session made one shell call. */
  const SESSION = ['sessionStart', 'userPromptSubmitted', 'preToolUse', 'postToolUse', 'agentStop', 'sessionEnd'];

  for (const { id, files, hooks } of jsonFixture('copilot-load-cases.json')) {
    it(id, () => {
      const { places, project } = new Scratch({ files: { ...files, ...IN_USE } });
      const inventory = loadInventory(places);
      const ran: string[] = SESSION.flatMap((event) => {
        const payload = samplePayload('copilot', event, project, 'bash');
        return explain({ host: 'copilot', event, payload, startedIn: project }, inventory).hooks;
      }).flatMap(({ hook, fires }) => (fires ? hook.command! : []));
      assert.deepEqual(ran.sort(), hooks.flatMap((hook) => (hook.ran ? hook.command : [])).sort());
    });
  }
});

describe("validation of Copilot's own files", () => {
  const DENY = `echo '{"permissionDecision":"deny","permissionDecisionReason":"No"}'`;
  const ON_RM = 'jq -r .toolArgs.command | grep -q rm';
  const CASES: [event: string, handler: object, ...expected: string[]][] = [
    ['preToolUse', { bash: `if ${ON_RM}; then ${DENY}; fi`, matcher: 'bash' }],
    ['preToolUse', { bash: `${ON_RM} && ${DENY}`, matcher: 'bash' }, 'warning failure-refuses'],
    ['preToolUse', { bash: `${ON_RM} && exit 2` }, 'warning failure-refuses'],
    ['preToolUse', { bash: `${ON_RM} && exit 2; exit 0` }],
    ['preToolUse', { bash: `${ON_RM} || exit 1` }],
    ['preToolUse', { bash: `if ${ON_RM}; then echo "Blocked: rm" >&2; exit 1; fi` }],
    ['preToolUse', { bash: `if ${ON_RM}; then echo "Blocked: rm" >&2; exit 2; fi` }, 'hint unseen-message'],
    ['preToolUse', { bash: 'true', matcher: 'Bash' }, 'error dead-matcher'],
    ['preToolUse', { bash: 'true', matcher: '*' }, 'error invalid-regex'],
    ['PreToolUse', { bash: 'true', matcher: '*' }],
    ['PreToolUse', { bash: 'true', matcher: 'mcp__.*' }, 'error dead-matcher'],
    ['preToolUse', { bash: 'true', matcher: 'github-.*' }],
    ['preToolUse', { bash: 'true', matcher: 'notes-add' }],
    ['sessionEnd', { bash: 'true', timeoutSec: 5000 }, 'warning timeout-in-milliseconds'],
    ['sessionEnd', { bash: 'scripts/plain.sh' }],
    ['sessionEnd', { bash: './plain.sh', cwd: 'scripts' }],
    ['sessionEnd', { bash: './plain.sh' }, 'error missing-script'],
    ['sessionEnd', { bash: '"$COPILOT_PROJECT_DIR/scripts/plain.sh"' }, 'error not-executable'],
    ['preToolUse', { bash: 'true', matcher: '' }, 'error invalid-handler'],
    ['preToolUse', { bash: 'jq -r .tool_name >>log' }, 'warning absent-payload-field'],
    ['PreToolUse', { bash: 'jq -r .tool_name >>log' }],
    ['postToolUse', { bash: 'test -f ok || { echo "Fix the lint errors" >&2; exit 2; }' }, 'warning unseen-message'],
    ['agentStop', { bash: 'test -f ok || exit 2' }, 'warning event-cannot-block'],
    ['agentStop', { bash: `echo '{"decision":"block","reason":"Go on"}'` }, 'warning stop-loop'],
  ];

  for (const [event, handler, ...expected] of CASES) {
    it(`${event} ${JSON.stringify(handler)}`, () => {
      const found = brief({ [FILE]: flat(event, handler), 'scripts/plain.sh': Buffer.from('#!/bin/sh\n') });
      assert.deepEqual(
        found.filter((line) => !line.includes('missing-program')),
        expected,
      );
    });
  }

  it('finds a repeated handler, unless it starts elsewhere', () => {
    const handler = { bash: 'date >>log' };
    assert.deepEqual(brief({ [FILE]: flat('sessionEnd', handler, handler) }), ['warning duplicate-hook']);
    assert.deepEqual(brief({ [FILE]: flat('sessionEnd', handler, { ...handler, cwd: '.github' }) }), []);
  });

  it("keeps an event's dialect when it corrects the name", () => {
    const advice = (event: string) => findingsFor({ [FILE]: flat(event, { bash: 'true' }) })[0]!.message;
    assert.match(advice('stop'), /Did you mean agentStop\?/);
    assert.match(advice('AgentStop'), /Did you mean Stop\?/);
  });
});

describe("Copilot's plugins", () => {
  it('are listed when they are enabled, and start their hooks in their own folder', () => {
    const scratch = new Scratch();
    const copied = (name: string, enabled: boolean) => ({
      name,
      marketplace: '',
      enabled,
      cache_path: scratch.path(`~/${name}`),
    });
    const hooks = (command: string) => flat('sessionEnd', { bash: command });
    scratch.write({
      '~/.copilot/config.json': `// Managed\n${JSON.stringify({ installedPlugins: [copied('on', true), copied('off', false)] })}`,
      '~/.copilot/settings.json': {
        enabledPlugins: { 'live@shop': true },
        extraKnownMarketplaces: { shop: { source: { source: 'directory', path: scratch.path('~/shop') } } },
      },
      '~/on/hooks.json': hooks('./run.sh'),
      '~/on/hooks/hooks.json': hooks('echo passed over'),
      '~/on/run.sh': '#!/bin/sh\n',
      '~/off/hooks.json': hooks('echo off'),
      '~/shop/.claude-plugin/marketplace.json': { plugins: [{ name: 'live', source: './live' }] },
      '~/shop/live/hooks/hooks.json': hooks('"$COPILOT_PLUGIN_ROOT/gone.sh"'),
    });
    assert.deepEqual(
      loadInventory(scratch.places).hooks.map(({ source, command, active }) => [source.plugin?.id, command, active]),
      [
        ['on', './run.sh', true],
        ['live@shop', '"$COPILOT_PLUGIN_ROOT/gone.sh"', true],
      ],
    );
    assert.deepEqual(
      findingsIn(scratch).map(({ rule }) => rule),
      ['missing-script'],
    );
  });
});

describe('.claude/settings.json, which Copilot reads too', () => {
  const EMPTY_MATCHER = { [SETTINGS]: oneHook('true', 'PostToolUse', '') };

  it('shows nothing of Copilot to someone who does not use it', async () => {
    const scratch = new Scratch({
      files: { ...EMPTY_MATCHER, '.github/workflows/ci.yml': '', '.github/hooks/pre-commit': '' },
    });
    for (const command of ['check', 'list', 'doctor'])
      assert.doesNotMatch((await runCli(scratch, [command])).stdout, /copilot/i, command);
  });

  it('reports the matcher that costs Copilot the file, and repairs it for both', async () => {
    const scratch = new Scratch({ files: { ...EMPTY_MATCHER, ...IN_USE } });
    assert.match((await runCli(scratch, ['list'])).stdout, /settings\.json is ignored by GitHub Copilot/);
    assert.match((await runCli(scratch, ['check'])).stdout, /error .*GitHub Copilot runs none of the hooks/);
    assert.equal((await runCli(scratch, ['check', '--fix'])).code, 0);
    assert.deepEqual(scratch.readJson(SETTINGS), JSON.parse(JSON.stringify(oneHook('true'))));
  });

  it('names Copilot in what holds only there, and offers no edit that would break Claude Code', () => {
    const handler = {
      command: 'node -e \'console.log(JSON.parse(require("fs").readFileSync(0)).tool_input.file_path)\' >>log',
      async: true,
    };
    const findings = findingsFor({ [SETTINGS]: oneHook(handler, 'PostToolUse', 'Edit'), ...IN_USE });
    assert.deepEqual(
      findings.map(({ severity, rule, fixes, message }) => [severity, rule, fixes, message.includes('GitHub Copilot')]),
      [
        ['warning', 'absent-payload-field', [], true],
        ['hint', 'ignored-field', [], true],
      ],
    );
  });

  it('says once what is wrong for both', () => {
    const findings = findingsFor({ [SETTINGS]: oneHook('"$CLAUDE_PROJECT_DIR"/gone.sh', 'PreToolUse'), ...IN_USE });
    assert.deepEqual(
      findings.map(({ rule, hookIds }) => [rule, hookIds.length]),
      [['missing-script', 2]],
    );
  });

  it('has nothing to say about our own hooks, whichever features are on', async () => {
    const scratch = new Scratch({ files: IN_USE });
    await install(scratch, { switches: Object.fromEntries(features.map(({ id }) => [id, true])) });
    await install(scratch, { host: 'copilot' });
    assert.deepEqual(
      findingsIn(scratch).map(({ message }) => message),
      [],
    );
  });
});
