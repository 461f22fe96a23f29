import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { placesOf, type Places } from '../../contract/places';
import { AGENT_FOLDERS } from '../../hosts/offered';
import { foldersAbove } from '../install/folders-above';
import { printable } from '../wording';
import type { Invocation } from './command';

const hasAgentFolder = ({ project }: Places): boolean => AGENT_FOLDERS.some((name) => existsSync(join(project, name)));

/** For a command that acts on the current folder alone, when the user probably meant the project around it. */
export function warnInSubfolder({ cwd, env, text }: Invocation): void {
  const places = placesOf(cwd, env);
  const above =
    text('scope') === 'user' || hasAgentFolder(places) ? undefined : foldersAbove(places).find(hasAgentFolder);
  if (!above) return;
  const warning = `This acts on the current folder alone. For the project around it, run it in ${above.project}.`;
  process.stderr.write(`hookwright: ${printable(warning)}\n`);
}
