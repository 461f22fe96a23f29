// Repositories in the states that an agent meets, and the tables of commands that the guard judges in them.
import assert from 'node:assert/strict';
import { rmSync, symlinkSync } from 'node:fs';
import { judge } from '../../hooks-runtime/features/guard/guard.bundle';
import { decodeEvent } from '../../hosts/wires';
import { payload, readFixture } from './fixtures';
import { Scratch } from './scratch';

/** The commands of a fixture, each with the `[heading]` that it stands under. */
export function tableOfCommands(file: string): { heading: string; command: string }[] {
  let heading = '';
  return readFixture(`guard/${file}`)
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .flatMap((line) => {
      if (!/^\[[a-z -]+\]$/.test(line)) return [{ heading, command: line.replace(/(?<!\\)\\n/g, '\n') }];
      heading = line.slice(1, -1);
      return [];
    });
}

/** `pass`, or the decision and its rule. */
export function verdictOn(
  scratch: Scratch,
  tool: string,
  input: object,
  options = {},
  host: 'claude' | 'codex' = 'claude',
): string {
  const call = payload(scratch, `${host}/PreToolUse.Bash`, { tool_name: tool, tool_input: input });
  const found = judge(decodeEvent(host, call, {})!, {
    places: scratch.places,
    env: scratch.env,
    trusted: true,
    options: { deny: [], ask: [], allow: [], ...options },
  });
  return found ? `${found.decision} ${found.rule}` : 'pass';
}

const PLAIN_FILES = `README.md package.json package-lock.json src/app.ts src/staged.ts src/util.ts docs/guide.md
  docs/old.md legacy/a.js packages/web/index.ts release/notes.txt config/local.json .env.example`.split(/\s+/);

const ALIASES = {
  st: 'status -sb',
  lg: 'log --graph --pretty=format:%C(yellow)%h%Creset',
  co: 'checkout',
  unstage: 'reset HEAD --',
  discard: 'checkout --',
  undo: 'discard',
  nuke: '!git reset --hard && git clean -fd',
  wipe: '!git checkout -- .',
  back: '!f() { git checkout HEAD -- "$1"; }; f',
  yolo: 'commit --no-verify',
};

function committedRepository(): Scratch {
  const scratch = new Scratch({
    git: true,
    files: {
      ...Object.fromEntries([...PLAIN_FILES, 'docs/read me.md'].map((file) => [file, `${file}\n`])),
      '.gitignore': '.env\n*.log\n',
      '.env': 'API_TOKEN=made-up-for-a-test\n',
      '.env.test': '# For the test suite\nLOG_LEVEL=debug\nAPI_KEY=dummy\nDATABASE_URL=postgres://localhost/test\n',
      '.env.ci': 'DB_PASSWORD=made-up-for-a-test\n',
      '.env.staging': 'DB_PASSWORD=made-up-for-a-test\n',
      '.envrc': 'use flake\n',
      'packages/web/.env.development': 'VITE_API_URL=http://localhost:8080\n',
      'packages/web/.env.ci': 'CI=true\n',
      'config/master.key': 'made up\n',
    },
  });
  scratch.git('tag', 'v1.0.0');
  scratch.git('branch', 'merged-topic');
  scratch.git('branch', 'release');
  scratch.git('switch', '--create', 'feature/login');
  scratch.write({ 'src/util.ts': 'login\n', 'notes.txt': 'login\n', 'run.log': 'login\n', 'plans/a.md': 'login\n' });
  scratch.git('add', '--force', 'run.log');
  scratch.commit('Add login');
  scratch.git('switch', 'main');
  scratch.write({ 'src/util.ts': 'main\n', '.env.staging': 'STAGE=staging\n' });
  scratch.commit('Take a password out');
  scratch.git('update-ref', 'refs/remotes/origin/main', 'main');
  for (const [name, text] of Object.entries(ALIASES)) scratch.git('config', `alias.${name}`, text);
  return scratch;
}

const STATES: Record<string, (scratch: Scratch) => void> = {
  clean: () => {},
  editing: (scratch) => {
    const changed = ['src/app.ts', 'src/staged.ts', 'src/added.ts', 'release/notes.txt', 'config/local.json'];
    scratch.git('update-index', '--assume-unchanged', 'config/local.json');
    scratch.write(Object.fromEntries([...changed, 'notes.txt', 'run.log', 'plans'].map((file) => [file, 'work\n'])));
    scratch.write({ '.env.local': 'LOG_LEVEL=debug\n' });
    scratch.git('add', 'src/staged.ts', 'src/added.ts');
    symlinkSync('README.md', scratch.path('link.md'));
  },
  deleted: (scratch) => {
    rmSync(scratch.path('src/util.ts'));
    scratch.git('rm', 'docs/old.md');
    rmSync(scratch.path('README.md'));
    scratch.write({ 'README.md/draft.md': 'work\n' });
  },
  conflict: (scratch) => assert.throws(() => scratch.git('merge', 'feature/login')),
};

const repositories = new Map<string, Scratch>();

/** Shared, since judging a command changes nothing. */
export function repositoryIn(state: string): Scratch {
  let scratch = repositories.get(state);
  if (!scratch?.exists('.git')) {
    scratch = committedRepository();
    STATES[state]!(scratch);
    repositories.set(state, scratch);
  }
  return scratch;
}

/** The commands of a table whose headings are states, split by whether the guard lets them through. */
export function judgeTable(file: string): { passed: string[]; stopped: string[] } {
  const judged = { passed: [] as string[], stopped: [] as string[] };
  for (const { heading, command } of tableOfCommands(file)) {
    const [state = '', powershell] = heading.split(' ');
    const verdict = verdictOn(repositoryIn(state), powershell ? 'PowerShell' : 'Bash', { command });
    judged[verdict === 'pass' ? 'passed' : 'stopped'].push(command);
  }
  return judged;
}
