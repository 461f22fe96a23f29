import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readFindings } from '../../contract/findings';
import { payload } from './fixtures';
import { ROOT, TOOL_MODULES } from './paths';
import { runRuntime } from './run';
import type { Scratch } from './scratch';

export const USER_CONFIG = '~/.claude/hookwright.json';
export const PATIENT = { budgetMs: 45_000 };

/** Plays an agent against the runtime, with a host's captured payloads. Each step gives what the model is told. */
export class Agent {
  constructor(
    private readonly scratch: Scratch,
    private readonly options: Parameters<typeof runRuntime>[2] = {},
    /** Payload fields that make it another session or a subagent. */
    private readonly identity: object = {},
  ) {
    // What an edit is told must not depend on how fast a checker starts. A project's own `budgetMs` still holds.
    if (!scratch.exists(USER_CONFIG)) scratch.write({ [USER_CONFIG]: { version: 1, features: { checks: PATIENT } } });
  }

  async send(name: Parameters<typeof payload>[1], overrides: object = {}) {
    const { stdout } = await runRuntime(
      this.scratch,
      payload(this.scratch, name, { ...this.identity, ...overrides }),
      this.options,
    );
    const answer = JSON.parse(stdout || '{}');
    return { answer, told: (answer.reason ?? answer.hookSpecificOutput?.additionalContext ?? '') as string };
  }

  async prompt() {
    return (await this.send('claude/UserPromptSubmit')).told;
  }

  /** Writes a file and gives the payload fields of that call. */
  writeCall(file: string, content: string) {
    const originalFile = this.scratch.exists(file) ? this.scratch.read(file) : null;
    this.scratch.write({ [file]: content });
    return {
      tool_input: { file_path: this.scratch.path(file), content },
      tool_response: { type: originalFile === null ? 'create' : 'update', originalFile },
    };
  }

  async write(file: string, content: string) {
    return (await this.send('claude/PostToolUse.Write', this.writeCall(file, content))).told;
  }

  async edit(file: string, from: string, to: string) {
    const { tool_response } = this.writeCall(file, this.scratch.read(file).replace(from, to));
    const tool_input = { file_path: this.scratch.path(file), old_string: from, new_string: to };
    return (await this.send('claude/PostToolUse.Edit', { tool_input, tool_response })).told;
  }

  async shell(command: string) {
    execFileSync('/bin/sh', ['-c', command], { cwd: this.scratch.project, env: this.scratch.env, stdio: 'ignore' });
    return (await this.send('claude/PostToolUse.Bash', { tool_input: { command }, duration_ms: 30_000 })).told;
  }

  async stop(continued = false) {
    return (await this.send('claude/Stop', { stop_hook_active: continued })).told;
  }
}

/** The `file:line:col rule` of each finding in a message. */
export const reported = (told: string): string[] => told.match(/^\S+:(cell \d+:)?\d+:\d+ \S+/gm) ?? [];

export const openFindings = (scratch: Scratch) => readFindings(scratch.places).findings;

export function configureChecks(scratch: Scratch, checks: object) {
  scratch.write({ '.claude/hookwright.json': { version: 1, features: { checks } } });
}

const PACKAGES = {
  'typescript@5': join(TOOL_MODULES, 'typescript5'),
  'typescript@6': join(TOOL_MODULES, 'typescript'),
  'typescript@7': join(ROOT, 'node_modules/typescript'),
  typescript: join(TOOL_MODULES, 'typescript'),
  eslint: join(TOOL_MODULES, 'eslint'),
  'typescript-eslint': join(TOOL_MODULES, 'typescript-eslint'),
  '.bin/biome': join(TOOL_MODULES, '@biomejs/biome/bin/biome'),
  '.bin/oxlint': join(ROOT, 'node_modules/oxlint/bin/oxlint'),
};

/** Gives a package in the scratch project its own copies of real tools. */
export function linkPackages(scratch: Scratch, folder: string, ...names: (keyof typeof PACKAGES)[]) {
  for (const name of names) {
    const link = scratch.path(join(folder, 'node_modules', name.replace(/@\d$/, '')));
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(PACKAGES[name], link);
  }
}

function processTable() {
  return execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,rss=,stat=,args='], {
    encoding: 'utf8',
    env: { ...process.env, LC_ALL: 'C.UTF-8' },
  })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , , state]) => state && !state.startsWith('Z'))
    .map(([pid, parent, rss, , ...args]) => ({ pid: +pid!, parent: +parent!, rssKb: +rss!, command: args.join(' ') }));
}

/** A project's check services, followed by everything that they have started. */
export function serviceProcesses(scratch: Scratch) {
  const table = processTable();
  const found = table.filter(
    ({ command }) => command.includes('check-service.cjs serve') && command.includes(scratch.root),
  );
  for (const { pid } of found) found.push(...table.filter(({ parent }) => parent === pid));
  return found;
}

export const stillRunning = (processes: { pid: number }[]) =>
  processTable().filter(({ pid }) => processes.some((known) => known.pid === pid));
