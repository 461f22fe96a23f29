import { spawnSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import type { Places } from '../../contract/places';
import type { Interpreter } from '../../hosts/wiring/launcher';
import { installedPrograms } from './programs';

export const OLDEST_NODE = 20;

function isRecentNode(path: string): boolean {
  if (realpathSync(path) === realpathSync(process.execPath)) return true;
  const { stdout } = spawnSync(path, ['--version'], { encoding: 'utf8', timeout: 5000, windowsHide: true });
  return Number(/^v(\d+)/.exec(stdout ?? '')?.[1]) >= OLDEST_NODE;
}

/** A Node on PATH that is new enough, never one that the project supplies. */
export function nodeOnPath(places: Places, env: NodeJS.ProcessEnv): string | undefined {
  return installedPrograms('node', places, env).find(isRecentNode);
}

/** The name on PATH is preferred to the file behind it, since package managers keep that name across upgrades. */
export function findInterpreter(places: Places, env: NodeJS.ProcessEnv): Interpreter {
  const node = nodeOnPath(places, env);
  if (!node) return { path: process.execPath, isEditor: process.versions.electron !== undefined };
  // fnm's link lasts only as long as its shell.
  return { path: node.includes('fnm_multishells') ? realpathSync(node) : node, isEditor: false };
}
