// What git's ignore rules do to our files: teammates may get only a part of an install, or one person's settings.
import { checkoutOf } from '../../base/checkout';
import { runGitSync } from '../../base/git';
import { slashedRelative } from '../../base/paths';
import { HOST_IDS, type Places } from '../../contract/places';
import { scopesOf } from '../../hosts/wires';
import type { FileChange } from '../manifests/edit/file-change';
import { sourcePath } from '../manifests/labels';
import { standardSource } from '../manifests/sources/standard';
import { installedPrograms } from './programs';

interface IgnoredFile {
  /** From the project, with forward slashes. */
  path: string;
  /** The pattern, and where it is written. */
  rule: string;
}

/** The files, existing or not, that `git add` would pass over. None where git cannot tell. */
export function ignoredFiles(places: Places, files: readonly string[], env: NodeJS.ProcessEnv): IgnoredFile[] {
  const [git] = checkoutOf(places.project) ? installedPrograms('git', places, env) : [];
  if (!git) return [];
  const input = files.map((file) => `${slashedRelative(places.project, file)}\0`).join('');
  const { stdout } = runGitSync(git, places.project, env, ['check-ignore', '--verbose', '-z', '--stdin'], input);
  const matches = stdout.matchAll(/([^\0]*)\0(\d+)\0([^\0]*)\0([^\0]*)\0/g);
  return [...matches].flatMap(([, source, line, pattern = '', path = '']) =>
    pattern.startsWith('!') ? [] : { path, rule: `"${pattern}" in ${source}:${line}` },
  );
}

/** For changes that create a host's local settings, which are one person's, where git would offer to commit them. */
export function exposedLocalNotes(places: Places, changes: readonly FileChange[], env: NodeJS.ProcessEnv): string[] {
  const local = HOST_IDS.filter((host) => scopesOf(host).includes('local')).map(
    (host) => standardSource(places, host, 'local').file,
  );
  return changes
    .filter(({ file, before }) => before === undefined && local.includes(file))
    .filter(({ file }) => checkoutOf(places.project) && ignoredFiles(places, [file], env).length === 0)
    .map(({ file }) => `This made ${sourcePath(file, places)}, which git does not ignore: add it to .gitignore.`);
}

interface SharingGap {
  /** Teammates get the registration without all that it needs, rather than nothing. */
  partial: boolean;
  cause: string;
  remedy: string;
}

/** What git would leave out of a project install. `needed` are the runtime's files and the config. */
export function sharingGap(
  places: Places,
  registration: string,
  needed: readonly string[],
  env: NodeJS.ProcessEnv,
): SharingGap | undefined {
  const [first] = ignoredFiles(places, [registration, ...needed], env);
  if (!first) return undefined;
  const ignores = `Git ignores ${first.path} (${first.rule})`;
  const shared = slashedRelative(places.project, registration);
  return first.path === shared
    ? {
        partial: false,
        cause: `${ignores}, so teammates will not get these hooks.`,
        remedy: 'To share them, change that rule.',
      }
    : {
        partial: true,
        cause: `${ignores} but not ${shared}, so teammates would get the hooks without a file that they need.`,
        remedy: 'Change that rule, or add what it hides with "git add --force".',
      };
}
