import { basename, dirname, extname, join, relative } from 'node:path';
import { isInside } from '../../../base/paths';
import { nearMiss } from '../../../base/near-miss';
import { belongsToProject, fixedFolderOf, isInPlace, isInPlugin, isShared } from '../reading/anchors';
import { besideHookFile, comesWithTemplate } from '../reading/beside';
import { costOfMissing, hasAlternative, isTestedFor, testedNames } from '../reading/expectations';
import { onCommandsOfAnyShell, type Subject } from '../reading/subject';
import type { Target } from '../reading/targets';
import type { Report, Rule } from '../rule';
import { VERSIONED_FOLDER } from './versioned-path';
import { ON_WINDOWS } from '../../../hosts/behaviour/running';

/** What these interpreters add to a name that has no extension. */
const IMPLIED_ENDINGS: Record<string, string[]> = { node: ['.js', '.json'], tsx: ['.ts', '.js'] };
const CREATORS = new Set(
  'cp mv ln tee curl wget install git make tsc npm pnpm yarn cargo esbuild tar unzip'.split(' '),
);

/** A file in "whichever project is open" may well exist in the ones that matter. */
function dependsOnOpenProject({ anchor }: Target, { hook, context }: Subject): boolean {
  const inProject =
    anchor === 'project' || anchor === 'repository' || (anchor === 'working-folder' && !fixedFolderOf(hook.source));
  return inProject && !belongsToProject(hook.source, context.places);
}

/** That it is missing here does not prove that the hook can never work. */
function mayExistElsewhere({ anchor, file = '', command }: Target, { hook: { source }, context }: Subject): boolean {
  const isInstalled = !anchor || anchor === 'home' || /[\\/](node_modules|\.?venv)[\\/]/.test(file);
  return !isInPlace(source) || command.status === 'masked' || (isInstalled && isShared(source, context.places));
}

function mayBeCreatedFirst(target: Target, { command: { commands } }: Subject): boolean {
  return commands
    .slice(0, commands.indexOf(target.command))
    .some(
      ({ name = '', substituted, redirects }) =>
        (CREATORS.has(name) && !substituted) || redirects.some((to) => to.target.value === target.word.value),
    );
}

/** `/My Project/hook.sh` without quotes: the words that follow complete the path. */
function splitPath({ word, file, command }: Target, subject: Subject): Report | undefined {
  const following = command.words.slice(command.words.indexOf(word) + 1).slice(0, 6);
  const last = following.find((_, index) => {
    const rest = following.slice(0, index + 1).map(({ approximate }) => approximate);
    return subject.context.disk.stat([file, ...rest].join(' '))?.isFile();
  });
  if (!last || subject.hook.args) return undefined;
  const span = { start: word.start, end: last.end };
  const quoted = `"${subject.textOf(span).replaceAll('"', '').replace(/^~/, '$HOME')}"`;
  return {
    range: subject.rangeOf(span),
    message: 'The shell splits this path at its space, so the script is not found. Put the path in double quotes.',
    fixes: subject.isOutermost(word)
      ? [{ title: 'Quote the path', edits: subject.rewrite([[span, quoted]]), safe: true }]
      : [],
  };
}

/** A file in the same folder whose name differs by a slip or by its extension. */
function lookAlikeOf(file: string, { context: { disk } }: Subject): string | undefined {
  const names = disk.namesIn(dirname(file));
  const stem = (name: string): string => basename(name, extname(name));
  const name = names.find((other) => stem(other) === stem(file)) ?? nearMiss(basename(file), names);
  return name && disk.stat(join(dirname(file), name))?.isFile() ? name : undefined;
}

function remedyFor({ file = '', word, kind }: Target, subject: Subject): string {
  const { disk } = subject.context;
  if (kind === 'executable' && /^\/[\w:-]+$/.test(word.text))
    return 'A hook runs in a shell, which knows no slash commands.';
  if (/_(DIR|ROOT)\}"?[\w.]/.test(word.text)) return 'Put a / after the variable.';
  if (VERSIONED_FOLDER.test(file) && !disk.stat(dirname(file))) {
    return 'Its path holds a version number, so an update probably removed it. Reinstall the tool, or remove this hook.';
  }
  const holdsArguments = [...file.matchAll(/ /g)]
    .slice(-8)
    .some(({ index }) => disk.stat(file.slice(0, index))?.isFile());
  if (holdsArguments || /^[\w.-]+ /.test(word.approximate))
    return 'The quotes make one word of it: quote the path alone.';
  const lookAlike = lookAlikeOf(file, subject);
  return lookAlike ? `Did you mean ${lookAlike}?` : 'Correct the path, or create the script.';
}

export const missingScript: Rule = {
  id: 'missing-script',
  category: 'Commands',
  severity: 'error',
  summary: 'The script that a hook runs does not exist',
  description: `Paths are followed through variables, \`cd\`, wrappers such as \`env\` and \`uv run\`, and interpreters. A missing script usually fails open, so a guard is off without a word. Under \`python3\` or dash it exits 2 instead, and blocks the action every time.

A script that the command tests for first (\`[ -f … ] &&\`) is not reported.`,
  checkHook: onCommandsOfAnyShell(function* (subject) {
    const { disk, places } = subject.context;
    for (const target of subject.targets) {
      const { file, word, interpreter = '' } = target;
      if (!file || (target.anchor === 'working-folder' && dependsOnOpenProject(target, subject))) continue;
      // `source name` looks on PATH, and on Windows a program may leave out its extension.
      if (['source', '.'].includes(interpreter) && !word.approximate.includes('/')) continue;
      // In PowerShell a block may be under Test-Path, and the home folder may be that of another machine.
      const isPowerShell = subject.command.form === 'powershell';
      if (isPowerShell && (target.command.substituted || (target.anchor === 'home' && !ON_WINDOWS))) continue;
      const endings = [
        '',
        ...(IMPLIED_ENDINGS[interpreter] ?? []),
        ...(ON_WINDOWS || isPowerShell ? ['.exe', '.cmd', '.bat', '.ps1'] : []),
      ];
      if (endings.some((ending) => disk.stat(file + ending) !== null)) continue;
      if (isTestedFor(target, testedNames(subject)) || hasAlternative(target, subject)) continue;
      if (mayBeCreatedFirst(target, subject) || besideHookFile(target, subject) || comesWithTemplate(target, subject))
        continue;
      const elsewhere = dependsOnOpenProject(target, subject);
      if (elsewhere && isInPlugin(subject.hook.source)) continue;
      const isPlain = isInside(places.project, file) && !/^[\w.-]+ /.test(word.approximate);
      const shown = isPlain ? relative(places.project, file) : subject.textOf(word);
      const cost = costOfMissing(target, subject);
      yield (
        splitPath(target, subject) ?? {
          range: subject.rangeOf(word),
          severity: elsewhere || mayExistElsewhere(target, subject) ? 'warning' : 'error',
          message: `${shown} does not exist${elsewhere ? ' in this project' : ''}, so ${cost} ${remedyFor(target, subject)}`,
        }
      );
    }
  }),
};
