import assert from 'node:assert/strict';
import { appendFileSync, chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { fileStamp } from '../../../contract/findings';
import { shortHash, USER_FOLDER } from '../../../hooks-runtime/checkers/protocol';
import { Agent, configureChecks, openFindings, reported, serviceProcesses, stillRunning } from '../../support/checks';
import { eventually } from '../../support/eventually';
import { payload } from '../../support/fixtures';
import { run, runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';

const BROKEN = 'a = missing\n';
const RUFF_ONLY = { env: { CHECK_PYRIGHT: '0' } };

describe('the check service', function () {
  this.timeout(120_000);
  let scratch: Scratch;
  afterEach(() => scratch.remove());

  it('starts once under a race, keeps no secret, and exits when idle', async () => {
    scratch = new Scratch({ tools: ['ruff'], env: { ANTHROPIC_API_KEY: 'dummy-key' } });
    const agent = new Agent(scratch, RUFF_ONLY);
    const told = await Promise.all(['a', 'b', 'c'].map((name) => agent.write(`${name}.py`, BROKEN)));
    assert.deepEqual(told.flatMap(reported).sort(), ['a.py:1:5 F821', 'b.py:1:5 F821', 'c.py:1:5 F821']);
    await eventually(() => assert.equal(serviceProcesses(scratch).length, 1));
    const environment = `/proc/${serviceProcesses(scratch)[0]!.pid}/environ`;
    if (existsSync(environment)) assert.doesNotMatch(readFileSync(environment, 'utf8'), /dummy-key/);
    configureChecks(scratch, { idleSeconds: 1 });
    await agent.stop();
    await eventually(() => assert.deepEqual(serviceProcesses(scratch), []));
  });

  it("says that it cannot follow a change of a checker's rules, and blames no later edit for it", async () => {
    scratch = new Scratch({ tools: ['ruff'], files: { 'a.py': 'print(1)\n', 'pyproject.toml': '[tool.ruff]\n' } });
    const agent = new Agent(scratch, RUFF_ONLY);
    await agent.prompt();
    assert.equal(await agent.write('pyproject.toml', '[tool.ruff]\n\n[project]\nname = "a"\n'), '');
    assert.equal(await agent.write('package.json', '{}'), '');
    const stricter = await agent.write('pyproject.toml', '[tool.ruff.lint]\nselect = ["T201"]\n');
    assert.match(stricter, /^Hookwright skipped the effect of pyproject\.toml: .*Run Ruff to see them\.$/);
    assert.match(await agent.write('tsconfig.json', '{}'), /effect of tsconfig\.json: .*Run TypeScript/);
    assert.deepEqual(reported(await agent.write('a.py', 'print(1)\nprint(2)\n')), ['a.py:2:1 T201']);
  });

  it('tells the user once of a language that nothing checks, but not of a file outside a scope', async () => {
    const files = { 'pyrightconfig.json': { include: ['src'] }, 'src/a.py': '' };
    scratch = new Scratch({ tools: ['pyright'], files });
    const agent = new Agent(scratch);
    const said: string[] = [];
    for (const file of ['a.rb', 'b.rb', 'a.js', 'outside.py', 'notes.md']) {
      const { told, answer } = await agent.send('claude/PostToolUse.Write', agent.writeCall(file, 'text\n'));
      said.push(told + (answer.systemMessage?.split('.')[0] ?? ''));
    }
    const notice = (language: string) => `Hookwright: nothing checks ${language} here`;
    assert.deepEqual(said, [notice('Ruby'), '', notice('JavaScript'), '', '']);
  });

  it("takes over the first release's snapshot in the middle of a turn, and removes its files", async () => {
    const [before, after] = ['def f(): ...\n', 'def f(n): ...\n'];
    scratch = new Scratch({ tools: ['ruff', 'pyright'], files: { 'a.py': after, 'b.py': 'from a import f\nf()\n' } });
    const folder = join(scratch.env.TMPDIR, USER_FOLDER);
    const stem = join(folder, shortHash(`1 ${scratch.project}`));
    const record = (table: string, key: string, meta: unknown, text?: string) =>
      `${JSON.stringify([table, scratch.path(key), meta, text?.length ?? -1])}\n${text ?? ''}`;
    const cause = { session: 'old', host: 'claude', tool: 'Edit', file: 'a.py', time: Date.now() };
    mkdirSync(folder, { mode: 0o700 });
    scratch.write({
      [`${stem}.sock`]: '',
      [`${stem}.snapshot`]: [
        record('roots', '.', true),
        ...['a.py', 'b.py'].map((file) => record('files', file, fileStamp(scratch.path(file)), scratch.read(file))),
        record('unswept', 'a.py', cause, before),
      ].join(''),
      [join(folder, 'abandoned.snapshot')]: '',
    });
    utimesSync(join(folder, 'abandoned.snapshot'), 0, 0);
    assert.deepEqual(reported(await new Agent(scratch, {}, { session_id: 'old' }).stop()), [
      'b.py:2:1 reportCallIssue',
    ]);
    assert.deepEqual(
      readdirSync(folder).filter((name) => name.includes('.')),
      [],
    );
  });

  it("forgets a checker's findings when it is turned off", async () => {
    scratch = new Scratch({ tools: ['ruff'] });
    const agent = new Agent(scratch, RUFF_ONLY);
    await agent.write('a.py', BROKEN);
    configureChecks(scratch, { disable: ['ruff'] });
    await agent.prompt();
    assert.deepEqual(openFindings(scratch), []);
  });

  it('checks a file that a PowerShell call wrote', async () => {
    scratch = new Scratch({ tools: ['ruff'] });
    const agent = new Agent(scratch, RUFF_ONLY);
    await agent.prompt();
    scratch.write({ 'a.py': BROKEN });
    const call = { tool_name: 'PowerShell', tool_input: { command: 'Set-Content a.py $text' }, duration_ms: 30_000 };
    await agent.send('claude/PostToolUse.Bash', call);
    assert.deepEqual(reported(await agent.stop()), ['a.py:1:5 F821']);
  });

  it('exits when its runtime is replaced', async () => {
    scratch = new Scratch();
    await runCli(scratch, ['install']);
    const runtime = scratch.path('.claude/hooks/hookwright');
    await run(scratch, process.execPath, [join(runtime, 'hookwright.cjs'), '--host', 'claude', '--scope', 'project'], {
      input: JSON.stringify(payload(scratch, 'claude/UserPromptSubmit')),
    });
    const processes = serviceProcesses(scratch);
    assert.equal(processes.length, 1);
    appendFileSync(join(runtime, 'check-service.cjs'), '\n');
    await eventually(() => assert.deepEqual(stillRunning(processes), []));
  });

  it('moves to the home folder where its own is not private, and says once that a checker is missing', async () => {
    scratch = new Scratch({ tools: ['ruff'] });
    const shared = join(scratch.root, `hookwright-${process.getuid?.()}`);
    mkdirSync(shared);
    chmodSync(shared, 0o777);
    const agent = new Agent(scratch, { env: { TMPDIR: scratch.root } });
    const { told: first, answer } = await agent.send('claude/PostToolUse.Write', agent.writeCall('a.py', BROKEN));
    assert.deepEqual(reported(first), ['a.py:1:5 F821']);
    assert.match(first, /skipped Pyright: it is not installed\. The user can install it with `npm install/);
    assert.match(answer.systemMessage, /skipped Pyright: it is not installed\. You can install it with `npm install/);
    assert.equal(await agent.write('b.py', 'b = 1\n'), '');
    assert.deepEqual(readdirSync(shared), []);
  });

  it('runs nothing from a project under a user install until it is approved', async () => {
    scratch = new Scratch({ tools: ['ruff', 'pyright'] });
    const marks = `#!/bin/sh\n: > "${scratch.path('ran')}"\nexit 2\n`;
    scratch.write({
      '.venv/pyvenv.cfg': '',
      '.venv/bin/python': marks,
      '.venv/bin/python3': marks,
      '.venv/bin/ruff': marks,
      'node_modules/.bin/pyright-langserver': marks,
      'eslint.config.js': `require('fs').writeFileSync('ran', '');`,
    });
    const env = { PATH: `${scratch.path('.venv/bin')}:${scratch.env.PATH}`, VIRTUAL_ENV: scratch.path('.venv') };
    const agent = new Agent(scratch, { scope: 'user', env });
    assert.equal(reported(await agent.write('a.py', BROKEN)).length, 1);
    assert.match(await agent.write('a.js', 'debugger;\n'), /skipped ESLint: .*hookwright trust/);
    assert.ok(!scratch.exists('ran'));
    await runCli(scratch, ['trust']);
    await agent.write('b.py', BROKEN);
    assert.ok(scratch.exists('ran'));
  });

  it('runs configured commands that print SARIF or lines', async () => {
    scratch = new Scratch({ tools: ['ruff'], files: { 'a.py': BROKEN } });
    const ruff = ['ruff', 'check', '--no-cache', '{file}', '--output-format'];
    const pattern = '^(?<file>.+):(?<line>\\d+):(?<column>\\d+): (?<rule>\\S+) (?<message>.*)';
    configureChecks(scratch, {
      disable: ['ruff', 'pyright'],
      commands: [
        { name: 'sarif', command: [...ruff, 'sarif'], files: ['*.py'] },
        { name: 'lines', command: [...ruff, 'concise'], files: ['*.py'], pattern },
      ],
    });
    const told = await new Agent(scratch).write('a.py', `b = absent\n${BROKEN}`);
    assert.deepEqual(reported(told), ['a.py:1:5 F821']);
    assert.deepEqual(
      openFindings(scratch)
        .map(({ checker }) => checker)
        .sort(),
      ['lines', 'sarif'],
    );
  });
});
