// Writes hookwright.vsix.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import manifest from '../package.json';
import { built } from '../test/support/built';
import { ROOT, VSIX } from '../test/support/paths';
import { runScript } from './support/script';

const LOCAL_PAGE = '.cache/extension-page.md';

/** An extension's page loads only web addresses, so with no repository it names the manual's files instead. */
function writeLocalPage(): string {
  const page = readFileSync(join(ROOT, 'README.md'), 'utf8')
    .replace(/^!\[.*\n\n/gm, '')
    .replace(/\[([^\]]+)\]\((?!https:)([^)#]+)[^)]*\)/g, '$1 (`$2`)')
    .replace(/^## Manual\n/m, "$&\nThe pages are in the extension's folder.\n");
  mkdirSync(dirname(join(ROOT, LOCAL_PAGE)), { recursive: true });
  writeFileSync(join(ROOT, LOCAL_PAGE), page);
  return LOCAL_PAGE;
}

runScript(async () => {
  built();
  await createVSIX({
    cwd: ROOT,
    packagePath: VSIX,
    // Everything is bundled.
    dependencies: false,
    // The publishing workflow adds the repository, and with it the base of the README's links.
    allowMissingRepository: true,
    readmePath: 'repository' in manifest ? 'README.md' : writeLocalPage(),
  });
});
