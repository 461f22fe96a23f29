import assert from 'node:assert/strict';
import { loadInventory } from '../../../src/manifests/inventory';
import { checkInventory } from '../../../src/rules/check';
import { Scratch } from '../../support/scratch';
import { checkMarked, oneHook } from './marked';

const RUN = '"$CLAUDE_PROJECT_DIR/run.sh"';
const CODEX = { file: '.codex/hooks.json' };
const script = (body: string) => ({ files: { 'run.sh': `#!/bin/sh\n${body}\n` } });
const GUARD = script('echo "Blocked: no" >&2\nexit 2');
const pre = (handler: string | object) => oneHook(handler, 'PreToolUse', 'Bash');
const marking = (settings: object, piece: string) => JSON.stringify(settings, null, 2).replace(piece, `«${piece}»`);
const group = (matcher: string, handler: object) => ({ matcher, hooks: [{ type: 'command', ...handler }] });
const groups = (...list: object[]) => ({ hooks: { PreToolUse: list } });

describe('intent rules', () => {
  it('finds a guard that refuses with exit 1', () => {
    const rule = 'exit-1-does-not-block';
    checkMarked(rule, pre('grep -q rm && «exit 1»'), { fixed: pre('grep -q rm && exit 2') });
    checkMarked(rule, pre(`node -e "console.error('BLOCKED');«process.exit(1)»"`));
    checkMarked(rule, pre(RUN), script('echo "not allowed" >&2\n«exit 1»'));
    checkMarked(rule, pre(RUN), script('# blocked below\ncd /x || exit 1'));
    checkMarked(rule, pre(RUN), script('if cat | grep -q force; then\necho "Leave main alone" >&2\n«exit 1»\nfi'));
    checkMarked(rule, pre(RUN), script('jq . || { echo "invalid input" >&2; exit 1; }'));
    const python = (body: string) =>
      checkMarked(rule, pre(RUN.replace('.sh', '.py')), {
        files: { 'run.py': `#!/usr/bin/python3\nimport sys\n${body}\n` },
        also: ['bad-shebang'],
      });
    python('def main():\n  print("BLOCKED")\n  return 1\n«sys.exit(main())»');
    python('«sys.exit("Blocked: rm")»');
    python("raise «SystemExit(f'{path} is protected')»");
    python('sys.exit("invalid input")');
    checkMarked(rule, pre(`${RUN} || exit 2`), script('echo Blocked >&2; exit 1'));
    checkMarked(rule, pre('[ -n "$P" ] || { echo "scripts not found" >&2; exit 1; }'));
    checkMarked(rule, pre({ command: 'echo Blocked >&2; exit 1', onFailure: 'block' }));
  });

  it('finds a test run that cannot stop the commit, and inline code that exits 1', () => {
    const rule = 'exit-1-does-not-block';
    const gate = (command: string) => pre({ command, if: 'Bash(git commit *)' });
    checkMarked(rule, gate('«npm test»'), { also: ['missing-program'] });
    checkMarked(rule, gate('npm test >&2 || exit 2'));
    checkMarked(
      rule,
      pre(`node -e "if (/rm/.test(JSON.parse(fs.readFileSync(0)).tool_input.command)) «process.exit(1)»"`),
    );
  });

  it('finds a field that the matched tools lack, and a variable in a URL', () => {
    const also = ['missing-program'];
    checkMarked('absent-payload-field', pre('jq -r «.tool_input.file_path»'), { also, message: /Bash never sends/ });
    checkMarked('absent-payload-field', oneHook('jq -r .tool_input.file_path', 'PreToolUse', 'Bash|Edit'));
    checkMarked('dead-url', pre({ type: 'http', url: 'https://example.com/?t=«${TOKEN}»' }), { severity: 'warning' });
    checkMarked('dead-url', pre({ type: 'http', url: 'https://example.com/?$filter=a' }));
  });

  it('finds a guard in the background', () => {
    checkMarked('async-guard', marking(pre({ command: RUN, async: true }), '"async": true'), GUARD);
    checkMarked('async-guard', pre({ command: RUN, async: true }), script('echo "usage: x" >&2; exit 2'));
    checkMarked('async-guard', oneHook({ command: RUN, asyncRewake: true }, 'Stop'), GUARD);
  });

  it("finds a guard's exit code being hidden", () => {
    for (const tail of ['«|| true»', '«; exit 0»', '«|» tee log'])
      checkMarked('lost-exit-code', pre(`${RUN} ${tail}`), GUARD);
    checkMarked('lost-exit-code', pre(`cat | «xargs» sh -c 'exit 2'`));
    checkMarked('lost-exit-code', pre(`[ ! -x ${RUN} ] || ${RUN}`), GUARD);
    checkMarked('lost-exit-code', pre(`${RUN} || true`), script('exit 0'));
  });

  it('finds a guard on an event that cannot block', () => {
    checkMarked('event-cannot-block', oneHook(RUN), {
      ...script('echo "Blocked: no" >&2\n«exit 2»'),
      severity: 'warning',
    });
    checkMarked('event-cannot-block', oneHook('echo no >&2; «exit 2»', 'PermissionRequest'), {
      message: /JSON decision/,
    });
    checkMarked('event-cannot-block', oneHook(RUN), script('echo "3 lint errors" >&2; exit 2'));
  });

  it('finds answers that the host rejects', () => {
    const answering = (answer: object) => script(`echo '${JSON.stringify(answer)}'`);
    const denial = { hookEventName: 'PreToolUse', permissionDecision: 'deny' };
    const wrong: [object, RegExp][] = [
      [{ '«hookSpecificOutput»': { permissionDecision: 'deny' } }, /lacks "hookEventName"/],
      [{ hookSpecificOutput: { '«hookEventName»': 'PostToolUse', permissionDecision: 'deny' } }, /not "PostToolUse"/],
      [{ '«permissionDecision»': 'deny' }, /inside hookSpecificOutput/],
      [{ '«decision»': 'deny' }, /"block"/],
    ];
    for (const [answer, message] of wrong) checkMarked('invalid-answer', pre(RUN), { ...answering(answer), message });
    checkMarked('invalid-answer', pre(RUN), answering({ hookSpecificOutput: denial }));
    checkMarked(
      'invalid-answer',
      pre(`echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","«permissionDecision»":"ask"}}'`),
      CODEX,
    );
    checkMarked('invalid-answer', oneHook('«echo done»', 'Stop'), CODEX);
    checkMarked('invalid-answer', oneHook('echo done', 'Stop'));
  });

  it('finds words that reach nobody', () => {
    checkMarked('reason-on-stdout', pre('«echo "No"»; exit 2'), { fixed: pre('echo "No" >&2; exit 2') });
    checkMarked('unseen-message', pre('«echo careful >&2»'));
    checkMarked('unseen-message', pre('echo careful >&2; exit 2'));
  });

  it('finds a Stop hook that can loop', () => {
    checkMarked('stop-loop', oneHook('false || «exit 2»', 'Stop'), { severity: 'warning' });
    checkMarked(
      'stop-loop',
      oneHook(`«${RUN}»`, 'SubagentStop'),
      script(`# stop_hook_active\necho '{"decision": "block"}'`),
    );
    checkMarked('stop-loop', oneHook(RUN, 'Stop'), script('grep -q stop_hook_active.:true && exit 0\nexit 2'));
    checkMarked('stop-loop', oneHook(RUN, 'Stop'), script('exit 0'));
  });

  it('finds a timeout in milliseconds', () => {
    const timed = (timeout: number) => oneHook({ command: 'true', timeout });
    checkMarked('timeout-in-milliseconds', marking(timed(30000), '"timeout": 30000'), { fixed: timed(30) });
    const isSafe = (timeout: number) =>
      checkMarked('timeout-in-milliseconds', marking(timed(timeout), `"timeout": ${timeout}`))[0]!.fixes[0]!.safe;
    assert.deepEqual([1000, 1500, 3000, 3500, 4000, 60_000].filter(isSafe), [4000, 60_000]);
    for (const timeout of [600, 900, 1200, 1800, 3600, 86400]) checkMarked('timeout-in-milliseconds', timed(timeout));
  });

  it('finds duplicates, by what each host does with them', () => {
    const first = group('Edit|Write', { command: 'true' });
    const twice = groups(first, group('Write', { command: '«true»' }));
    checkMarked('duplicate-hook', twice, { severity: 'hint', fixed: groups(first) });
    checkMarked('duplicate-hook', twice, { ...CODEX, severity: 'warning' });
    checkMarked('duplicate-hook', groups(first, group('Bash', { command: 'true' })));
    checkMarked('duplicate-hook', groups(first, group('Write', { command: 'true', if: 'Write(*.ts)' })));
  });

  it('finds an async twin, across files too', () => {
    const [guard, twin] = [group('Bash', { command: 'true' }), group('*', { command: '«true»', async: true })];
    checkMarked('async-twin', groups(guard, twin), { severity: 'error' });
    checkMarked('async-twin', groups(group('*', { command: 'true', async: true }), guard));
    const scratch = new Scratch({
      files: {
        '~/.claude/settings.json': groups(guard),
        '.claude/settings.json': groups(group('*', { command: 'true', async: true })),
      },
    });
    const inventory = loadInventory(scratch.places);
    const findings = checkInventory(inventory, scratch.env);
    assert.deepEqual(
      findings.map(({ rule, hookIds }) => [rule, hookIds]),
      [['async-twin', [inventory.hooks[1]!.id]]],
    );
  });

  it('finds a header variable that is not allowed', () => {
    const http = (value: string, allowedEnvVars: string[]) =>
      JSON.stringify(oneHook({ type: 'http', url: 'https://a.invalid', headers: { A: value }, allowedEnvVars }));
    checkMarked('header-variable', http('$ONE «${TWO}»', ['ONE']), {
      fixed: http('$ONE ${TWO}', ['ONE']).replace('"ONE"]', '"ONE", "TWO"]'),
    });
  });

  it('finds a URL without its scheme', () => {
    const to = (url: string) => oneHook({ type: 'http', url });
    checkMarked('dead-url', marking(to('localhost:3000/hook'), '"localhost:3000/hook"'), { severity: 'error' });
    checkMarked('dead-url', to('HTTP://localhost:3000/hook'));
  });
});
