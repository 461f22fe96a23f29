// What git knows about who wrote a file.
import { createHash } from 'node:crypto';
import { basename, dirname, join, relative, sep } from 'node:path';
import { checkoutRoot } from '../../../base/checkout';
import { runGit } from '../../../base/git';
import { groupBy } from '../../../base/group-by';
import { toolEnvironment } from '../project/project-tools';
import type { Settings } from './selection';

const GENERATED_FOLDERS = /(^|[\\/])(dist|build|out|coverage|target)[\\/]/;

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

export class GitHistory {
  constructor(private readonly settings: Settings) {}

  /** Undefined outside a repository. */
  async uncommitted(root: string): Promise<string[] | undefined> {
    const names = await this.git(['ls-files', '--modified', '--others', '--exclude-standard', '-z'], '', root);
    return names?.split('\0').map((name) => join(root, name));
  }

  /** Build output: what git ignores, or outside a repository, the usual folders. */
  async generated(files: string[]): Promise<Set<string>> {
    const { project } = this.settings.places;
    const found = groupBy(files, (file) => checkoutRoot(dirname(file))).map(async ([root, inRoot]) => {
      const ignored = root && (await this.git(['check-ignore', '--stdin', '-z'], inRoot.join('\0'), root));
      return ignored?.split('\0') ?? inRoot.filter((file) => GENERATED_FOLDERS.test(relative(project, file)));
    });
    return new Set((await Promise.all(found)).flat());
  }

  /** What a checkout put there was written by someone else. A clone, worktree or submodule has its own commits. */
  async checkedOut(
    files: string[],
    textOf: (file: string) => string | undefined,
    command: { stages: boolean; since: number },
  ): Promise<Set<string>> {
    const found = groupBy(files, (file) => checkoutRoot(dirname(file))).map(async ([root, inRoot]) => {
      const ids = root && (await this.checkedOutIds(root, command.stages, command.since));
      return ids
        ? inRoot.filter((file) => isBlob(textOf(file), ids.get(relative(root, file).split(sep).join('/'))))
        : [];
    });
    return new Set((await Promise.all(found)).flat());
  }

  /** Blob ids by path. What the command itself committed has an empty one, which no text matches. */
  private async checkedOutIds(root: string, stages: boolean, since: number): Promise<Map<string, string> | undefined> {
    // A squash, or a checkout of paths, reaches only the index, but so does a file that the command stages.
    const listing = await this.git(stages ? ['ls-tree', '-r', '-z', 'HEAD'] : ['ls-files', '--stage', '-z'], '', root);
    if (listing === undefined) return undefined;
    const ids = new Map(
      listing
        .split('\0')
        .map((entry) => [entry.slice(entry.indexOf('\t') + 1), entry.split(/\s/)[stages ? 2 : 1] ?? '']),
    );
    const own = stages ? await this.committedSince(root, since) : '';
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

  committedText(file: string): Promise<string | undefined> {
    return this.git(['cat-file', 'blob', `HEAD:./${basename(file)}`], '', dirname(file));
  }

  /** Undefined outside a repository. Exit code 1 is an answer: nothing matched. */
  private async git(args: string[], input?: string, folder?: string): Promise<string | undefined> {
    const { places, env } = this.settings;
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
