import { execFileSync } from 'node:child_process';
import { constants, cpSync } from 'node:fs';
import { join } from 'node:path';
import { errorMessage, UserError } from '../../../base/errors';
import { Scratch, type Env } from '../../../test/support/scratch';
import { findTool, toolPath, type Tool } from '../../../test/support/tools';

const AGENT_FOLDERS = ['.claude', '.codex', '.copilot', '.cursor', '.gemini', '.github/hooks'];

/** All are offered, so that choosing among them is part of what is measured. */
const CHECKER_TOOLS: Tool[] = ['ruff', 'pyright', 'mypy', 'flake8', 'go', 'gopls', 'cargo', 'shellcheck'];

/** Nothing is downloaded, and a virtual environment that points back at the original leaves no bytecode there. */
const CONTAINED = { GOPROXY: 'off', GOTOOLCHAIN: 'local', CARGO_NET_OFFLINE: 'true', PYTHONDONTWRITEBYTECODE: '1' };

/** A scratch clone of a repository, with its installed packages but without its hooks and agent folders. */
export class Copy {
  readonly scratch = new Scratch({ name: 'project', tools: CHECKER_TOOLS.filter(findTool), env: CONTAINED });
  /** Patterns of the untracked files that outlive a checkout. */
  private readonly kept: string[];

  constructor(private readonly original: string) {
    try {
      this.git(['clone', '--quiet', '--no-checkout', '--no-hardlinks', original, '.']);
    } catch (error) {
      throw new UserError(`${original} could not be cloned. Name a git repository's root.\n${errorMessage(error)}`);
    }
    const ignored = this.askOriginal('ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory');
    const extras = ignored.split('\0').filter(Boolean);
    const filter = (path: string) => !AGENT_FOLDERS.some((folder) => path.replace(/\/$/, '').endsWith(`/${folder}`));
    for (const path of extras) {
      const how = { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE, filter };
      cpSync(join(original, path), this.scratch.path(path), how);
    }
    // An older commit's .gitignore may not know them.
    this.kept = ['.claude/', ...extras].map((path) => `/${path.replace(/[\\*?[]/g, '\\$&')}`);
    this.scratch.write({ '.git/info/exclude': `${this.kept.join('\n')}\n` });
  }

  bytes(args: string[], env?: Env): Buffer {
    const { project: cwd, env: base } = this.scratch;
    return execFileSync(toolPath('git'), args, { cwd, env: { ...base, ...env }, stdio: 'pipe', maxBuffer: Infinity });
  }

  git(args: string[], env?: Env): string {
    return this.bytes(args, env).toString().trim();
  }

  private askOriginal(...args: string[]): string {
    return this.git(['-C', this.original, '-c', 'core.fsmonitor=false', ...args]);
  }

  /** The commits up to `start`, newest first, other than merges and roots. */
  history(start: string): { id: string; title: string }[] {
    try {
      const log = this.askOriginal('log', '--no-merges', '--min-parents=1', '--format=%H %h %s', start, '--');
      return [...log.matchAll(/^(\w+) (.*)$/gm)].map(([, id, title]) => ({ id: id!, title: title! }));
    } catch {
      throw new UserError(`${this.original} has no commit "${start}". Name one with --start.`);
    }
  }

  /** A commit's tree without the agent folders, which therefore never reach the disk. */
  treeOf(commit: string): string {
    const folders = AGENT_FOLDERS.flatMap((folder) => [`:(glob)**/${folder}`, `:(glob)**/${folder}/**`]);
    return this.treeFrom(commit, ['rm', '-rfq', '--cached', '--ignore-unmatch', '--', ...folders]);
  }

  /** The files as they are now, with those that were written although git ignores them. */
  currentTree(written: string[]): string {
    const present = written.filter((file) => this.scratch.exists(file));
    return this.treeFrom('HEAD', ['add', '--update'], ['update-index', '--add', '--', ...present]);
  }

  private treeFrom(base: string, ...changes: string[][]): string {
    const env = { GIT_INDEX_FILE: join(this.scratch.root, 'index') };
    for (const args of [['read-tree', base], ...changes]) this.git(args, env);
    return this.git(['write-tree'], env);
  }

  /** Also removes whatever a checker has built or cached in the project. */
  checkOut(tree: string): void {
    this.git(['checkout', '--quiet', '--force', '--detach', this.git(['commit-tree', '-m', 'Replay', tree])]);
    this.git(['clean', '-fdxq', ...this.kept.map((pattern) => `--exclude=${pattern}`)]);
  }
}
