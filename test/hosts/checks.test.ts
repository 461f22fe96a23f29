import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { configureChecks, openFindings, PATIENT, reported, serviceProcesses, stillRunning } from '../support/checks';
import { runClaude } from '../support/claude';
import { runCodex } from '../support/codex';
import { eventually } from '../support/eventually';
import { runCli } from '../support/run';
import { Scratch } from '../support/scratch';

const OLD_ERROR = 'count: int = "none"\n';
const UNSAFE = 'import pickle\n\nsize: int = "big"\nvalue = pickle.loads(b"")\n';
const FILES = {
  'old.py': OLD_ERROR,
  'dirty.py': 'size: int = 1\n',
  'shop/__init__.py': '',
  'shop/prices.py': 'def total(net: int) -> int:\n    return net\n',
  'shop/cart.py': 'from .prices import total\n\nSUM = total(1)\n',
};

/** Findings of commands and callers may come with any later event. */
const allReported = (told: string[]) => [...new Set(told.flatMap(reported))].sort();

async function uninstallEndsEverything(scratch: Scratch, host: string) {
  const processes = serviceProcesses(scratch);
  assert.ok(processes.length >= 2, 'the service and Pyright are warm');
  await runCli(scratch, ['uninstall', '--host', host]);
  await eventually(() => assert.deepEqual(stillRunning(processes), []));
}

describe('checks with real hosts', function () {
  this.timeout(180_000);

  it('tells Claude Code only its own errors, in a folder that is no repository', async () => {
    const scratch = new Scratch({ tools: ['ruff', 'pyright'], files: FILES });
    execFileSync('python3', ['-m', 'venv', '--without-pip', scratch.path('.venv')]);
    const site = `.venv/lib/${readdirSync(scratch.path('.venv/lib'))[0]}/site-packages`;
    scratch.write({ [`${site}/only_here.py`]: 'def greet(name: str) -> str: ...\n' });
    configureChecks(scratch, PATIENT);
    await runCli(scratch, ['install']);
    const write = (file: string, content: string) => ({
      tool: 'Write',
      input: { file_path: scratch.path(file), content },
    });
    const read = (file: string) => ({ tool: 'Read', input: { file_path: scratch.path(file) } });
    const bash = (command: string) => ({ tool: 'Bash', input: { command } });

    const { told } = await runClaude(scratch, {
      turns: [
        write('app.py', UNSAFE),
        write('app.py', 'size: int = 1\n'),
        read('old.py'),
        write('old.py', `"""Moved."""\n\n${OLD_ERROR}`),
        write('old.py', `${OLD_ERROR}"""Moved."""\n\n${OLD_ERROR}`),
        write('shop/hello.py', 'from only_here import greet\n\nfrom .prices import total\n\ngreet(total(1))\n'),
        read('shop/prices.py'),
        write('shop/prices.py', 'def total(net: int, tax: int = 0, *, rate: int) -> int:\n    return net\n'),
        () => {
          process.kill(serviceProcesses(scratch)[0]!.pid, 'SIGKILL');
          return bash(`sed -i.bak 's/= 1/= "one"/' dirty.py`);
        },
        bash(`cat > made.py <<'END'\nname: str = 1\nEND\nexit 3`),
        { text: 'Done.' },
        { text: 'I will leave those.' },
      ],
    });

    assert.deepEqual(reported(told[1]!), ['app.py:3:13 reportAssignmentType', 'app.py:4:9 S301']);
    assert.doesNotMatch(told[2]! + told[4]!, /Hookwright/);
    assert.deepEqual(reported(told[5]!), ['old.py:1:14 reportAssignmentType']);
    assert.deepEqual(reported(told[6]!), ['shop/hello.py:5:7 reportArgumentType']);
    assert.deepEqual(allReported([told[11]!]), [
      'dirty.py:1:13 reportAssignmentType',
      'made.py:1:13 reportAssignmentType',
      'old.py:1:14 reportAssignmentType',
      'shop/cart.py:3:7 reportCallIssue',
      'shop/hello.py:5:7 reportCallIssue',
    ]);
    assert.match(told[11]!, /cart\.py.*after your edit of shop\/prices\.py/);
    assert.equal(told.length, 12, 'one reminder, and no loop');
    assert.ok(!openFindings(scratch).some(({ file }) => file === 'app.py'));
    await uninstallEndsEverything(scratch, 'claude');
  });

  it('tells the subagent whose command wrote an error, and not the one that ran another meanwhile', async () => {
    const scratch = new Scratch({ tools: ['ruff'], files: { 'a.py': 'a = 1\n' } });
    configureChecks(scratch, { ...PATIENT, disable: ['pyright'] });
    await runCli(scratch, ['install']);
    const bash = (command: string) => ({ tool: 'Bash', input: { command } });
    const until = (file: string) => `until test -e ${file}; do sleep 0.1; done`;
    const spawn = (prompt: string) => ({
      tool: 'Agent',
      input: { description: 'Work', prompt, run_in_background: false },
    });

    const { requests } = await runClaude(scratch, {
      turns: [{ tools: [spawn('WRITER'), spawn('LOOKER')] }, { text: 'Done.' }, { text: 'No.' }],
      threads: {
        WRITER: [
          bash(`echo 'b = missing' >> a.py; touch written; ${until('looked')}`),
          { text: 'Done.' },
          { text: 'No.' },
        ],
        LOOKER: [bash(`${until('written')}; ls`), bash('ls'), bash('touch looked'), { text: 'Done.' }],
      },
    });

    const toldIn = (thread: string) =>
      requests.flatMap((request) => (request.thread === thread ? [request.told] : [])).join('\n');
    assert.match(toldIn('WRITER'), /your changes .*\na\.py:2:5 F821/);
    assert.doesNotMatch(toldIn('LOOKER'), /Hookwright/);
  });

  it('tells Codex about a patch of several files, and a command on a file that was already dirty', async () => {
    const scratch = new Scratch({ tools: ['ruff', 'pyright'], files: FILES, git: true });
    scratch.commit('Start');
    scratch.write({ 'dirty.py': `${OLD_ERROR}size: int = 1\n` });
    configureChecks(scratch, PATIENT);
    await runCli(scratch, ['install', '--host', 'codex']);
    const patch = [
      '*** Begin Patch',
      '*** Add File: app.py',
      ...UNSAFE.trimEnd()
        .split('\n')
        .map((line) => `+${line}`),
      '*** Update File: old.py',
      '*** Move to: older.py',
      '@@',
      '+first = unknown',
      ` ${OLD_ERROR}*** End Patch`,
    ].join('\n');

    const { told } = await runCodex(scratch, {
      bypassHookTrust: true,
      turns: [{ patch }, { shell: `sed -i.bak 's/= 1/= "one"/' dirty.py; false` }, { text: 'Done.' }, { text: 'No.' }],
    });

    const fromPatch = ['app.py:3:13 reportAssignmentType', 'app.py:4:9 S301'];
    const plain = told.map((text) => text.replace(/<[^>\n]*>/g, '\n'));
    assert.deepEqual(allReported([plain[1]!]), fromPatch);
    assert.deepEqual(
      allReported([plain[3]!]),
      [...fromPatch, 'dirty.py:2:13 reportAssignmentType', 'older.py:1:9 F821'].sort(),
    );
    assert.equal(told.length, 4, 'one reminder, and no loop');
    await uninstallEndsEverything(scratch, 'codex');
  });
});
