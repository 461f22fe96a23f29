import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { built } from '../../support/built';
import { payload } from '../../support/fixtures';
import { runCli } from '../../support/run';
import { Scratch } from '../../support/scratch';
import { ORIGINAL, RUNTIME_ARGS, SETTINGS } from './project';

const NOBODY = 65534;
const OWN_MOUNTS = ['--map-root-user', '--mount'];

/** Moves .claude onto a file system that only this process sees, fills that, runs the command, and moves it back. */
const onFullDisk = (kilobytesLeft: number) => [
  'unshare',
  ...OWN_MOUNTS,
  'sh',
  '-ec',
  `mv .claude ../held; mkdir .claude; mount -t tmpfs -o size=1m tmpfs .claude; cp -R ../held/. .claude; rm -r ../held
  head -c ${kilobytesLeft}k /dev/zero >.claude/spare; cat /dev/zero >.claude/filler 2>/dev/null || rm .claude/spare
  status=0; "$@" || status=$?
  rm .claude/filler; cp -R .claude ../held; umount -l .claude; rmdir .claude; mv ../held .claude; exit $status`,
  'sh',
];

interface Trouble {
  name: string;
  cause: RegExp;
  /** Put before the command. */
  wrapper?: string[];
  readOnly?: boolean;
  /** Enough for the runtime's small files. */
  hasSomeRoom?: boolean;
  /** It reaches the check service's folder too. */
  skipsChecks?: boolean;
}

const FULL = /the disk is full\. Free some space/;
const TROUBLES: Trouble[] = [
  { name: 'a read-only folder', cause: /read-only\. Change the permissions/, readOnly: true, skipsChecks: true },
  {
    name: 'a file size limit',
    cause: /leaves no room/,
    wrapper: ['sh', '-c', 'ulimit -f 0; exec "$@"', 'sh'],
    skipsChecks: true,
  },
  { name: 'a full disk', cause: FULL, wrapper: onFullDisk(0) },
  { name: 'a disk that fills during the install', cause: FULL, wrapper: onFullDisk(100), hasSomeRoom: true },
];

function runWith({ wrapper = [], readOnly }: Trouble, scratch: Scratch, [script, ...args]: string[], input = {}) {
  chmodSync(scratch.path('.claude'), readOnly ? 0o555 : 0o755);
  const [command, ...rest] = [...wrapper, process.execPath, join(scratch.root, 'dist', script), ...args];
  const result = spawnSync(command, rest, {
    cwd: scratch.project,
    env: scratch.env,
    input: JSON.stringify(input),
    encoding: 'utf8',
    // Root may write anywhere.
    ...(readOnly && process.getuid?.() === 0 && { uid: NOBODY }),
  });
  chmodSync(scratch.path('.claude'), 0o755);
  return result;
}

describe('a disk that takes no writes', () => {
  for (const trouble of TROUBLES) {
    it(`${trouble.name}: install says why, the agent goes on, and the guard still guards`, async function () {
      const scratch = new Scratch({
        files: { [SETTINGS]: ORIGINAL, '.claude/hookwright.json': { features: { guard: true } } },
      });
      const mount = [...OWN_MOUNTS, 'mount', '-t', 'tmpfs', 'tmpfs', scratch.managed];
      if (trouble.wrapper?.[0] === 'unshare' && spawnSync('unshare', mount).status !== 0) {
        console.log(`Not tested: ${trouble.name}. This system lets no process mount a file system of its own.`);
        this.skip();
      }
      // A copy that another user can read.
      cpSync(built(), join(scratch.root, 'dist'), { recursive: true });
      chmodSync(scratch.root, 0o755);

      const installing = runWith(trouble, scratch, ['cli.cjs', 'install']);
      assert.match(installing.stderr, trouble.cause);
      assert.equal(installing.status, 1);
      assert.equal(scratch.read(SETTINGS), ORIGINAL);

      const answerTo = (name: string, overrides = {}) => {
        const event = payload(scratch, `claude/${name}`, overrides);
        const { status, stdout } = runWith(trouble, scratch, ['runtime/hookwright.cjs', ...RUNTIME_ARGS], event);
        assert.equal(status, 0);
        return stdout;
      };
      const atPrompt = answerTo('UserPromptSubmit');
      if (trouble.hasSomeRoom) assert.equal(atPrompt, '');
      else assert.match(JSON.parse(atPrompt).systemMessage, trouble.cause);
      assert.equal(answerTo('PreToolUse.Bash', { tool_input: { command: 'npm test' } }), '');
      assert.match(
        answerTo('Stop'),
        trouble.skipsChecks ? /^\{"systemMessage":"Hookwright skipped the checks: [^"]*"\}\n$/ : /^$/,
      );
      assert.match(answerTo('PreToolUse.Read', { tool_input: { file_path: scratch.path('.env') } }), /"deny"/);

      assert.equal((await runCli(scratch, ['install'])).code, 0);
      assert.deepEqual((await runCli(scratch, ['check', '--format', 'json'])).json.findings, []);
    });
  }
});
