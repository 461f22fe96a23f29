// Writes hookwright.vsix from a fresh dist/.
import { createVSIX } from '@vscode/vsce';
import { built } from '../test/support/built';
import { ROOT, VSIX } from '../test/support/paths';

built();
void createVSIX({
  cwd: ROOT,
  packagePath: VSIX,
  dependencies: false,
  allowUnusedFilesPattern: true,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
