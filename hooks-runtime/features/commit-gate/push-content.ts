import type { Repository } from '../../evidence/repository';
import { readArguments, type GitCall, type ShellArguments } from '../../shell/shell.bundle';

export const pushArguments = (call: GitCall): ShellArguments =>
  readArguments(call.args, '-o --push-option --repo --receive-pack --exec');

export interface PushedRef {
  /** A revision; empty when the push deletes. */
  source: string;
  /** The branch at the remote. */
  target: string;
}

/** What a push sends where. `branch` is the one checked out when it runs. */
export async function pushedRefs(repository: Repository, call: GitCall, branch: string): Promise<PushedRef[]> {
  const args = pushArguments(call);
  const { operands } = args;
  const short = (ref: string): string => (ref === 'HEAD' || ref === '@' ? branch : ref.replace(/^refs\/heads\//, ''));
  if (args.has('--all', '--branches', '--mirror')) {
    const branches = await repository.git('for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads');
    return branches
      .split('\n')
      .filter(Boolean)
      .map((name) => ({ source: name, target: name }));
  }
  // The usual ways to name the current branch.
  const named = operands
    .slice(1)
    .map(
      ({ value, approximate }) =>
        value ?? approximate.replace(/\$\(git (branch --show-current|rev-parse --abbrev-ref HEAD)\)/, 'HEAD'),
    );
  const specs = named.length > 0 || args.has('--tags') ? named : ['HEAD'];
  return specs.map((spec) => {
    const [source = '', target = source] = spec.replace(/^\+/, '').split(':');
    return {
      source: args.has('-d', '--delete') ? '' : short(source) === branch ? 'HEAD' : source,
      target: short(target),
    };
  });
}
