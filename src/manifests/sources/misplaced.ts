import { basename, dirname, join } from 'node:path';
import type { Places } from '../../../contract/places';
import type { Survey } from '../../../hosts/files/files';
import { allHosts } from '../../../hosts/hosts';
import type { Host } from '../../../hosts/host';
import type { Source } from '../manifest';

/** The host whose configuration folder this is. */
export const hostOfFolder = (folder: string, places: Places): Host | undefined =>
  allHosts.find(({ files }) => folder === files.userFolder(places) || basename(folder) === files.folder);

function misplacedIn({ id, files }: Host, folder: string, file: string, places: Places): Source | undefined {
  if (!files.misplaced) return undefined;
  const { name, kind } = files.misplaced.belongIn;
  const scope = folder === files.userFolder(places) ? 'user' : 'project';
  return { host: id, scope, kind, file, belongsIn: join(folder, name) };
}

/** A file in, under or beside a host's folder where people put hooks and the host never looks. */
export function misplacedSource(file: string, places: Places): Source | undefined {
  const [parent, name] = [dirname(file), basename(file)];
  const neighbour = allHosts.find(({ files }) => files.misplaced?.besideFolder?.includes(name));
  if (neighbour) {
    const users = neighbour.files.userFolder(places);
    const isUsers = parent === places.home || parent === users;
    return misplacedIn(neighbour, isUsers ? users : join(parent, neighbour.files.folder), file, places);
  }
  const inHooksFolder = basename(parent) === 'hooks';
  const folder = inHooksFolder ? dirname(parent) : parent;
  const host = hostOfFolder(folder, places);
  const isTempting = inHooksFolder
    ? /^(?!.*(?:example|sample|template|snippet)).*\.json$/i.test(name)
    : host?.files.misplaced?.inFolder.includes(name);
  return host && isTempting ? misplacedIn(host, folder, file, places) : undefined;
}

/** Call it last: a file that a plugin names is in its right place, wherever that is. */
export function findMisplaced(survey: Survey, folder: string): void {
  const names = hostOfFolder(folder, survey.places)?.files.misplaced?.inFolder;
  if (!names) return;
  // A host writes to its folder all the time, so only the likeliest name is watched for.
  survey.watchPaths.add(join(folder, 'hooks.json'));
  const candidates = [
    ...names.map((name) => join(folder, name)).filter((file) => survey.exists(file)),
    ...survey.list(join(folder, 'hooks')),
  ];
  for (const source of candidates.flatMap((file) => misplacedSource(file, survey.places) ?? [])) survey.add(source);
}
