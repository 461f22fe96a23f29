import type { Repository } from '../../evidence/repository';
import { readArguments, type GitCall, type ShellArguments } from '../../../base/shell/shell.bundle';

export const pushArguments = (call: GitCall): ShellArguments =>
  readArguments(call.args, '-o --push-option --repo --receive-pack --exec');

interface PushedRef {
  /** A revision; empty when the push deletes. */
  source: string;
  /** The branch at the remote. */
  target: string;
}

/** The revision that a `git tag` in the same Bash call gives this name. */
function taggedEarlier(name: string, earlier: GitCall[]): string | undefined {
  const tagging = earlier
    .filter(({ subcommand }) => subcommand === 'tag')
    .map(({ args }) => readArguments(args, '-m --message -F --file -u --local-user').operands)
    .findLast(([tag]) => tag?.approximate === name.replace(/^refs\/tags\//, ''));
  return tagging && (tagging[1]?.approximate ?? 'HEAD');
}

/** What a push sends where. `branch` is the one checked out when it runs, after the `earlier` calls. */
export async function pushedRefs(
  repository: Repository,
  call: GitCall,
  branch: string,
  earlier: GitCall[],
): Promise<PushedRef[]> {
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
  const named = operands
    .slice(1)
    .map(({ approximate }) => approximate)
    .filter((spec, index, all) => spec !== 'tag' || index === all.length - 1);
  const specs = named.length > 0 || args.has('--tags') ? named : ['HEAD'];
  return specs.map((spec) => {
    const [written = '', target = written] = spec.replace(/^\+/, '').split(':');
    const source = taggedEarlier(written, earlier) ?? written;
    return {
      source: args.has('-d', '--delete') ? '' : short(source) === branch ? 'HEAD' : source,
      target: short(target),
    };
  });
}
