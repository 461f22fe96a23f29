import { toolEnvironment } from '../checkers/project/project-tools';
import { branchOf, checkoutOf, looseHeadOf, type Checkout } from '../../base/checkout';
import { UserError } from '../../base/errors';
import type { HookEvent } from '../../hosts/event';
import { hashesOf, noteTree, recordEvidence, type Evidence } from '../../contract/evidence';
import type { RunContext } from '../feature';
import { gitIn, type Git } from '../../base/git';
import type { Trees } from '../../base/git-content';
import { WorkingFiles } from '../../base/working-files';
import { readCall, readGit, type ShellCommand } from '../../base/shell/shell.bundle';

type Run = RunContext<unknown>;

export const gitEnvironment = ({ places, trusted, env }: Run): NodeJS.ProcessEnv =>
  toolEnvironment({ project: places.project, trusted, env });

/** A checkout, with the means to ask git about it. */
export class Repository {
  readonly env: NodeJS.ProcessEnv;
  readonly git: Git;
  readonly files: WorkingFiles;

  private constructor(
    readonly checkout: Checkout,
    private readonly run: Run,
  ) {
    this.env = gitEnvironment(run);
    this.git = gitIn(checkout.root, this.env, 'blocking');
    this.files = new WorkingFiles(checkout, this.env, hashesOf(run.state, checkout.root), 'blocking');
  }

  static at(path: string, run: Run): Repository | undefined {
    const checkout = checkoutOf(path);
    return checkout && new Repository(checkout, run);
  }

  get branch(): string {
    return branchOf(this.checkout);
  }

  /** Undefined when there is no such revision, as with HEAD before the first commit. */
  resolve(revision: string): Promise<string | undefined> {
    return this.git('rev-parse', '--verify', '--quiet', '--end-of-options', revision).catch(() => undefined);
  }

  /** Globs of the files that no test is about. */
  get ignored(): string[] {
    return (this.run.optionsOf('receipts') as { ignore: string[] } | undefined)?.ignore ?? [];
  }

  async workingTrees(): Promise<Trees> {
    const trees = await this.files.trees(this.ignored);
    noteTree(this.run.state, this.checkout.root, trees.tree);
    return trees;
  }

  async record(evidence: Omit<Evidence, 'root' | 'branch' | 'head' | 'at'>): Promise<void> {
    const head = looseHeadOf(this.checkout) ?? (await this.resolve('HEAD'));
    recordEvidence(this.run.state, {
      ...evidence,
      root: this.checkout.root,
      branch: this.branch,
      head,
      at: Date.now(),
    });
  }
}

/** What the usual `$(git …)` for the checkout's root or the current branch stands for. */
function gitAnswer(command: ShellCommand): string | undefined {
  const call = readGit(command);
  if (call?.cwd === undefined) return undefined;
  const question = [call.subcommand, ...call.args.map(({ value }) => value)].join(' ');
  if (question === 'rev-parse --show-toplevel') return checkoutOf(call.cwd)?.root;
  // Not its name: the same call may switch branches first.
  return /^(branch --show-current|(rev-parse --abbrev-ref|symbolic-ref --short) HEAD)$/.test(question)
    ? 'HEAD'
    : undefined;
}

/** The commands of a shell call, in running order. */
export function commandsOf(event: HookEvent, { places }: Run, text = event.tool?.command ?? ''): ShellCommand[] {
  const { commands, truncated } = readCall(text, event.tool?.powershell ?? false, {
    cwd: event.cwd,
    env: { HOME: places.home, CLAUDE_PROJECT_DIR: places.project },
    outputOf: gitAnswer,
  });
  if (truncated) throw new UserError('The command is too long or too deeply nested to read. Split it.');
  return commands.filter(({ expanded }) => !expanded);
}
