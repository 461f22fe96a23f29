import { extname, join } from 'node:path';
import type { Places } from '../../../contract/places';
import type { Manifest, Source } from '../manifest';
import { findClaudePlugins, type PluginState } from './claude-plugins';
import { findFrontmatter } from './frontmatter-files';
import { standardSource } from './standard';
import { repositoryOf, type Survey } from './survey';

export interface ClaudeSetup {
  /** The settings files that load, the weakest first. */
  settings: Manifest[];
  /** By its root, each plugin that Claude Code finds. */
  plugins: Map<string, PluginState>;
}

function settingsSources(survey: Survey, places: Places, managed: string): Source[] {
  const policies = join(managed, 'managed-settings.d');
  survey.watchPaths.add(policies);
  const policyFiles = [
    join(managed, 'managed-settings.json'),
    ...survey.list(policies).filter((file) => extname(file) === '.json'),
  ];
  const { main } = repositoryOf(places.project);
  // A repository's local settings also hold in its subfolders and worktrees.
  const inherits = process.platform !== 'win32' && main !== places.home;
  return [
    standardSource(places, 'claude', 'user'),
    standardSource(places, 'claude', 'project'),
    standardSource(places, 'claude', 'local'),
    ...(inherits ? [standardSource({ ...places, project: main }, 'claude', 'local')] : []),
    ...policyFiles.map((file): Source => ({ host: 'claude', scope: 'managed', kind: 'settings', file })),
  ];
}

/** Reads all that Claude Code reads when it starts in the project's folder. */
export function findClaudeSources(survey: Survey, places: Places, managed: string): ClaudeSetup {
  const settings = settingsSources(survey, places, managed)
    .flatMap((source) => survey.add(source) ?? [])
    .filter(({ dropped }) => !dropped);
  const plugins = findClaudePlugins(survey, places, settings);
  for (const folder of [places.claudeHome, join(places.project, '.claude')]) findFrontmatter(survey, folder);
  return { settings, plugins };
}
