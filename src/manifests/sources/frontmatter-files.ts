import { extname, join } from 'node:path';
import type { Source } from '../manifest';
import type { Survey } from './survey';

const MAX_FOLDER_DEPTH = 4;

/** A skill, a slash command or an agent. Claude Code reads no hooks from a plugin's agents. */
export function frontmatterSource(file: string, scope: 'skill' | 'agent', plugin?: Source['plugin']): Source {
  const belongsIn = plugin && scope === 'agent' ? join(plugin.root, 'hooks', 'hooks.json') : undefined;
  return { host: 'claude', scope, kind: 'frontmatter', file, plugin, belongsIn };
}

function markdownIn(survey: Survey, folder: string, depth = 0): string[] {
  return survey.list(folder).flatMap((path) => {
    if (extname(path) === '.md') return [path];
    return depth < MAX_FOLDER_DEPTH ? markdownIn(survey, path, depth + 1) : [];
  });
}

/** The skills, commands and agents in a `.claude` folder or a plugin. */
export function findFrontmatter(survey: Survey, folder: string, plugin?: Source['plugin']): void {
  const [skills, commands, agents] = [join(folder, 'skills'), join(folder, 'commands'), join(folder, 'agents')];
  if (!plugin) for (const path of [skills, commands, agents]) survey.watchPaths.add(path);
  const skillFiles = [...survey.list(skills).map((skill) => join(skill, 'SKILL.md')), ...markdownIn(survey, commands)];
  for (const file of skillFiles) survey.add(frontmatterSource(file, 'skill', plugin));
  for (const file of markdownIn(survey, agents)) survey.add(frontmatterSource(file, 'agent', plugin));
}
