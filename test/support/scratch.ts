import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { placesOf, type Places } from '../../contract/places';
import { linkTool, toolPath, type Tool } from './tools';

/** Contents by path. An object is written as JSON; a text that starts with `#!` is made executable. */
export type Files = Record<string, string | Buffer | object>;
export type Env = Record<string, string>;

export interface ScratchOptions {
  /** The project folder's name. */
  name?: string;
  files?: Files;
  /** Programs to put on PATH, besides node and git. */
  tools?: Tool[];
  /** Makes the project a repository, with `files` as its first commit. */
  git?: boolean;
  env?: Env;
  /** An empty folder to use in place of a temporary one. It is kept. */
  root?: string;
}

/** What comes with a tool when a user installs it. */
const COMPANIONS: Partial<Record<Tool, Tool>> = {
  pyright: 'pyright-langserver',
  basedpyright: 'basedpyright-langserver',
  cargo: 'rustc',
};

const live = new Set<Scratch>();
process.on('exit', removeScratches);

export function removeScratches(): void {
  if (!process.env.HOOKWRIGHT_KEEP_SCRATCH) for (const scratch of live) scratch.remove();
}

/** A throwaway project and home, and an environment that takes nothing from the developer's. Removed at exit. */
export class Scratch {
  readonly root: string;
  readonly home: string;
  /** Stands in for the machine's folder of managed settings. */
  readonly managed: string;
  /** First on PATH. */
  readonly bin: string;
  readonly project: string;
  readonly env: Env;

  constructor({ name = 'café project', files = {}, tools = [], git = false, env, root }: ScratchOptions = {}) {
    if (!root) live.add(this);
    this.root = realpathSync.native(root ?? mkdtempSync(join(tmpdir(), 'hw-')));
    this.home = join(this.root, 'home');
    this.managed = join(this.root, 'managed');
    this.bin = join(this.root, 'bin');
    this.project = join(this.root, name);
    const temp = join(this.root, 'tmp');
    for (const folder of [this.home, this.managed, this.bin, this.project, temp])
      mkdirSync(folder, { recursive: true });
    this.env = {
      ...systemEnv(this.bin, this.home, temp),
      HOOKWRIGHT_MANAGED_DIR: this.managed,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_AUTHOR_NAME: 'Test',
      GIT_AUTHOR_EMAIL: 'test@example.invalid',
      GIT_COMMITTER_NAME: 'Test',
      GIT_COMMITTER_EMAIL: 'test@example.invalid',
      ...env,
    };
    this.addTools('node', 'git', ...tools);
    this.write(files);
    if (git) {
      this.git('init', '--initial-branch=main');
      this.commit('First commit');
    }
  }

  get places(): Places {
    return placesOf(this.project, this.env);
  }

  /** Resolves from the project; `~/` is the scratch home. */
  path(file: string): string {
    return file.startsWith('~/') ? join(this.home, file.slice(2)) : resolve(this.project, file);
  }

  write(files: Files): void {
    for (const [file, content] of Object.entries(files)) {
      const data =
        typeof content === 'string' || Buffer.isBuffer(content) ? content : `${JSON.stringify(content, null, 2)}\n`;
      const executable = typeof data === 'string' && data.startsWith('#!');
      mkdirSync(dirname(this.path(file)), { recursive: true });
      writeFileSync(this.path(file), data, { mode: executable ? 0o755 : 0o644 });
    }
  }

  read(file: string): string {
    return readFileSync(this.path(file), 'utf8');
  }

  readJson(file: string) {
    return JSON.parse(this.read(file));
  }

  exists(file: string): boolean {
    return existsSync(this.path(file));
  }

  addTools(...tools: Tool[]): void {
    for (const tool of tools.flatMap((named) => [named, COMPANIONS[named] ?? []].flat())) linkTool(tool, this.bin);
  }

  git(...args: string[]): string {
    const options = { cwd: this.project, env: this.env, encoding: 'utf8', stdio: 'pipe' } as const;
    return execFileSync(toolPath('git'), args, options).trim();
  }

  commit(message: string): void {
    this.git('add', '--all');
    this.git('commit', '--allow-empty', '--message', message);
  }

  remove(): void {
    live.delete(this);
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}

function systemEnv(bin: string, home: string, temp: string): Env {
  if (process.platform !== 'win32') {
    return { PATH: [bin, '/usr/bin', '/bin'].join(delimiter), HOME: home, TMPDIR: temp, LANG: 'C.UTF-8' };
  }
  const { SystemRoot = 'C:\\Windows', PATHEXT = '.EXE;.CMD' } = process.env;
  const folders = [dirname(process.execPath), dirname(toolPath('git')), bin, join(SystemRoot, 'System32')];
  return { PATH: folders.join(delimiter), HOME: home, USERPROFILE: home, TEMP: temp, TMP: temp, SystemRoot, PATHEXT };
}
