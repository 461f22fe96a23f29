import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { singleQuoted } from '../../base/shell/quoting';
import { eventually } from '../support/eventually';
import { TOOL_MODULES } from '../support/paths';
import { answerOf, shellCall, succeeds } from '../support/windows/hooks';
import { machineForSuite, type Machine, type Options } from '../support/windows/machine';

const lowerDrive = (path: string) => path.replace(/^./, (drive) => drive.toLowerCase());

function runtime(machine: Machine, input: string, { env, cwd }: Options = {}) {
  const script = machine.path('~/.claude/hookwright/hookwright.cjs');
  return machine.run([machine.node, script, '--host', 'claude', '--scope', 'local'], {
    input,
    cwd,
    env: { CLAUDE_PROJECT_DIR: machine.project, ...env },
  });
}

const evaluate = (machine: Machine, code: string, ...args: string[]) =>
  machine.run([machine.node, '-e', code, ...args], { cwd: machine.path('~/') });

describe('files on Windows', () => {
  describe('a drive letter in lower case', () => {
    const hooks = { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'node "${CLAUDE_PROJECT_DIR}/a.js"' }] }] } };
    const windows = machineForSuite({ '~/.claude/settings.json': hooks });

    it("does not make the user's settings a project's", async () => {
      const machine = windows();
      const cwd = lowerDrive(machine.project);
      const file = lowerDrive(machine.path('~/.claude/settings.json'));
      const { findings } = JSON.parse((await machine.cli(['check', file, '--format', 'json'], { cwd })).stdout);
      // In a project's file the missing script would be an error.
      assert.deepEqual(
        findings.map(({ rule, severity }) => [rule, severity]),
        [['missing-script', 'warning']],
      );
      const home = { cwd: lowerDrive(machine.path('~/')) };
      const listed = JSON.parse(await succeeds(machine.cli(['list', '--format', 'json'], home)));
      assert.deepEqual(
        listed.hooks.map(({ scope }) => scope),
        ['user'],
      );
    });
  });

  describe('the guard', () => {
    const windows = machineForSuite({ '.env': 'TOKEN=made-up\n', 'dist/a.js': '', '~/Documents/a.txt': '' });
    before(() => succeeds(windows().cli(['install', '--scope', 'local', '--enable', 'guard'])));

    const ruleOn = async (input: string, options?: Options) => {
      const stdout = await succeeds(runtime(windows(), input, options));
      return /rule \\"([\w-]+)/.exec(stdout)?.[1] ?? (stdout || 'pass');
    };
    const assertRules = async (tool_name: string, expected: Record<string, string>) => {
      const actual: Record<string, string> = {};
      for (const command of Object.keys(expected))
        actual[command] = await ruleOn(shellCall(windows(), 'claude', command, { tool_name }));
      assert.deepEqual(actual, expected);
    };

    it("reads Git Bash's paths", () => {
      const inBash = (path: string) => singleQuoted(`/${lowerDrive(path).replace(':', '')}`.replaceAll('\\', '/'));
      return assertRules('Bash', {
        [`cd ${inBash(windows().project)} && rm -rf dist`]: 'pass',
        'rm -rf /tmp/build "$TEMP/build" 2>/dev/null': 'pass',
        [`rm -rf ${inBash(windows().project)}`]: 'recursive-delete',
        'rm -rf ~/Documents': 'recursive-delete',
        'cat .ENV': 'secret-file',
      });
    });

    it("reads PowerShell's paths", () =>
      assertRules('PowerShell', {
        'Remove-Item -Recurse -Force .\\dist, $env:TEMP\\build': 'pass',
        'Remove-Item -Recurse $env:USERPROFILE\\Documents': 'recursive-delete',
        'Remove-Item -Recurse ..\\CAFÉ` PROJECT': 'recursive-delete',
        'Get-Content .\\dist\\..\\.env': 'secret-file',
        'Set-Content .claude\\settings.local.json x': 'hook-config',
      }));

    it('knows a file by any spelling of its path', async () => {
      const project = lowerDrive(windows().project);
      const edit = (tool: string, file_path: string) =>
        ruleOn(windows().payload(`claude/PreToolUse.${tool}`, { cwd: project, tool_input: { file_path } }), {
          env: { CLAUDE_PROJECT_DIR: project },
        });
      assert.equal(await edit('Read', `${project}\\.env`), 'secret-file');
      assert.equal(await edit('Write', `${project.replaceAll('\\', '/')}/.GIT/config`), 'git-folder');
      assert.equal(await edit('Write', lowerDrive(windows().path('~/.claude/settings.json'))), 'hook-config');
      assert.equal(await edit('Write', `${project}\\dist\\a.js`), 'pass');
    });
  });

  describe('a file that another program holds', () => {
    const windows = machineForSuite({ '.claude/settings.local.json': { model: 'x' } });

    /** Holds the file until the install's draft has lain beside it for `holdMs`. */
    const installWhileHeld = (holdMs: number) =>
      evaluate(
        windows(),
        `const [cli, cwd] = process.argv.slice(1), file = cwd + '/.claude/settings.local.json';
        const held = fs.openSync(file);
        const child = child_process.spawn(process.execPath, [cli, 'install', '--scope', 'local'], { cwd, stdio: 'inherit' });
        child.on('exit', process.exit);
        const poll = setInterval(() => {
          if (!fs.readdirSync(path.dirname(file)).some((name) => name.endsWith('-tmp'))) return;
          clearInterval(poll);
          setTimeout(() => fs.closeSync(held), ${holdMs});
        }, 5);`.replaceAll('\n', ''),
        windows().cliScript,
        windows().project,
      );

    it('is left alone if it stays held, and replaced once it is let go', async () => {
      const { code, stderr } = await installWhileHeld(600_000);
      assert.equal(code, 1);
      assert.match(stderr, /Cannot write .*settings\.local\.json.*another program holds it/);
      assert.deepEqual(windows().scratch.readJson('.claude/settings.local.json'), { model: 'x' });
      await succeeds(installWhileHeld(100));
      assert.notDeepEqual(windows().handlers('claude', 'local'), []);
    });
  });

  describe('the check service', () => {
    const windows = machineForSuite({
      'tsconfig.json': { compilerOptions: { strict: true, lib: ['es5'], types: [] } },
      'src/old.ts': "export const old: number = 'old';\n",
      '.gitignore': 'node_modules\n',
      '.claude/hookwright.json': { version: 1, features: { checks: { budgetMs: 45_000 } } },
      '../Temporary files/.keep': '',
    });
    let env: Options['env'];
    const services = async () => {
      const folder = windows().path('../Temporary files/hookwright-checks');
      const list = "fs.readdirSync(process.argv[1], { recursive: true }).filter((name) => name.endsWith('pid'))";
      return JSON.parse(await succeeds(evaluate(windows(), `console.log(JSON.stringify(${list}))`, folder)));
    };
    const write = async (file: string, content: string) => {
      const machine = windows();
      machine.scratch.write({ [file]: content });
      const input = machine.payload('claude/PostToolUse.Write', {
        tool_input: { file_path: lowerDrive(machine.path(file)), content },
        tool_response: { type: 'create', originalFile: null },
      });
      return runtime(machine, input, { env });
    };

    before(async () => {
      const machine = windows();
      cpSync(join(TOOL_MODULES, 'typescript'), machine.scratch.path('node_modules/typescript'), { recursive: true });
      // Windows gives TEMP by its 8.3 name wherever the user's name is long.
      const long = machine.path('../Temporary files');
      const short = await succeeds(machine.shell('codex', 'cmd', `for %i in ("${long}") do @echo %~si`));
      assert.match(short, /~/);
      env = { TEMP: short.trim(), TMP: short.trim() };
      await succeeds(machine.cli(['install', '--scope', 'local']));
      await succeeds(runtime(machine, machine.payload('claude/UserPromptSubmit'), { env }));
    });

    it('tells of a new TypeScript error and of no old one, with TEMP under its 8.3 name', async () => {
      const answer = JSON.stringify(answerOf(await write('src/new.ts', "export const count: number = 'one';\n")));
      assert.match(answer, /src\/new\.ts:1:14 TS2322/);
      assert.doesNotMatch(answer, /old\.ts/);
      const [service] = await services();
      const pid = () => windows().scratch.read(`../Temporary files/hookwright-checks/${service.replace('\\', '/')}`);
      const first = pid();
      assert.equal(await succeeds(write('src/fine.ts', 'export const count = 1;\n')), '');
      assert.equal(pid(), first);
    });

    it('keeps no folder of the project from being removed', async () => {
      assert.equal((await services()).length, 1);
      const folder = windows().path('node_modules');
      await succeeds(evaluate(windows(), 'fs.rmSync(process.argv[1], { recursive: true })', folder));
    });

    it('ends with the uninstall', async () => {
      await succeeds(windows().cli(['uninstall', '--scope', 'local']));
      await eventually(async () => (await services()).length === 0);
    });
  });
});
