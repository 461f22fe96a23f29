import { basename, dirname, join } from 'node:path';
import { realPath } from '../../base/paths';
import { userDataFolder, type Places } from '../../contract/places';
import type { Records } from '../behaviour/records';
import { traceReader } from './trace';
import { transcriptReader } from './transcript';

const MAX_FOLDER_NAME = 200;

export const transcriptFolderName = (folder: string): string =>
  folder
    .normalize('NFC')
    .replace(/[^a-zA-Z0-9]/g, '-')
    .slice(0, MAX_FOLDER_NAME);

const folderName = ({ project }: Places): string => transcriptFolderName(realPath(project));

/** Outside the project: a debug file says much about a session, and no repository should supply or commit one. */
export const traceFolder = (places: Places): string => join(userDataFolder(places), 'traces', folderName(places));

export const claudeRecords: Records = {
  gaps: 'Claude Code records no hook that succeeds in silence; a traced session times most of them.',
  transcriptFolder: (places) => join(places.claudeHome, 'projects', folderName(places)),
  subagentFolder: (transcript) => join(dirname(transcript), basename(transcript, '.jsonl'), 'subagents'),
  transcriptReader,
  traces: {
    folder: traceFolder,
    // Claude Code renames a file of about 10 MB to `.log.1`, and starts it again.
    endings: ['.log.1', '.log'],
    // A debug file never names its session, so the id is chosen beforehand and becomes the file's name.
    start: (folder, session) => ['--debug-file', join(folder, `${session}.log`), '--session-id', session],
    reader: traceReader,
  },
};
