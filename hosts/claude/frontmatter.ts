import { basename, dirname, extname, join, sep } from 'node:path';
import { isInside } from '../../base/paths';
import type { Places } from '../../contract/places';
import type { Survey } from '../files/files';
import type { Plugin, Source } from '../files/manifest';
import { otherToolAround } from '../files/other-tools';

/** A skill, a slash command or an agent. Claude Code reads no hooks from a plugin's agents. */
export function frontmatterSource(file: string, scope: 'skill' | 'agent', plugin?: Plugin): Source {
  const belongsIn = plugin && scope === 'agent' ? join(plugin.root, 'hooks', 'hooks.json') : undefined;
  return { host: 'claude', scope, kind: 'frontmatter', file, plugin, belongsIn };
}

/** A Markdown file directly in `skills` is no skill: each needs a folder of its own. */
function looseSkillSource(file: string, plugin?: Plugin): Source {
  return {
    ...frontmatterSource(file, 'skill', plugin),
    belongsIn: join(dirname(file), basename(file, '.md'), 'SKILL.md'),
  };
}

export function markdownSource(
  file: string,
  places: Places,
  pluginAround: () => Plugin | undefined,
): Source | undefined {
  const folders = dirname(file).split(sep);
  const inConfig = folders.includes('.claude') || isInside(places.claudeHome, file);
  const isSkill = basename(file) === 'SKILL.md';
  const home = folders.findLast((folder) => folder === 'agents' || folder === 'commands');
  const isLoose = !isSkill && !home && folders.at(-1) === 'skills';
  if (!isSkill && !home && !isLoose) return undefined;
  const around = pluginAround();
  const plugin = around && !file.slice(around.root.length).split(sep).includes('.claude') ? around : undefined;
  if (!isSkill && !inConfig && !plugin) return undefined;
  if (otherToolAround(plugin ? file.slice(plugin.root.length) : file)) return undefined;
  if (isLoose) return looseSkillSource(file, plugin);
  return frontmatterSource(file, isSkill || home === 'commands' ? 'skill' : 'agent', plugin);
}

/** The skills, commands and agents in a `.claude` folder or a plugin. */
export function findFrontmatter(survey: Survey, folder: string, plugin?: Plugin): void {
  const [skills, commands, agents] = [join(folder, 'skills'), join(folder, 'commands'), join(folder, 'agents')];
  if (!plugin) for (const path of [skills, commands, agents]) survey.watchPaths.add(path);
  const entries = survey.list(skills);
  for (const file of entries.filter((path) => extname(path) === '.md' && basename(path) !== 'SKILL.md'))
    survey.add(looseSkillSource(file, plugin));
  for (const skill of entries) survey.add(frontmatterSource(join(skill, 'SKILL.md'), 'skill', plugin));
  survey.addBelow(commands, '.md', (file) => frontmatterSource(file, 'skill', plugin));
  survey.addBelow(agents, '.md', (file) => frontmatterSource(file, 'agent', plugin));
}
