import { basename, dirname, extname } from 'node:path';
import { isInside, type Places } from '../../../hooks-runtime/contract/places';
import type { Source } from '../manifest';

/** The source that a path is by its name and place, or undefined when it is no hook file. Reads nothing. */
export function sourceAt(file: string, places: Places): Source | undefined {
  const name = basename(file);
  const folder = dirname(file);
  const scope = isInside(places.claudeHome, file) || isInside(places.codexHome, file) ? 'user' : 'project';
  const plugin = { id: basename(dirname(folder)), root: dirname(folder) };
  if (folder === places.codexHome || basename(folder) === '.codex') {
    if (name === 'hooks.json') return { host: 'codex', scope, kind: 'codex-hooks', file };
    if (name === 'config.toml') return { host: 'codex', scope, kind: 'codex-config', file };
  }
  if (folder === places.claudeHome || basename(folder) === '.claude') {
    if (name === 'settings.json') return { host: 'claude', scope, kind: 'settings', file };
    if (name === 'settings.local.json') return { host: 'claude', scope: 'local', kind: 'settings', file };
  }
  if (name === 'hooks.json' && basename(folder) === 'hooks')
    return { host: 'claude', scope: 'plugin', kind: 'plugin-hooks', file, plugin };
  if (name === 'plugin.json' && basename(folder) === '.claude-plugin')
    return { host: 'claude', scope: 'plugin', kind: 'plugin-manifest', file, plugin };
  if (name === 'SKILL.md') return { host: 'claude', scope: 'skill', kind: 'frontmatter', file };
  if (extname(name) === '.md' && basename(folder) === 'agents')
    return { host: 'claude', scope: 'agent', kind: 'frontmatter', file };
  return undefined;
}

/** The source that a file is meant to be: by its path where that tells, otherwise by its content. */
export function classify(file: string, text: string, places: Places): Source {
  const known = sourceAt(file, places);
  if (known) return known;
  if (text.includes('PLUGIN_ROOT')) return { host: 'claude', scope: 'plugin', kind: 'plugin-hooks', file };
  return { host: 'claude', scope: 'project', kind: 'settings', file };
}
