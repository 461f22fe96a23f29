import { resolve } from 'node:path';
import { UserError } from '../../../base/errors';
import type { FeatureView } from '../../feature';
import { MEGABYTE, readText } from '../../../base/text-file';
import type { PullRequestCall } from '../../evidence/pull-request';
import type { Repository } from '../../evidence/repository';
import { missingHeadings } from '../../evidence/sections';
import type { ShellCommand } from '../../../base/shell/shell.bundle';
import { selectsFile } from '../repository-globs';
import type { PrPreflightOptions } from './feature';

interface Fault {
  reason: string;
  next: string;
}

function titleFault({ action, args }: PullRequestCall, { titlePattern }: PrPreflightOptions): Fault | undefined {
  const title = args.values('-t', '--title').at(-1);
  if ((!title && action !== 'create') || (title?.value !== undefined && new RegExp(titlePattern).test(title.value)))
    return undefined;
  const reason =
    title?.value === undefined ? 'The title is not spelled out.' : 'The title does not have the required form.';
  return { reason, next: `Pass --title with literal text that matches /${titlePattern}/.` };
}

/** `earlier` may write the body's file, with a heredoc, in the same call. */
function bodyOf({ command, args }: PullRequestCall, earlier: ShellCommand[]): string | undefined {
  const file = args.values('-F', '--body-file').at(-1)?.value;
  if (file === undefined) return args.values('-b', '--body').at(-1)?.value;
  if (file === '-') return command.input?.value;
  const writer = earlier.findLast(({ redirects }) =>
    redirects.some(({ kind, target }) => kind === 'write' && target.value === file),
  );
  return writer ? writer.input?.value : readText(resolve(command.cwd ?? '', file), MEGABYTE);
}

function bodyFault(
  call: PullRequestCall,
  earlier: ShellCommand[],
  { requiredSections }: PrPreflightOptions,
): Fault | undefined {
  if (call.action !== 'create' && !call.args.has('-b', '--body', '-F', '--body-file')) return undefined;
  const body = bodyOf(call, earlier);
  const missing = missingHeadings(body ?? '', requiredSections);
  const sections = missing.map((heading) => `"## ${heading}"`).join(', ');
  if (!body?.trim())
    return {
      reason: 'The body is missing or not spelled out.',
      next: `Pass --body with literal text, or --body-file${sections && `, with ${sections}`}.`,
    };
  return missing.length > 0
    ? { reason: `The body lacks ${missing.join(', ')}.`, next: `Add ${sections} to the body.` }
    : undefined;
}

async function changedLines(
  { args }: PullRequestCall,
  repository: Repository,
  { options, places }: FeatureView<PrPreflightOptions>,
): Promise<number> {
  const named = args.values('-B', '--base').at(-1)?.approximate;
  const head = (await repository.resolve(args.values('-H', '--head').at(-1)?.approximate ?? 'HEAD')) ?? 'HEAD';
  for (const candidate of named
    ? [`origin/${named}`, named]
    : ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master']) {
    const base = await repository.resolve(candidate);
    if (!base) continue;
    const rows = (await repository.git('diff', '--numstat', `${base}...${head}`, '--'))
      .split('\n')
      .map((row) => row.split('\t'));
    // A binary file has "-" for its counts.
    const counted = rows.filter(
      ([, , file = '']) => !selectsFile(options.sizeExclude, repository.checkout.root, file, places),
    );
    return counted.reduce((sum, [added, removed]) => sum + (Number(added) || 0) + (Number(removed) || 0), 0);
  }
  throw new UserError(
    'It found no base branch to measure the change against. Pass --base with a branch that is fetched.',
  );
}

export async function faultsOf(
  call: PullRequestCall,
  earlier: ShellCommand[],
  repository: Repository,
  view: FeatureView<PrPreflightOptions>,
): Promise<Fault[]> {
  const { options } = view;
  const lines = call.action === 'edit' ? 0 : await changedLines(call, repository, view);
  const size =
    lines > options.maxLines
      ? {
          reason: `It changes ${lines} lines, and the limit is ${options.maxLines}.`,
          next: 'Split it into smaller pull requests.',
        }
      : undefined;
  return [titleFault(call, options), bodyFault(call, earlier, options), size].filter((fault) => fault !== undefined);
}
