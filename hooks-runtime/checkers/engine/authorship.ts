import { createHash } from 'node:crypto';
import { basename, dirname, join, relative, sep } from 'node:path';
import { checkoutRoot } from '../../../base/checkout';
import type { Actor, CheckoutKind } from '../../../contract/findings-service';
import { runGit } from '../../../base/git';
import { linesOf } from '../../../base/line-map';
import type { Source } from '../checker';
import { toolEnvironment } from '../project/project-tools';
import type { AgentEdit, Workbench } from './examination';
import { statsOf, type FileChange } from './workspace';

export interface ShellWindow {
  /** Changes found by an earlier scan, or made at an earlier time, are someone else's. */
  afterScan: number;
  since: number;
  checksOut?: CheckoutKind;
}

type Deleted = [file: string, text: string];

const GENERATED_FOLDERS = /(^|\/)(dist|build|out|coverage|target)\//;
const MAX_COMPARED = 20;

function blobId(text: string, idLength: number): string {
  const hash = createHash(idLength === 40 ? 'sha1' : 'sha256');
  return hash.update(`blob ${Buffer.byteLength(text)}\0${text}`).digest('hex');
}

/** A missing file matches a missing blob. */
function isBlob(text: string | undefined, id: string | undefined): boolean {
  if (id === undefined || text === undefined) return id === text;
  // Git may have converted the line ends, and reading dropped any byte order mark.
  return [text, text.replaceAll('\r\n', '\n'), `\ufeff${text}`].some((form) => blobId(form, id.length) === id);
}

/** Decides which changes are an agent's. A scan finds them, and a tool call claims them. */
export class Authorship {
  private readonly unclaimed = new Map<string, FileChange & { scan: number }>();

  constructor(private readonly bench: () => Workbench) {}

  notice(changes: readonly FileChange[], scan: number): void {
    for (const change of changes) {
      if (this.bench().selection.tracking(change.file) === 'text') this.unclaimed.set(change.file, { ...change, scan });
    }
  }

  /** A checkout's first scan has no earlier one to differ from, so its commit stands in. */
  async noticeUncommitted(root: string, limit: number): Promise<void> {
    const { workspace, selection } = this.bench();
    const names = await this.git(['ls-files', '--modified', '--others', '--exclude-standard', '-z'], '', root);
    const files = (names?.split('\0') ?? []).map((name) => join(root, name));
    for (const file of files
      .filter((one) => workspace.entries.has(one) && selection.tracking(one) === 'text')
      .slice(0, limit)) {
      const committed = await this.committedText(file);
      const before = { meta: '', text: () => committed };
      this.notice([{ file, kind: 'changed', before, changedAt: statsOf(file)?.ctimeMs ?? 0 }], Date.now());
    }
  }

  /** A person saved these. */
  disown(files: readonly string[]): void {
    for (const file of files) this.unclaimed.delete(file);
  }

  /** `unknown` are the files that the snapshot did not hold before this scan. */
  async claimEdit(files: { path: string; before?: string }[], unknown: string[], actor: Actor): Promise<AgentEdit[]> {
    const befores = new Map<string, string>();
    for (const { path, before } of files.filter((file) => this.bench().selection.tracking(file.path) === 'text')) {
      const change = this.unclaimed.get(path);
      const unseen = !change && unknown.includes(path);
      const text = before ?? (unseen ? ((await this.committedText(path)) ?? '') : change && textBefore(change));
      if (text !== undefined) befores.set(path, text);
    }
    return this.claim(befores, actor);
  }

  async claimShell(window: ShellWindow, actor: Actor): Promise<AgentEdit[]> {
    const { afterScan, since, checksOut } = window;
    const changes = [...this.unclaimed.values()].filter(
      ({ scan, changedAt }) => scan > afterScan && changedAt >= since,
    );
    if (changes.length === 0) return [];
    const files = changes.map(({ file }) => file);
    const foreign = new Set([
      ...(await this.generated(files)),
      ...(checksOut ? await this.asCommitted(files, window) : []),
    ]);
    this.disown([...foreign]);
    const own = changes.filter(({ file }) => !foreign.has(file));
    return this.claim(new Map(own.map((change) => [change.file, textBefore(change)])), actor);
  }

  private claim(befores: Map<string, string>, actor: Actor): AgentEdit[] {
    const { workspace, ledger } = this.bench();
    this.disown([...befores.keys()]);
    const deleted = [...befores].filter(([file]) => !workspace.entries.has(file));
    const time = Date.now();
    return [...befores].map(([file, before]) => {
      const text = before === '' && deleted.length > 0 ? workspace.textOf(file) : undefined;
      const origin = text === undefined ? undefined : movedFrom({ file, text }, deleted);
      if (origin) {
        ledger.rename(origin[0], file);
        ledger.follow(file, origin[1], text ?? '');
      }
      return { file, before: origin?.[1] ?? before, cause: { ...actor, file: ledger.nameOf(file), time } };
    });
  }

  /** Build output: what git ignores, or outside a repository, the usual folders. */
  private async generated(files: string[]): Promise<string[]> {
    const ignored = await this.git(['check-ignore', '--stdin', '-z'], files.join('\0'));
    return ignored?.split('\0') ?? files.filter((file) => GENERATED_FOLDERS.test(this.bench().ledger.nameOf(file)));
  }

  /** What a checkout put there was written by someone else. A clone, worktree or submodule has its own commits. */
  private async asCommitted(files: string[], window: ShellWindow): Promise<string[]> {
    const { workspace } = this.bench();
    const listings = new Map<string, Map<string, string> | undefined>();
    const found: string[] = [];
    for (const file of files) {
      const root = checkoutRoot(dirname(file));
      if (root === undefined) continue;
      if (!listings.has(root)) listings.set(root, await this.checkedOutIds(root, window));
      const ids = listings.get(root);
      if (ids && isBlob(workspace.textOf(file), ids.get(relative(root, file).split(sep).join('/')))) found.push(file);
    }
    return found;
  }

  /** Blob ids by path. What the command itself committed has an empty one, which no text matches. */
  private async checkedOutIds(root: string, window: ShellWindow): Promise<Map<string, string> | undefined> {
    // A squash, or a checkout of paths, reaches only the index, but so does a file that the command stages.
    const stages = window.checksOut === 'and-stages';
    const listing = await this.git(stages ? ['ls-tree', '-r', '-z', 'HEAD'] : ['ls-files', '--stage', '-z'], '', root);
    if (listing === undefined) return undefined;
    const ids = new Map(
      listing
        .split('\0')
        .map((entry) => [entry.slice(entry.indexOf('\t') + 1), entry.split(/\s/)[stages ? 2 : 1] ?? '']),
    );
    const own = stages ? await this.committedSince(root, Math.max(window.since, window.afterScan)) : '';
    // Each change is `:<modes> <old id> <new id> <status>\0<path>\0`, and a deletion's new id is all zeros.
    for (const [, id = '', name = ''] of own.matchAll(/ ([\da-f]{40,64}) [A-Z]\0([^\0]+)/g)) {
      if (ids.get(name) === (/^0+$/.test(id) ? undefined : id)) ids.set(name, '');
    }
    return ids;
  }

  /** The reflog tells a commit made here from one that was pulled or picked. */
  private async committedSince(root: string, time: number): Promise<string> {
    const commits = [
      '--walk-reflogs',
      `--since=@${Math.floor(time / 1000)}`,
      '--grep-reflog=^commit:',
      '--grep-reflog=^commit .amend',
    ];
    const format = ['--no-show-signature', '--no-renames', '--raw', '--no-abbrev', '--format=', '-z'];
    return (await this.git(['log', ...commits, ...format], '', root)) ?? '';
  }

  private committedText(file: string): Promise<string | undefined> {
    return this.git(['cat-file', 'blob', `HEAD:./${basename(file)}`], '', dirname(file));
  }

  /** Undefined outside a repository. Exit code 1 is an answer: nothing matched. */
  private async git(args: string[], input?: string, folder?: string): Promise<string | undefined> {
    const { places, env } = this.bench().selection.settings;
    const { project } = places;
    const { exitCode, stdout } = await runGit(
      folder ?? project,
      toolEnvironment({ project, trusted: false, env }),
      args,
      input,
    );
    return exitCode === 0 || exitCode === 1 ? stdout : undefined;
  }
}

/** A new file that has most of a deleted one's lines was moved, and brings its errors along. */
function movedFrom({ file, text }: Source, deleted: Deleted[]): Deleted | undefined {
  const lines = new Set(linesOf(text));
  const isAlike = (old: string): boolean => {
    const oldLines = linesOf(old).filter((line) => line.trim());
    return oldLines.filter((line) => lines.has(line)).length * 2 >= Math.max(oldLines.length, 1);
  };
  const candidates =
    deleted.length > MAX_COMPARED ? deleted.filter(([old]) => basename(old) === basename(file)) : deleted;
  return deleted.find(([, old]) => old === text) ?? candidates.slice(0, MAX_COMPARED).find(([, old]) => isAlike(old));
}

const textBefore = ({ before }: FileChange): string => before?.text() ?? '';
