import { hosts } from '../../../hosts/hosts';
import type { HookEntry } from '../../manifests/manifest';
import { REPOSITORY_ROOT } from './hook-command';

function expressionFor(ending: string, { source }: HookEntry): string | undefined {
  const variable = hosts[source.host].variables.find(({ name }) => name.endsWith(ending));
  return variable && `\${${variable.name}}`;
}

/** How a hook of this host names its project's folder. */
export const projectExpression = (hook: HookEntry): string => expressionFor('_PROJECT_DIR', hook) ?? REPOSITORY_ROOT;

/** Without a variable for it, a hook can name only the repository's root. */
export const hasProjectVariable = (hook: HookEntry): boolean => projectExpression(hook) !== REPOSITORY_ROOT;

export const pluginExpression = (hook: HookEntry): string => expressionFor('PLUGIN_ROOT', hook) ?? '${PLUGIN_ROOT}';

/** A path below a folder expression as one word: quoted for a shell, bare for exec form. */
export function pathWord(hook: HookEntry, expression: string, rest: string): string {
  const path = rest.replaceAll('\\', '/').replace(/^\.\//, '');
  const below = path && `/${path}`;
  return hook.args ? expression + below : `"${expression}${below.replace(/["$`]/g, '\\$&')}"`;
}
