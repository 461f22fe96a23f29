// The shell code that a git alias stands for.
import { checkoutRoot } from '../../../base/checkout';
import { readArguments } from '../../../base/shell/arguments';
import { readGit, type GitCall } from '../../../base/shell/git';
import { singleQuoted } from '../../../base/shell/quoting';
import type { Expansion, ShellCommand, ShellWord } from '../../../base/shell/types';
import type { Repositories } from './guard-git.bundle';

/** An alias cannot replace these, so they need no look at the config. Each one that the guard judges is here. */
const OWN_COMMANDS = new Set(
  `add am apply archive bisect blame branch cat-file check-ignore checkout checkout-index cherry-pick clean clone commit
  config describe diff fetch filter-branch for-each-ref format-patch gc grep help init log ls-files ls-remote ls-tree
  merge merge-base mv notes pull push read-tree rebase reflog remote reset restore rev-list rev-parse revert rm shortlog
  show show-ref stash status submodule switch symbolic-ref tag update-ref version worktree`.split(/\s+/),
);

function asCode({ value, text, glob }: ShellWord): string {
  if (value === undefined) return text;
  return glob ? value.replace(/[^*?[\]]+/g, singleQuoted) : singleQuoted(value);
}

/** git splits an alias at spaces and knows quotes, and nothing else of a shell. */
function aliasWords(alias: string): string[] {
  const words = alias.match(/(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|\S)+/g) ?? [];
  return words.map((word) => singleQuoted(word.replace(/\\(.)|["']/g, '$1')));
}

/** As `-c` gives it to this call or to one that started it. */
function givenInline(command: ShellCommand | undefined, key: string): string | undefined {
  return command && (readGit(command)?.config.get(key) ?? givenInline(command.parent, key));
}

export class GitAliases {
  /** What `git config` has set earlier in the line. */
  private readonly defined = new Map<string, string>();

  constructor(private readonly repositories: () => Repositories) {}

  /** Takes each command of a line, in order. */
  expand(command: ShellCommand): Expansion | undefined {
    const git = readGit(command);
    if (git?.subcommand === 'config') this.note(git);
    if (!git?.subcommand || OWN_COMMANDS.has(git.subcommand)) return undefined;
    const key = `alias.${git.subcommand.toLowerCase()}`;
    const alias = givenInline(command, key) ?? this.defined.get(key) ?? this.repositories().setting(git.cwd, key);
    if (!alias) return undefined;
    const args = git.args.map(asCode);
    if (!alias.startsWith('!')) {
      const globals = command.args.slice(0, -git.args.length - 1).map(asCode);
      return { code: ['git', ...globals, ...aliasWords(alias), ...args].join(' '), cwd: command.cwd, args: [] };
    }
    const cwd = git.cwd && (checkoutRoot(git.cwd) ?? git.cwd);
    return { code: [alias.slice(1), ...args].join(' '), cwd, args: git.args };
  }

  private note({ args }: GitCall): void {
    const [key, value] = readArguments(args, '-f --file').operands.filter((word) => word.value !== 'set');
    if (key && value) this.defined.set(key.approximate.toLowerCase(), value.approximate);
  }
}
