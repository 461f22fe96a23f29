// Whether a file of environment settings holds nothing like a secret. In doubt, it does hold one.
import { basename } from 'node:path';
import { maskSecrets } from '../../../base/secrets';
import { readText } from '../../../base/text-file';

const MAX_BYTES = 64 * 1024;
const SETTINGS_FILE = /^\.env|\.env$|^\.dev\.vars$/i;
const PLACEHOLDER =
  /=\s*(["']?)((test|dummy|fake|example|placeholder|changeme|x{3,})([-_](key|secret|token))?)?\1\s*$/i;
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;

/** A key needs no telling name to be one. */
const looksRandom = (line: string): boolean =>
  UUID.test(line) || (line.match(/[a-z\d+]{16,}/gi) ?? []).some((run) => /\d/.test(run) || run.length >= 32);

export function holdsNoSecret(lines: string[]): boolean {
  return lines
    .map((line) => line.replace(PLACEHOLDER, ''))
    .every((line) => !line.includes('\0') && !looksRandom(line) && maskSecrets(line, {}) === line);
}

export function isPlainFile(file: string): boolean {
  try {
    const text = SETTINGS_FILE.test(basename(file)) ? readText(file, MAX_BYTES) : undefined;
    return text !== undefined && holdsNoSecret(text.split(/\r?\n/));
  } catch {
    // Too large, or no text.
    return false;
  }
}
