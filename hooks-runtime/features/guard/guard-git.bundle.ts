// All that the guard asks git. Few commands need it, and starting a process is costly even to load.
import { lstatSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode, UserError } from '../../../base/errors';
import { runGitSync } from '../../../base/git';
import { isInside } from '../../../base/paths';
import { toolEnvironment, type ToolContext } from '../../checkers/project/project-tools';
import { holdsNoSecret, isPlainFile } from './plain-settings';

/** A guard that runs into the host's time limit lets the call through, so it stops asking well before. */
const PATIENCE_MS = 10_000;

/** Working files that a git command replaces or deletes. */
export interface Overwrite {
  pathspecs: string[];
  /** The revision that their content comes from, unless that is the index. */
  source?: string;
  /** What is staged for them goes too. */
  staged: boolean;
  /** It resolves conflicts, so a file that is in one has nothing to lose. */
  resolves?: boolean;
  /** The source may hold any file. */
  anySource?: boolean;
}

/** Also true when a file stands where one of its folders should. */
function isOccupied(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch (error) {
    return errorCode(error) !== 'ENOENT';
  }
}

export class Repositories {
  private readonly env: NodeJS.ProcessEnv;
  private readonly deadline = Date.now() + PATIENCE_MS;
  private readonly answers = new Map<string, string | undefined>();

  constructor(private readonly context: ToolContext) {
    this.env = toolEnvironment(context);
  }

  /** In the project, when the folder is not known. */
  setting(folder: string | undefined, key: string): string | undefined {
    return this.records(folder ?? this.context.project, 'config', '--get', key)?.[0];
  }

  rootOf(folder: string): string | undefined {
    return this.ask(folder, 'rev-parse', '--show-toplevel')?.replace(/\n$/, '');
  }

  isRevision(folder: string, name: string): boolean {
    return this.ask(folder, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{tree}`) !== undefined;
  }

  isMerged(folder: string, branch: string): boolean {
    return this.ask(folder, 'merge-base', '--is-ancestor', `refs/heads/${branch}`, 'HEAD') !== undefined;
  }

  /** Whether each pathspec names a file that git knows. */
  matches(folder: string, overwrite: Overwrite): boolean {
    return this.covered(folder, overwrite, '--error-unmatch') !== undefined;
  }

  /** The files whose content is in no commit and would go, counting `written` as changed. Undefined if git won't say. */
  lostWork(folder: string, overwrite: Overwrite, written: string[]): string[] | undefined {
    const root = this.rootOf(folder);
    const covered = this.covered(folder, overwrite, ...(overwrite.anySource ? ['--others', '--exclude-standard'] : []));
    const status = this.records(folder, 'status', '--porcelain', '--no-renames', '-uno', '--', ...overwrite.pathspecs);
    if (root === undefined || !covered || !status) return undefined;
    const states = new Map(status.map((record) => [record.slice(3), record.slice(0, 2)]));
    const hasSubmodules = isOccupied(join(root, '.gitmodules'));
    const lost = covered.flatMap((record) => {
      if (overwrite.resolves && record.startsWith('M')) return [];
      const path = join(root, record.slice(2));
      const [inIndex = ' ', onDisk = ' '] = states.get(record.slice(2)) ?? '';
      // Any tag but H is a file that git does not compare: untracked, unmerged, or assumed to be unchanged.
      const differs = !record.startsWith('H') || onDisk !== ' ';
      const loses =
        (differs && isOccupied(path)) ||
        (overwrite.staged && !' D'.includes(inIndex)) ||
        (hasSubmodules && isOccupied(path) && lstatSync(path).isDirectory()) ||
        written.some((other) => isInside(other, path) || isInside(path, other));
      return loses ? [path] : [];
    });
    return [...new Set(lost)];
  }

  /** Whether git tracks a file and it holds nothing like a secret; with `history`, nor did any file of its name. */
  isPlainSettings(file: string, history: boolean): boolean {
    const [folder, name] = [dirname(file), basename(file)];
    if (!isPlainFile(file) || !this.records(folder, 'ls-files', '--', `:(literal)${name}`)?.length) return false;
    if (!history) return true;
    // `HEAD:.env` starts from the root, wherever the command runs.
    const patchOf = ['--patch', '--text', '--no-color', '--no-renames', '--unified=0', '--', `:(top,glob)**/${name}`];
    return [
      this.ask(folder, 'log', '--all', '--reflog', '--full-history', '--root', '-m', '--format=', ...patchOf),
      this.ask(folder, 'diff', '--cached', ...patchOf),
    ].every((patch) => patch !== undefined && holdsNoSecret(patch.match(/(?<=^\+)(?!\+\+ ).*/gm) ?? []));
  }

  /** A tag and a path for each file of the index or the source that the pathspecs select. */
  private covered(folder: string, { pathspecs, source }: Overwrite, ...options: string[]): string[] | undefined {
    const tree = source === undefined ? [] : [`--with-tree=${source}`];
    return this.records(folder, 'ls-files', '-v', '--cached', '--full-name', ...tree, ...options, '--', ...pathspecs);
  }

  private records(folder: string, subcommand: string, ...args: string[]): string[] | undefined {
    return this.ask(folder, subcommand, '-z', ...args)
      ?.split('\0')
      .slice(0, -1);
  }

  /** Undefined when git fails. */
  private ask(folder: string, ...args: string[]): string | undefined {
    const question = [folder, ...args].join('\0');
    if (Date.now() > this.deadline)
      throw new UserError('It needs more answers from git than the guard can wait for. Split it.');
    if (!this.answers.has(question)) {
      // No argument can hold a NUL, and Node would throw.
      const result = [folder, ...args].join('').includes('\0') ? undefined : runGitSync('git', folder, this.env, args);
      this.answers.set(question, result?.exitCode === 0 ? result.stdout : undefined);
    }
    return this.answers.get(question);
  }
}
