import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { dirname, join, win32 } from 'node:path';
import type { HostId, InstallScope } from '../../../contract/places';
import { ourHandlers, withoutEnding } from '../../../contract/registration';
import { ON_WINDOWS } from '../../../hosts/behaviour/running';
import { hosts } from '../../../hosts/hosts';
import { registrationFile } from '../../../hosts/wires';
import { built } from '../built';
import { payload } from '../fixtures';
import { Scratch, type Env, type Files } from '../scratch';
import { toolPath } from '../tools';
import { DRIVE_C, keepWineUp, POWERSHELL_ENV, runBesideWine, runInWine, winePath } from './wine';

/** `powershell` is Windows PowerShell 5.1, which only a real Windows has. */
export type WindowsShell = 'Git Bash' | 'Linux bash' | 'pwsh' | 'powershell' | 'cmd';

const BASHES: WindowsShell[] = ON_WINDOWS ? ['Git Bash'] : ['Git Bash', 'Linux bash'];
export const POWERSHELLS: WindowsShell[] = ON_WINDOWS ? ['pwsh', 'powershell'] : ['pwsh'];

export const shellsOf = (host: HostId): WindowsShell[] =>
  hosts[host].running.windowsShell === 'bash' ? [...BASHES, ...POWERSHELLS] : POWERSHELLS;

const SYSTEM_ROOT = process.env.SystemRoot ?? 'C:\\windows';
const SYSTEM = `${SYSTEM_ROOT}\\system32`;

export interface Options {
  /** As Windows spells it. */
  cwd?: string;
  env?: Env;
  input?: string;
}

/** A user's Windows with Node, one project and no git: the real system where the tests run on it, and Wine elsewhere. */
export class Machine {
  readonly scratch: Scratch;
  readonly node: string;
  readonly bash = this.spell(toolPath('windows-bash'));
  readonly cliScript = this.spell(built('cli.cjs'));
  readonly project: string;
  readonly env: Env;
  private readonly top = realpathSync.native(mkdtempSync(join(ON_WINDOWS ? tmpdir() : DRIVE_C, 'hw-')));
  private readonly programs: string[];

  constructor(files: Files = {}) {
    if (!ON_WINDOWS) keepWineUp();
    // A name that each shell would mangle in its own way.
    const root = join(this.top, "Zoë O'Neil’s $HOME & co");
    mkdirSync(root);
    this.scratch = new Scratch({ root, files, git: true });
    const node = join(this.top, 'Program Files (x64)', 'nodejs', 'node.exe');
    mkdirSync(dirname(node), { recursive: true });
    copyFileSync(toolPath('windows-node'), node);
    this.programs = [node];
    this.node = this.spell(node);
    this.project = this.path('.');
    this.env = {
      PATH: [win32.dirname(this.node), SYSTEM, `${SYSTEM}\\WindowsPowerShell\\v1.0`].join(';'),
      PATHEXT: '.COM;.EXE;.BAT;.CMD',
      SystemRoot: SYSTEM_ROOT,
      ComSpec: `${SYSTEM}\\cmd.exe`,
      USERPROFILE: this.path('~/'),
      TEMP: this.path('../tmp'),
      TMP: this.path('../tmp'),
      HOOKWRIGHT_MANAGED_DIR: this.path('../managed'),
      ...POWERSHELL_ENV,
    };
  }

  /** A path of this process as Windows spells it. */
  spell(path: string): string {
    return ON_WINDOWS ? path : winePath(path);
  }

  /** `Scratch.path` as Windows spells it. */
  path(file: string): string {
    return this.spell(this.scratch.path(file)).replace(/\\$/, '');
  }

  /** Stands in for Code.exe: Node marked as a windowed program, for which PowerShell does not wait by itself. */
  addEditor(): string {
    const image = readFileSync(this.programs[0]!);
    const subsystem = image.readUInt32LE(0x3c) + 0x5c;
    image.writeUInt16LE(2, subsystem);
    const editor = join(this.scratch.home, 'Microsoft VS Code', 'Code.exe');
    mkdirSync(dirname(editor));
    writeFileSync(editor, image);
    this.programs.push(editor);
    return this.spell(editor);
  }

  async run([program, ...args]: string[], options: Options = {}) {
    const request = this.request(options);
    if (!ON_WINDOWS) return runInWine(this.scratch, [program!, ...args], request);
    const windowsVerbatimArguments = program === this.env.ComSpec;
    const { status, stdout, stderr } = spawnSync(program!, args, {
      ...request,
      encoding: 'utf8',
      windowsVerbatimArguments,
    });
    return { code: status, stdout, stderr };
  }

  cli(args: string[], options?: Options) {
    return this.run([this.node, this.cliScript, ...args], options);
  }

  /** Runs a command line as a host would have that shell do it. */
  shell(host: HostId, shell: WindowsShell, command: string, options: Options = {}) {
    const given = { ...options, env: { ...this.variablesOf(host), ...options.env } };
    // Under Wine it cannot fork, which it does for any command but a line's last.
    if (shell === 'Git Bash') return this.run([this.bash, '-c', ON_WINDOWS ? command : withoutEnding(command)], given);
    if (shell === 'Linux bash') return runBesideWine(this.scratch, 'bash', command, this.programs, this.request(given));
    if (shell === 'cmd') return this.run([this.env.ComSpec!, '/C', `"${command}"`], given);
    const line = hosts[host].running.forPowerShell?.(command) ?? command;
    if (!ON_WINDOWS) return runBesideWine(this.scratch, 'pwsh', line, this.programs, this.request(given));
    const program = shell === 'pwsh' ? toolPath('pwsh') : `${SYSTEM}\\WindowsPowerShell\\v1.0\\powershell.exe`;
    return this.run([program, '-NoProfile', '-NonInteractive', '-Command', line], given);
  }

  handlers(host: HostId, scope: InstallScope) {
    return ourHandlers(this.scratch.readJson(registrationFile(this.scratch.places, host, scope)));
  }

  /** A captured payload in this machine's project, as text. */
  payload(name: Parameters<typeof payload>[1], overrides: object = {}): string {
    return JSON.stringify(payload(this.scratch, name, { cwd: this.project, ...overrides }));
  }

  remove(): void {
    rmSync(this.top, { recursive: true, force: true, maxRetries: 5 });
  }

  private variablesOf(host: HostId): Env {
    const folders = { startedIn: this.project, dataFolder: this.project, folder: this.project, scratch: this.project };
    const variables = hosts[host].running.variables({ ...folders, payload: {}, root: undefined });
    const always = hosts[host].variables.filter(({ pluginOnly }) => !pluginOnly);
    return Object.fromEntries(always.map(({ name }) => [name, variables[name] ?? '']));
  }

  private request({ cwd = this.project, env, input = '' }: Options) {
    return { cwd, env: { ...this.env, ...env }, input };
  }
}

/** One machine for the tests of a `describe`, made only if one of them runs. */
export function machineForSuite(files?: Files): () => Machine {
  let machine: Machine | undefined;
  after(() => process.env.HOOKWRIGHT_KEEP_SCRATCH || machine?.remove());
  return () => (machine ??= new Machine(files));
}
