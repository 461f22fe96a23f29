import { realPath } from '../../../base/paths';
import type { Places } from '../../../contract/places';
import { allHosts } from '../../../hosts/hosts';
import type { Source } from '../../manifests/manifest';
import { projectOf } from './anchors';

/** Whether a link makes a file another host's too, so that what mends it for one may break it for the other. */
export function isLinkedAcrossHosts(source: Source, places: Places): boolean {
  const [target, project] = [realPath(source.file), projectOf(source, places)];
  return allHosts
    .filter(({ id }) => id !== source.host)
    .flatMap(({ files }) =>
      (['project', 'user'] as const).map((scope) => files.standard({ ...places, project }, scope)),
    )
    .some(({ file }) => file !== source.file && realPath(file) === target);
}
