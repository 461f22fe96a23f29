import { join, relative } from 'node:path';
import { hosts } from '../../../hosts/hosts';
import { belongsToProject, isInPlugin, projectOf } from '../reading/anchors';
import { besideHookFile } from '../reading/beside';
import { costOfMissing, hasAlternative, isTestedFor, testedNames } from '../reading/expectations';
import { hasProjectVariable, pathWord, pluginExpression, projectExpression } from '../reading/folder-expression';
import { isSetInSettings } from '../reading/settings-env';
import { onCommands, type Subject } from '../reading/subject';
import type { Target } from '../reading/targets';
import type { Fix, Report, Rule } from '../rule';

/** Claude Code is still in the folder where it started, unless the session is cleared or compacted later. */
const EARLY_EVENTS = ['Setup', 'SessionStart'];

function anchoring({ word }: Target, subject: Subject, expression: string, path: string, safe: boolean): Fix[] {
  // The same path may stand in a test, too.
  const uses = subject.words.filter(({ value }) => value === word.value);
  if (!uses.every((use) => subject.isOutermost(use))) return [];
  const edits = subject.rewrite(uses.map((use) => [use, pathWord(subject.hook, expression, path)]));
  return [{ title: `Start the path with ${expression}`, edits, safe }];
}

function inPlugin(target: Target, subject: Subject, path: string): Omit<Report, 'range'> {
  const root = subject.hook.source.plugin?.root;
  const isShipped = Boolean(root && subject.context.disk.stat(join(root, path)));
  const expression = pluginExpression(subject.hook);
  return {
    severity: isShipped ? 'error' : 'warning',
    message: `This path starts from the user's working folder, not from the plugin, so the script is not found. Start it with "${expression}".`,
    fixes: anchoring(target, subject, expression, path, isShipped),
  };
}

function inProject(target: Target, subject: Subject, path: string): Omit<Report, 'range'> {
  const { hook, context } = subject;
  const { followsCd } = hosts[hook.source.host].running;
  const isNamed = hasProjectVariable(hook);
  const expression = projectExpression(hook);
  const cause = followsCd
    ? "the session's current folder, which moves when the agent runs cd"
    : `the folder where ${subject.hostName} was started, which may be a subfolder`;
  const cost = isTestedFor(target, testedNames(subject)) ? 'the hook is skipped.' : costOfMissing(target, subject);
  // The repository's root need not be the project's folder.
  const isRightFolder = isNamed || Boolean(context.disk.stat(join(projectOf(hook.source, context.places), '.git')));
  return {
    severity: hasAlternative(target, subject) || (followsCd && EARLY_EVENTS.includes(hook.event)) ? 'hint' : 'warning',
    message: `This path starts from ${cause}. There the script is not found, and ${cost} Start the path with "${expression.replace(/[{}]/g, '')}".`,
    fixes: anchoring(
      target,
      subject,
      expression,
      path,
      isRightFolder && Boolean(target.file && context.disk.stat(target.file)),
    ),
  };
}

/** The author took the path to start from the file that declares the hook, as a skill's other paths do. */
function fromOwnFolder(target: Target, subject: Subject, script: string): Omit<Report, 'range'> {
  const { hook, context } = subject;
  const [expression, root] = belongsToProject(hook.source, context.places)
    ? [projectExpression(hook), projectOf(hook.source, context.places)]
    : hook.source.plugin
      ? [pluginExpression(hook), hook.source.plugin.root]
      : ['${HOME}', context.places.home];
  const path = relative(root, script);
  const canExpand = !(hook.args && root === context.places.home);
  return {
    severity: 'error',
    message: `This path starts from the working folder, not from this file's, so the script is not found. Write ${pathWord(hook, expression, path)}.`,
    fixes: canExpand ? anchoring(target, subject, expression, path, hasProjectVariable(hook)) : [],
  };
}

export const relativePath: Rule = {
  id: 'relative-path',
  category: 'Commands',
  severity: 'error',
  summary: "A script's path depends on the working folder",
  description: `Claude Code runs hooks in the session's current folder, which follows the agent's \`cd\`. Codex runs them where it was started. A relative path works until then; after it, a Python guard exits 2 and refuses every tool call, including the one that would change back.

Start the path with:

- \`"\${CLAUDE_PROJECT_DIR}/…"\` in Claude Code's settings
- \`"$(git rev-parse --show-toplevel)/…"\` in Codex
- \`"\${CLAUDE_PLUGIN_ROOT}/…"\` in a plugin

It is a warning; an error when the script lies in the plugin or beside the hook's own file instead; and a hint at the start of a session, or when the command tries another place too.`,
  checkHook: onCommands(function* (subject) {
    const { hook, context } = subject;
    const isPlugin = isInPlugin(hook.source);
    const seen = new Set<string>();
    for (const target of subject.targets) {
      const { anchor, file, word, interpreter = '' } = target;
      if (anchor !== 'working-folder' || !file || seen.has(file)) continue;
      seen.add(file);
      // A whole command line in quotes, as in "python3 hook.py", is no path.
      if (/^[\w.-]+ /.test(word.approximate) && !context.disk.stat(file)) continue;
      // A file that is looked for before it is loaded, such as .envrc, is meant to be the current folder's.
      const isOptional = isTestedFor(target, testedNames(subject));
      if (isOptional && (isPlugin || hook.source.scope === 'user' || ['.', 'source'].includes(interpreter))) continue;
      if (!isPlugin && isSetInSettings('CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR', context)) continue;
      const path = relative(projectOf(hook.source, context.places), file);
      const beside = besideHookFile(target, subject);
      // The hook starts in the very folder that the host's variable would name.
      if (!beside && !isPlugin && hasProjectVariable(hook) && !hosts[hook.source.host].running.followsCd) continue;
      const report = beside
        ? fromOwnFolder(target, subject, beside)
        : (isPlugin ? inPlugin : inProject)(target, subject, path);
      // After a relative cd, the word alone is not the path.
      const hasMoved = subject.command.commands.some(({ name }) => name === 'cd' || name === 'pushd');
      yield { range: subject.rangeOf(word), ...report, ...(hasMoved && { fixes: [] }) };
    }
  }),
};
