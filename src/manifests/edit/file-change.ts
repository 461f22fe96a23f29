import { AsyncLocalStorage } from 'node:async_hooks';
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { lock } from 'proper-lockfile';
import { unlessMissing, UserError, writeTrouble } from '../../../base/errors';
import { realPath } from '../../../base/paths';
import { MAX_SETTINGS_BYTES } from '../../../contract/registration';
import { BOM, readBytes, readText } from '../../../base/text-file';
import { retryWhileHeld } from '../../../base/held-files';

/** One file's text before and after, without its byte order mark. Undefined: the file does not exist. */
export interface FileChange {
  file: string;
  before: string | undefined;
  after: string | undefined;
  /** For a new file. An existing one keeps its mode. */
  mode?: number;
  /** A file that only Hookwright writes: a link in its place is replaced, not followed. */
  generated?: boolean;
}

/** Someone else wrote the file between our reading and our writing. */
export class ConcurrentChange extends UserError {}

const ATTEMPTS = 20;

const unsavedTexts = new AsyncLocalStorage<ReadonlyMap<string, string>>();

export function readForEdit(file: string): string | undefined {
  return unsavedTexts.getStore()?.get(realPath(file)) ?? readText(file, MAX_SETTINGS_BYTES);
}

/** Makes a plan as if some texts, given by their files' real paths, had been saved. */
export const planAsIfSaved = <Planned>(texts: ReadonlyMap<string, string>, plan: () => Planned): Planned =>
  texts.size > 0 ? unsavedTexts.run(texts, plan) : plan();

export const isLink = (path: string): boolean => unlessMissing(() => fs.lstatSync(path))?.isSymbolicLink() === true;

function targetOf({ file, generated }: FileChange): string {
  if (generated || !isLink(file)) return file;
  const target = unlessMissing(() => fs.realpathSync(file));
  if (!target)
    throw new UserError(
      `${file} links to ${fs.readlinkSync(file)}, which does not exist. Create that file or remove the link.`,
    );
  return target;
}

function checkUnchanged({ file, before, generated }: FileChange): void {
  if (!generated && readForEdit(file) !== before) {
    throw new ConcurrentChange(`${file} changed while Hookwright was editing it, so it was left alone. Try again.`);
  }
}

function replaceFile(target: string, change: FileChange, text: string): void {
  const stats = change.generated ? undefined : unlessMissing(() => fs.statSync(target));
  // A rename would replace a file that its owner has made read-only.
  if (stats) fs.accessSync(target, fs.constants.W_OK);
  const bom = stats && readBytes(target, MAX_SETTINGS_BYTES)?.toString().startsWith(BOM) ? BOM : '';
  const draft = join(dirname(target), `.${basename(target)}.hookwright-tmp`);
  try {
    fs.rmSync(draft, { force: true });
    fs.writeFileSync(draft, bom + text, { flag: 'wx', mode: stats?.mode ?? change.mode, flush: true });
    if (stats) fs.chmodSync(draft, stats.mode);
    if (stats && process.getuid?.() === 0) fs.chownSync(draft, stats.uid, stats.gid);
    retryWhileHeld(() => {
      // The hosts don't take our lock, so look once more at the last moment.
      checkUnchanged(change);
      fs.renameSync(draft, target);
    });
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

async function applyChange(change: FileChange): Promise<void> {
  const target = targetOf(change);
  try {
    fs.mkdirSync(dirname(target), { recursive: true });
    // Or taking the lock would be retried in vain.
    fs.accessSync(dirname(target), fs.constants.W_OK);
    const retries = { retries: 400, factor: 1, minTimeout: 25, randomize: true };
    // A lock lost to staleness costs nothing: the write still checks for a concurrent change.
    const release = await lock(target, { realpath: false, stale: 2000, retries, onCompromised: () => undefined });
    try {
      checkUnchanged(change);
      if (change.after === undefined) fs.rmSync(change.file, { force: true });
      else replaceFile(target, change, change.after);
    } finally {
      await release().catch(() => undefined);
    }
  } catch (error) {
    const remedy = writeTrouble(error);
    throw remedy
      ? new UserError(`Cannot write ${change.file}: ${remedy}, then try again. The file is as it was.`)
      : error;
  }
}

/** Writes the files in order, each atomically, keeping its byte order mark, mode and link. */
export async function applyChanges(changes: readonly FileChange[]): Promise<void> {
  const pending = changes.filter(({ before, after }) => before !== after);
  pending.forEach(targetOf);
  for (const change of pending) await applyChange(change);
}

/** Plans and applies, and plans again from the new text when someone else wrote first. */
export async function planAndApply<Planned extends { changes: readonly FileChange[] }>(
  plan: () => Planned,
): Promise<Planned> {
  for (let attempt = 1; ; attempt += 1) {
    const planned = plan();
    try {
      await applyChanges(planned.changes);
      return planned;
    } catch (error) {
      if (!(error instanceof ConcurrentChange) || attempt === ATTEMPTS) throw error;
    }
  }
}
