// Usage: node scripts/bootstrap.mjs SCRIPT [ARGUMENT...]
// Installs the npm packages if they are missing or stale, then runs a TypeScript script in this process.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { installPackages } from './support/npm-packages.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));

const failure = installPackages(root);
if (failure) {
  console.error(failure);
  process.exit(1);
}

const require = createRequire(import.meta.url);
process.argv.splice(1, 2, join(root, process.argv[2]));
await import('tsx');
require(process.argv[1]);
