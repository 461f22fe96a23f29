import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Places } from '../../../contract/places';

export function commandExists(name: string, { project, claudeHome }: Places): boolean {
  return [join(project, '.claude'), claudeHome].some(
    (folder) =>
      existsSync(join(folder, 'commands', `${name}.md`)) || existsSync(join(folder, 'skills', name, 'SKILL.md')),
  );
}

/** Where to send work. The feature can be switched on by hand, without the commands that Install adds. */
export function routeIn(places: Places): string {
  return commandExists('delegate', places) ? 'the /delegate command (Skill tool)' : 'a subagent (Agent tool)';
}

/** `/plugin:delegate fix it` is the command `delegate` with the arguments `fix it`. */
export function readInvocation(text: string): { name: string; args: string } {
  const [first = ''] = text.trimStart().split(/\s/, 1);
  return { name: withoutPlugin(first.replace(/^\//, '')), args: text.trim().slice(first.length).trim() };
}

export const withoutPlugin = (name: string): string => name.slice(name.lastIndexOf(':') + 1);
