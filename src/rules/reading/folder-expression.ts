import { hosts } from '../../../hosts/hosts';
import type { HostVariable } from '../../../hosts/model';
import type { HookEntry } from '../../manifests/manifest';
import { REPOSITORY_ROOT } from './hook-command';

function expressionFor(
  holdsIt: (variable: HostVariable) => boolean | undefined,
  { source }: HookEntry,
): string | undefined {
  const variable = hosts[source.host].variables.find(holdsIt);
  return variable && `\${${variable.name}}`;
}

/** How a hook of this host names its project's folder. */
export const projectExpression = (hook: HookEntry): string =>
  expressionFor(({ isProject }) => isProject, hook) ?? REPOSITORY_ROOT;

/** Without a variable for it, a hook can name only the repository's root. */
export const hasProjectVariable = (hook: HookEntry): boolean => projectExpression(hook) !== REPOSITORY_ROOT;

export const pluginExpression = (hook: HookEntry): string =>
  expressionFor(({ name, isPluginRoot }) => isPluginRoot ?? name.endsWith('PLUGIN_ROOT'), hook) ?? '${PLUGIN_ROOT}';

/** The variable at the start of a text, if it is one that the host itself replaces by a quoted value. */
export const quotedByHost = ({ source }: HookEntry, text: string): string | undefined =>
  hosts[source.host].variables.find((variable) => variable.quotedByHost && text.startsWith(`$${variable.name}`))?.name;

/** A path below a folder expression as one word: quoted for a shell, bare for exec form. */
export function pathWord(hook: HookEntry, expression: string, rest: string): string {
  const path = rest.replaceAll('\\', '/').replace(/^\.\//, '');
  const below = path && `/${path}`;
  return hook.args ? expression + below : `"${expression}${below.replace(/["$`]/g, '\\$&')}"`;
}
