import { isAbsolute } from 'node:path';
import type { ShellCommand, ShellOptions, ShellWord } from './types';
import { absolutePath } from '../paths';

type Variable = Pick<ShellWord, 'value' | 'glob' | 'substitutions'>;

export const UNKNOWN: Variable = { value: undefined, glob: false, substitutions: [] };

/** Git Bash writes `C:\work` as `/c/work`. */
export function resolveShellPath(cwd: string | undefined, path: string | undefined): string | undefined {
  if (path === undefined) return undefined;
  const native = process.platform === 'win32' ? path.replace(/^\/([a-z])(?:\/|$)/i, '$1:/') : path;
  if (isAbsolute(native)) return absolutePath(native);
  return cwd === undefined ? undefined : absolutePath(cwd, native);
}

/** What one shell process knows: its folder, variables and options. */
export class Scope {
  errexit = false;
  /** `set -e` does nothing in code that is a link of an `&&` chain. */
  ignoresErrexit = false;
  pipefail = false;
  private previousCwd: string | undefined;
  private folderStack: (string | undefined)[] = [];
  private readonly variables = new Map<string, Variable>();

  constructor(
    public cwd: string | undefined,
    private readonly env: ShellOptions['env'],
    private readonly outer?: Scope,
  ) {}

  /** A copy whose changes stay its own, as in a subshell. */
  fork(): Scope {
    const inner = new Scope(this.cwd, this.env, this);
    inner.errexit = this.errexit;
    inner.ignoresErrexit = this.ignoresErrexit;
    inner.pipefail = this.pipefail;
    inner.previousCwd = this.previousCwd;
    return inner;
  }

  /** A variable that the text itself sets. */
  assigned(name: string): Variable | undefined {
    return this.variables.get(name) ?? this.outer?.assigned(name);
  }

  get(name: string): Variable {
    if (name === 'PWD') return { ...UNKNOWN, value: this.cwd };
    if (name === 'OLDPWD') return { ...UNKNOWN, value: this.previousCwd };
    const inherited = this.env && Object.hasOwn(this.env, name) ? this.env[name] : undefined;
    return this.assigned(name) ?? { ...UNKNOWN, value: inherited };
  }

  set(name: string, variable: Variable): void {
    this.variables.set(name, variable);
  }

  setArguments(args: ShellWord[]): void {
    for (let position = 1; position <= 9; position++) this.set(String(position), args[position - 1] ?? UNKNOWN);
    for (const all of ['@', '*']) this.set(all, args.length === 1 && args[0] ? args[0] : UNKNOWN);
  }

  /** Applies a builtin that changes the shell itself. */
  apply({ name, args }: ShellCommand): void {
    const operands = (): ShellWord[] => args.filter((arg) => !/^-./.test(arg.approximate));
    switch (name) {
      case 'pushd':
        this.folderStack.push(this.cwd);
        return this.changeFolder(operands()[0]?.value);
      case 'popd':
        return this.changeFolder(this.folderStack.pop());
      case 'cd': {
        const target = (operands()[0] ?? this.get('HOME')).value;
        return this.changeFolder(target === '-' ? this.previousCwd : target);
      }
      case 'set':
        return this.setOptions(args);
      case 'read':
      case 'unset':
        for (const operand of operands()) this.set(operand.approximate, UNKNOWN);
    }
  }

  setOptions(args: ShellWord[]): void {
    args.forEach(({ approximate: option }, index) => {
      const enabled = args[index - 1]?.approximate.startsWith('-') ?? false;
      if (/^[-+][a-zA-Z]+$/.test(option) && option.includes('e')) this.errexit = option.startsWith('-');
      if (option === 'errexit') this.errexit = enabled;
      if (option === 'pipefail') this.pipefail = enabled;
    });
  }

  private changeFolder(target: string | undefined): void {
    const next = resolveShellPath(this.cwd, target);
    this.previousCwd = this.cwd;
    this.cwd = next && next.length <= 4096 ? next : undefined;
  }
}
