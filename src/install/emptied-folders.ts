import { readdirSync, rmdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { unlessMissing } from '../../base/errors';
import type { Places } from '../../contract/places';
import { isLink } from '../manifests/edit/file-change';
import type { Plan } from './plan';

/** After a plan is applied: removes the folders that its deletions left empty. */
export function removeEmptiedFolders({ changes }: Plan, places: Places): void {
  const roots = Object.values(places);
  const isEmpty = (folder: string): boolean =>
    !isLink(folder) && unlessMissing(() => readdirSync(folder))?.length === 0;
  for (const { file } of changes.filter(({ after }) => after === undefined)) {
    for (let folder = dirname(file); !roots.includes(folder) && isEmpty(folder); folder = dirname(folder))
      rmdirSync(folder);
  }
}
