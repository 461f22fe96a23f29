import { relative } from 'node:path';
import { checkoutOf } from '../../../base/checkout';
import { isInside } from '../../../base/paths';
import type { ShellWord } from '../../../base/shell/shell.bundle';
import { isShared, projectOf } from '../reading/anchors';
import { hasProjectVariable, pathWord, pluginExpression, projectExpression } from '../reading/folder-expression';
import { onCommandsOfAnyShell, type Subject } from '../reading/subject';
import type { Rule } from '../rule';

/** Some homes are the same for everyone: Homebrew's, and those of development containers. */
const PERSONAL_HOME =
  /^(?:(?:[A-Za-z]:|\/c|\/mnt\/c)?[\\/]Users|\/home)[\\/](?!(?:Shared|Public|linuxbrew|node|vscode)[\\/])[^\\/]+[\\/]/;

/** Their arguments are text, or paths on another machine. */
const NOT_LOCAL_PATHS = new Set(['echo', 'printf', 'grep', 'ssh', 'docker', 'podman', 'kubectl']);

interface Portable {
  expression: string;
  rest: string;
  /** It names the very same file on this machine. */
  isSame: boolean;
}

function portableForm(path: string, { hook, context: { places, disk } }: Subject): Portable | undefined {
  const { plugin } = hook.source;
  const own = plugin?.root ?? projectOf(hook.source, places);
  const expression = plugin ? pluginExpression(hook) : projectExpression(hook);
  if (/^([\\/]|[A-Za-z]:)/.test(path) && isInside(own, path) && own !== places.home && relative(own, '/') !== '') {
    // Where the host names no project folder, outside a repository there is no other way to write the path.
    if (!hasProjectVariable(hook) && !plugin && !checkoutOf(own)) return undefined;
    return { expression, rest: relative(own, path), isSame: hasProjectVariable(hook) };
  }
  const home = PERSONAL_HOME.exec(path)?.[0];
  if (!home) return undefined;
  // Someone else's checkout of this project.
  const steps = path.slice(home.length).split(/[\\/]/).slice(-12);
  const tail = steps
    .map((_, index) => steps.slice(index).join('/'))
    .find((rest) => rest.includes('/') && disk.stat(`${own}/${rest}`));
  if (tail) return { expression, rest: tail, isSame: false };
  return { expression: '$HOME', rest: path.slice(home.length), isSame: isInside(places.home, path) };
}

export const machinePath: Rule = {
  id: 'machine-path',
  category: 'Commands',
  severity: 'warning',
  summary: "A shared file names a path on one person's machine",
  description:
    "Project settings and plugins travel to other machines, where `/Users/name/…` and the checkout's own absolute path do not exist. Start from the project, the plugin or `$HOME`, or move the hook to `.claude/settings.local.json`.",
  explains: ['missing-script', 'relative-path', 'versioned-path'],
  checkHook: onCommandsOfAnyShell(function* (subject) {
    const { hook, context, command } = subject;
    if (!isShared(hook.source, context.places)) return;
    const written = command.commands.flatMap(({ name, words, assignments, redirects }): ShellWord[] => [
      ...assignments.map(({ value }) => value),
      ...(NOT_LOCAL_PATHS.has(name ?? '') ? [] : words),
      ...redirects.flatMap(({ kind, target }) => (kind === 'text' ? [] : [target])),
    ]);
    const paths = written.filter(({ value, parts }) => value && parts.every(({ kind }) => kind === 'literal'));
    for (const path of new Set(paths.map(({ approximate }) => approximate))) {
      const portable = portableForm(path, subject);
      const uses = portable ? paths.filter(({ value }) => value === path) : [];
      const shown = uses.find((use) => subject.targets.some(({ word }) => word === use)) ?? uses[0];
      if (!portable || !shown) continue;
      const { expression, rest, isSame } = portable;
      const isRun = subject.targets.some(({ word }) => word === shown);
      const here = isRun && context.disk.stat(path) === null ? ', and it does not exist on this one' : '';
      const canFix = command.commands.every(({ parent }) => !parent) && !(hook.args && expression === '$HOME');
      const edits = subject.rewrite(uses.map((use) => [use, pathWord(hook, expression, rest)]));
      yield {
        range: subject.rangeOf(shown),
        message: `This path belongs to one machine${here}, so the hook does not work for others who get this file. Start it with "${expression}", or keep the hook in your own settings.`,
        fixes: canFix ? [{ title: `Start the path with ${expression}`, edits, safe: isSame }] : [],
      };
    }
  }),
};
