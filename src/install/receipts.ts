// What an uninstall needs to know and the settings file cannot tell it.
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { unlessMissing } from '../../base/errors';
import { asText, isRecord } from '../../base/json';
import { userDataFolder, type Places } from '../../contract/places';
import type { FileChange } from '../manifests/edit/file-change';
import { generatedFile, readOurRecord } from './runtime-files';
import type { Blanks } from './settings-text';

const receiptsFolder = (places: Places): string => join(userDataFolder(places), 'installs');

const receiptFile = (places: Places, settingsFile: string): string =>
  join(receiptsFolder(places), `${createHash('sha256').update(settingsFile).digest('hex').slice(0, 16)}.json`);

export function recordedBlanks(places: Places, settingsFile: string): Blanks {
  const { blanks } = readOurRecord(receiptFile(places, settingsFile));
  return Object.fromEntries(
    Object.entries(isRecord(blanks) ? blanks : {}).map(([path, source]) => [path, String(source)]),
  );
}

/** Without blanks, removes the receipt. */
export function receiptChange(places: Places, settingsFile: string, blanks?: Blanks): FileChange {
  return generatedFile(
    receiptFile(places, settingsFile),
    blanks && `${JSON.stringify({ version: 1, file: settingsFile, blanks })}\n`,
  );
}

/** The settings files that this user has installed into, and the shared launchers that they supply, of any project. */
export function recordedFiles(places: Places): string[] {
  const folder = receiptsFolder(places);
  return (unlessMissing(() => readdirSync(folder)) ?? []).flatMap(
    (name) => asText(readOurRecord(join(folder, name)).file) ?? [],
  );
}
