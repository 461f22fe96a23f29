import spawn from 'cross-spawn';
import { once } from 'node:events';
import which from 'which';
import { canUseDesktop, DESKTOP_FLAGS, desktopEnv } from '../../test/support/editor/desktop';
import type { Profile } from '../../test/support/editor/profile';
import type { Scratch } from '../../test/support/scratch';

const ON_MACOS = '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code';

/** Opens desktop VS Code, if there is one that works. `closed` settles when its window does. */
export function openDesktop(
  scratch: Scratch,
  profile: Profile,
  vsix: string,
): { closed: Promise<unknown> } | undefined {
  const code = ['code', 'code-insiders', 'codium', ON_MACOS]
    .map((name) => which.sync(name, { nothrow: true }))
    .find(Boolean);
  if (!code || !canUseDesktop()) return undefined;

  const env = desktopEnv(scratch);
  const flags = [...profile.flags, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
  spawn.sync(code, [...flags, '--install-extension', vsix], { env });
  // Over SSH or in WSL, `code` is a relay that installs nothing here, whatever its exit code.
  const installed = spawn.sync(code, [...flags, '--list-extensions'], { env, encoding: 'utf8' });
  if (!installed.stdout?.includes('hookwright.hookwright')) return undefined;

  const window = spawn(code, [...flags, ...DESKTOP_FLAGS, '--new-window', '--wait', scratch.project], {
    env,
    stdio: 'ignore',
  });
  return { closed: once(window, 'exit') };
}
