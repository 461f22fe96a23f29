import { basename, dirname, extname, join } from 'node:path';
import { programsOnPath } from '../../base/programs';
import type { Places } from '../../contract/places';
import { isOurCommand } from '../../contract/registration';
import type { HostFiles } from '../files/files';
import { managedFolder } from '../files/managed';
import type { Gate, Scope, Source } from '../files/manifest';
import { cursorLayouts } from './layouts';
import { cursorWire } from './wire';
import { memberOf } from '../../base/syntax/tree';

const { folder: FOLDER } = cursorWire;
const NAME = 'hooks.json';
const userFolder = (places: Places): string => cursorWire.home(places);

const policyFolder = (places: Places): string =>
  managedFolder(places, 'cursor', {
    linux: '/etc/cursor',
    darwin: '/Library/Application Support/Cursor',
    win32: 'C:\\ProgramData\\Cursor',
  });

const own = (scope: Scope, file: string): Source => ({ host: 'cursor', scope, kind: 'cursor-hooks', file });

function sourceAt(file: string, places: Places): Source | undefined {
  const folder = dirname(file);
  if (basename(file) !== NAME) return undefined;
  if (folder === policyFolder(places)) return own('managed', file);
  if (folder === userFolder(places)) return own('user', file);
  return basename(folder) === FOLDER ? own('project', file) : undefined;
}

/** Claude Code's settings, by their usual places: Cursor knows of no CLAUDE_CONFIG_DIR. */
function borrowedAt(file: string, { home }: Places): Source | undefined {
  const [folder, name] = [dirname(file), basename(file)];
  const shared = dirname(folder) === home ? 'user' : 'project';
  const scope = name === 'settings.json' ? shared : name === 'settings.local.json' && 'local';
  return scope && basename(folder) === '.claude'
    ? { host: 'cursor', scope, kind: 'cursor-borrowed', file, owner: 'claude' }
    : undefined;
}

const NO_COUNTERPART = ['Glob', 'WebFetch', 'WebSearch'];

const gate: Gate = ({ source, command, matcher }) => {
  if (isOurCommand(command))
    return { inactivity: 'unsupported', reason: "Hookwright's own features do nothing under Cursor." };
  const isForAbsentTools = source.owner && matcher?.split('|').every((tool) => NO_COUNTERPART.includes(tool));
  return isForAbsentTools ? { inactivity: 'never-matches', reason: `Cursor fires no hook for ${matcher}.` } : undefined;
};

export const cursorFiles: HostFiles = {
  layouts: cursorLayouts,
  folder: FOLDER,
  userFolder,
  signs: (places) => [
    join(places.project, FOLDER),
    userFolder(places),
    ...['cursor', 'cursor-agent'].flatMap((program) => programsOnPath(program, { PATH: places.searchPath })),
  ],
  standard: (places, scope) =>
    scope === 'user' ? own(scope, join(userFolder(places), NAME)) : own('project', join(places.project, FOLDER, NAME)),
  find(survey) {
    const { places } = survey;
    const { project, home } = places;
    const inOrderOfPriority = [
      ...[policyFolder(places), join(project, FOLDER), userFolder(places)].map((folder) =>
        sourceAt(join(folder, NAME), places),
      ),
      borrowedAt(join(project, '.claude', 'settings.local.json'), places),
      ...[project, home].map((folder) => borrowedAt(join(folder, '.claude', 'settings.json'), places)),
    ];
    for (const source of inOrderOfPriority) if (source) survey.add(source);
    return { gate };
  },
  findInFolder: (survey, folder) => survey.addAt(folder, [NAME]),
  sourceAt,
  alsoReads: ({ host, file }, places) => (host === 'claude' ? borrowedAt(file, places) : undefined),
  guess: ({ file, tool, root }) =>
    tool === 'Cursor' &&
    extname(file) === '.json' &&
    (memberOf(root, 'hooks')?.value.type === 'object' || basename(file) === NAME)
      ? { source: own('project', file), clue: 'name' }
      : undefined,
  misplaced: {
    inFolder: ['hook.json', 'hooks.local.json', 'settings.json'],
    belongIn: { name: NAME, kind: 'cursor-hooks' },
  },
};
