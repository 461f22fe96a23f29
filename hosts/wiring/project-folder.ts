import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { placesOf } from '../../contract/places';

const MARKS = ['.git', '.claude/hookwright.json', '.claude/hooks/hookwright'];

/** For a host that names no project: the one around the folder where the session started, which may be a subfolder. */
export function projectAround(start: string, env: NodeJS.ProcessEnv): string {
  const { home, project } = placesOf(start, env);
  for (let folder = project; folder !== home && folder !== dirname(folder); folder = dirname(folder)) {
    if (MARKS.some((mark) => existsSync(join(folder, mark)))) return folder;
  }
  return project;
}
