import { basename, dirname, join } from 'node:path';
import type { HostId, Places } from '../../../contract/places';
import type { Source } from '../manifest';
import type { Survey } from './survey';
import { codexHome } from '../../../hosts/codex/registration';

const TEMPTING_NAMES: Record<HostId, readonly string[]> = {
  claude: [
    'hooks.json',
    'hook.json',
    'config.json',
    'setting.json',
    'settings.jsonc',
    'settings-local.json',
    'local.settings.json',
  ],
  codex: ['hook.json', 'config.json', 'settings.json', 'hooks.jsonc', 'hooks.local.json'],
};

/** Claude Code's other files, beside its folder. */
export const NEIGHBOUR_NAMES = ['.claude.json', '.mcp.json'];

/** The host whose configuration folder this is. */
export function hostOfFolder(folder: string, places: Places): HostId | undefined {
  if (folder === places.claudeHome || basename(folder) === '.claude') return 'claude';
  return folder === codexHome(places) || basename(folder) === '.codex' ? 'codex' : undefined;
}

/** A file in, under or beside a host's folder where people put hooks and the host never looks. */
export function misplacedSource(file: string, places: Places): Source | undefined {
  const name = basename(file);
  if (NEIGHBOUR_NAMES.includes(name)) {
    const isUsers = dirname(file) === places.home || dirname(file) === places.claudeHome;
    const belongsIn = join(isUsers ? places.claudeHome : join(dirname(file), '.claude'), 'settings.json');
    return { host: 'claude', scope: isUsers ? 'user' : 'project', kind: 'settings', file, belongsIn };
  }
  const inHooksFolder = basename(dirname(file)) === 'hooks';
  const folder = inHooksFolder ? dirname(dirname(file)) : dirname(file);
  const host = hostOfFolder(folder, places);
  if (!host) return undefined;
  const isUsers = folder === places.claudeHome || folder === codexHome(places);
  const isTempting = inHooksFolder
    ? /^(?!.*(?:example|sample|template|snippet)).*\.json$/i.test(name)
    : TEMPTING_NAMES[host].includes(name);
  if (!isTempting) return undefined;
  const [kind, rightName] =
    host === 'claude' ? (['settings', 'settings.json'] as const) : (['codex-hooks', 'hooks.json'] as const);
  return { host, scope: isUsers ? 'user' : 'project', kind, file, belongsIn: join(folder, rightName) };
}

/** Call it last: a file that a plugin names is in its right place, wherever that is. */
export function findMisplaced(survey: Survey, folder: string, places: Places): void {
  // A host writes to its folder all the time, so only the likeliest name is watched for.
  survey.watchPaths.add(join(folder, 'hooks.json'));
  const names = TEMPTING_NAMES[hostOfFolder(folder, places) ?? 'claude'];
  const candidates = [
    ...names.map((name) => join(folder, name)).filter((file) => survey.exists(file)),
    ...survey.list(join(folder, 'hooks')),
  ];
  for (const source of candidates.flatMap((file) => misplacedSource(file, places) ?? [])) survey.add(source);
}
