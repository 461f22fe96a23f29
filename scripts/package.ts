// Writes hookwright.vsix.
import { createVSIX } from '@vscode/vsce';
import manifest from '../package.json';
import { built } from '../test/support/built';
import { ROOT, VSIX } from '../test/support/paths';
import { runScript } from './support/script';

runScript(async () => {
  built();
  await createVSIX({
    cwd: ROOT,
    packagePath: VSIX,
    // Everything is bundled.
    dependencies: false,
    // The publishing workflow adds the repository, and with it the base of the README's links.
    allowMissingRepository: true,
    rewriteRelativeLinks: 'repository' in manifest,
  });
});
