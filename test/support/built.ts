import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DIST, ROOT, VSIX } from './paths';

const current = new Set<string>();

const modified = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function newestIn(path: string): number {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return modified(path);
  return Math.max(modified(path), ...readdirSync(path).map((name) => newestIn(join(path, name))));
}

function remakeIfStale(output: string, script: string, inputs: string[]): void {
  if (current.has(output)) return;
  if ([script, ...inputs].some((input) => newestIn(join(ROOT, input)) >= modified(output))) {
    execFileSync(process.execPath, ['--import', 'tsx', script], { cwd: ROOT, stdio: ['ignore', 'ignore', 'inherit'] });
  }
  current.add(output);
}

/** A path in dist/, built first if the sources are newer. */
export function built(path = ''): string {
  remakeIfStale(join(DIST, 'cli.cjs'), 'scripts/build.ts', [
    'base',
    'contract',
    'hosts',
    'src',
    'hooks-runtime',
    'package.json',
    'scripts/support/bundling.ts',
    'scripts/support/runtime-build.ts',
  ]);
  return join(DIST, path);
}

/** The path of the .vsix, packaged first if anything in it is newer. */
export function packaged(): string {
  built();
  remakeIfStale(VSIX, 'scripts/package.ts', [
    'dist',
    'media',
    'schemas',
    'syntaxes',
    'docs',
    'README.md',
    'CHANGELOG.md',
  ]);
  return VSIX;
}
