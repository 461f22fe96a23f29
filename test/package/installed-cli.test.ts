// Uses the developer's own npm, since an install from git fetches the build tools from the registry.
import spawn from 'cross-spawn';
import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../support/paths';
import { run } from '../support/run';
import { Scratch } from '../support/scratch';

function succeed(cwd: string, command: string, ...args: string[]): string {
  const { status, stdout, stderr } = spawn.sync(command, args, { cwd, encoding: 'utf8' });
  assert.equal(status, 0, stderr);
  return stdout;
}

/** The working tree as a repository of its own, so that uncommitted work is tested and dist/ is left alone. */
function copyOfCheckout(): Scratch {
  const copy = new Scratch({ name: 'source' });
  const files = succeed(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), copy.path(file));
  copy.git('init');
  copy.commit('Copy the working tree');
  return copy;
}

const gitUrlOf = (source: Scratch) => `git+${pathToFileURL(source.project).href}`;

async function assertWorksAlone(modules: string, hookwright: string): Promise<void> {
  assert.deepEqual(
    readdirSync(modules).filter((name) => !name.startsWith('.')),
    ['hookwright'],
  );
  assert.ok(!existsSync(join(modules, 'hookwright/node_modules')));

  const user = new Scratch();
  const installed = await run(user, hookwright, ['install']);
  assert.equal(installed.code, 0, installed.stderr);
  assert.ok(user.exists('.claude/hooks/hookwright/hookwright.cjs'));
  assert.equal((await run(user, hookwright, ['check'])).code, 0);

  user.write({ '.claude/settings.local.json': '{ "hooks": ' });
  const checked = await run(user, hookwright, ['check', '--format', 'json']);
  assert.equal(checked.code, 1);
  assert.equal(checked.json.findings[0].file, '.claude/settings.local.json');
}

describe('the command line, outside the checkout', function () {
  this.timeout(400_000);

  it('installs globally from the tarball', async () => {
    const source = copyOfCheckout();
    symlinkSync(join(ROOT, 'node_modules'), source.path('node_modules'));
    succeed(source.project, 'npm', 'pack');
    const tarball = readdirSync(source.project).find((name) => name.endsWith('.tgz'))!;
    const { root: prefix } = new Scratch();
    succeed(prefix, 'npm', 'install', '--global', '--prefix', prefix, source.path(tarball));
    source.remove();
    await assertWorksAlone(join(prefix, 'lib/node_modules'), join(prefix, 'bin/hookwright'));
  });

  it('installs globally from a git URL, as pre-commit does', async () => {
    const { root: prefix } = new Scratch();
    succeed(prefix, 'npm', 'install', '--global', '--install-links', '--prefix', prefix, gitUrlOf(copyOfCheckout()));
    await assertWorksAlone(join(prefix, 'lib/node_modules'), join(prefix, 'bin/hookwright'));
  });

  it('installs into a project from a git URL', async () => {
    const source = copyOfCheckout();
    const target = new Scratch({ files: { 'package.json': { private: true } } });
    succeed(target.project, 'npm', 'install', '--no-audit', gitUrlOf(source));
    source.remove();
    await assertWorksAlone(target.path('node_modules'), target.path('node_modules/.bin/hookwright'));
  });
});
