// Plain JavaScript with no dependencies, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

/** The first package that the lock file requires and node_modules lacks in that version. */
function firstStale(folder) {
  const { packages } = readJson(join(folder, 'package-lock.json'));
  return Object.keys(packages).find((path) => {
    if (path === '' || packages[path].optional || packages[path].devOptional) return false;
    const manifest = join(folder, path, 'package.json');
    return !existsSync(manifest) || readJson(manifest).version !== packages[path].version;
  });
}

/** Brings a folder's node_modules in line with its lock file. Returns why it could not, if so. */
export function installPackages(folder) {
  const stale = firstStale(folder);
  if (!stale) return undefined;
  const modules = join(folder, 'node_modules');
  if (lstatSync(modules, { throwIfNoEntry: false })?.isSymbolicLink()) {
    return `${stale} is missing or out of date, and ${modules} is a link, which "npm ci" would empty. Update its target.`;
  }
  console.log(`Installing the npm packages of ${folder}`);
  // Without scripts, so that "prepare" does not build what the caller builds next. No pinned package needs its own.
  // Not global, even when an "npm install --global" of this repository is what called us.
  const { status } = spawnSync('npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund', {
    cwd: folder,
    stdio: 'inherit',
    shell: true,
  });
  return status === 0 ? undefined : `"npm ci" failed in ${folder}. Its own message is above.`;
}
