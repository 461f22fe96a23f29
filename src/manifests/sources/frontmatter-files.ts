import { realpathSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import type { Source } from '../manifest';
import type { Survey } from './survey';

/** A skill, a slash command or an agent. Claude Code reads no hooks from a plugin's agents. */
export function frontmatterSource(file: string, scope: 'skill' | 'agent', plugin?: Source['plugin']): Source {
  const belongsIn = plugin && scope === 'agent' ? join(plugin.root, 'hooks', 'hooks.json') : undefined;
  return { host: 'claude', scope, kind: 'frontmatter', file, plugin, belongsIn };
}

/** A Markdown file directly in `skills` is no skill: each needs a folder of its own. */
export function looseSkillSource(file: string, plugin?: Source['plugin']): Source {
  return {
    ...frontmatterSource(file, 'skill', plugin),
    belongsIn: join(dirname(file), basename(file, '.md'), 'SKILL.md'),
  };
}

function markdownIn(survey: Survey, folder: string, visited = new Set<string>()): string[] {
  const paths = survey.list(folder);
  // Links may lead back to a folder that was listed already.
  if (paths.length === 0 || visited.has(realpathSync.native(folder))) return [];
  visited.add(realpathSync.native(folder));
  return paths.flatMap((path) => (extname(path) === '.md' ? [path] : markdownIn(survey, path, visited)));
}

/** The skills, commands and agents in a `.claude` folder or a plugin. */
export function findFrontmatter(survey: Survey, folder: string, plugin?: Source['plugin']): void {
  const [skills, commands, agents] = [join(folder, 'skills'), join(folder, 'commands'), join(folder, 'agents')];
  if (!plugin) for (const path of [skills, commands, agents]) survey.watchPaths.add(path);
  const entries = survey.list(skills);
  for (const file of entries.filter((path) => extname(path) === '.md' && basename(path) !== 'SKILL.md'))
    survey.add(looseSkillSource(file, plugin));
  const skillFiles = [...entries.map((skill) => join(skill, 'SKILL.md')), ...markdownIn(survey, commands)];
  for (const file of skillFiles) survey.add(frontmatterSource(file, 'skill', plugin));
  for (const file of markdownIn(survey, agents)) survey.add(frontmatterSource(file, 'agent', plugin));
}
