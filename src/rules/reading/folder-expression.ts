import type { HookEntry } from '../../manifests/manifest';
import { REPOSITORY_ROOT } from './hook-command';

/** How a hook of this host names its project's folder. */
export const projectExpression = ({ source }: HookEntry): string =>
  source.host === 'claude' ? '${CLAUDE_PROJECT_DIR}' : REPOSITORY_ROOT;

export const pluginExpression = ({ source }: HookEntry): string =>
  source.host === 'claude' ? '${CLAUDE_PLUGIN_ROOT}' : '${PLUGIN_ROOT}';

/** A path below a folder expression as one word: quoted for a shell, bare for exec form. */
export function pathWord(hook: HookEntry, expression: string, rest: string): string {
  const path = rest.replaceAll('\\', '/').replace(/^\.\//, '');
  const below = path && `/${path}`;
  return hook.args ? expression + below : `"${expression}${below.replace(/["$`]/g, '\\$&')}"`;
}
