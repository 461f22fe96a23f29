import { dirname, relative } from 'node:path';
import { hosts } from '../../../hosts/hosts';
import { nearMiss } from '../../../base/near-miss';
import type { Place } from '../../scripts/source';
import { effectsOf } from '../../scripts/summary';
import { belongsToProject, isInPlugin, projectOf } from '../reading/anchors';
import { hasProjectVariable, pluginExpression, projectExpression } from '../reading/folder-expression';
import { hostVariablesOf } from '../reading/hook-command';
import { isSetInSettings } from '../reading/settings-env';
import { onCommands, sharersOf, type Subject } from '../reading/subject';
import { assigns, hasFallback, inheritedVariables, unsetVariablesIn } from '../reading/variables';
import type { Report, Rule } from '../rule';

const PROJECT_LOOKALIKE =
  /^(workspaceFolder|workspaceRoot|(CLAUDE|CLAUDE_CODE|CODEX|GEMINI|CURSOR)_(PROJECT|WORKSPACE|WORKING)(_(DIR|ROOT|PATH|FOLDER|DIRECTORY))?|CLAUDE_CWD)$/;
/** Someone may export these, so they count only where a script's path starts with one. */
const GENERIC_ROOT = /^(PROJECT|WORKSPACE|REPO)_(DIR|ROOT|PATH|FOLDER)$/;
const PLUGIN_LOOKALIKE = /^((CLAUDE_|CODEX_)PLUGIN_(DIR|PATH)|(CODEX_)?PLUGIN_ROOT)$/;
const FOREIGN_SYNTAX = /%(USERPROFILE|APPDATA|LOCALAPPDATA|CLAUDE_\w+)%|\$env:(\w+)/;

interface Advice {
  /** Completes "… does not set NAME". */
  where: string;
  /** What stands for the folder that was meant. */
  instead?: string;
  isCertain?: boolean;
  /** It may come from the user's own environment. */
  mayBeExported?: boolean;
}

function adviceOn(name: string, { hook, targets, command, context: { places, env } }: Subject): Advice | undefined {
  const { source } = hook;
  const available = hostVariablesOf(hook);
  if (available.includes(name)) return undefined;
  const inPlugin = isInPlugin(source);
  if (name === 'CLAUDE_SKILL_DIR') {
    const [expression, root] = source.plugin
      ? [pluginExpression(hook), source.plugin.root]
      : [projectExpression(hook), projectOf(source, places)];
    const isBelow = source.plugin ?? belongsToProject(source, places);
    const below = `${expression}/${relative(root, dirname(source.file)).replaceAll('\\', '/')}`;
    const instead = source.scope !== 'skill' ? undefined : isBelow ? below : '${CLAUDE_PLUGIN_ROOT}';
    return { where: ' for hook commands', instead, isCertain: true };
  }
  if (PROJECT_LOOKALIKE.test(name) || nearMiss(name, ['CLAUDE_PROJECT_DIR'])) {
    return { where: '', instead: projectExpression(hook), isCertain: hasProjectVariable(hook) };
  }
  if (GENERIC_ROOT.test(name) && !env[name] && targets.some(({ word }) => word.parts[0]?.name === name)) {
    const loadsOthers = command.commands.some(({ name: program = '' }) => ['.', 'source', 'eval'].includes(program));
    return loadsOthers ? undefined : { where: '', instead: projectExpression(hook), mayBeExported: true };
  }
  if (inPlugin && (PLUGIN_LOOKALIKE.test(name) || nearMiss(name, ['CLAUDE_PLUGIN_ROOT']))) {
    return { where: '', instead: pluginExpression(hook), isCertain: true };
  }
  const known = hosts[source.host].variables.find((variable) => variable.name === name);
  if (known?.pluginOnly)
    return { where: ' outside a plugin', instead: name.endsWith('ROOT') ? projectExpression(hook) : undefined };
  if (known) return { where: ` on ${hook.event}` };
  return name !== 'CLAUDECODE' &&
    Object.values(hosts).some(({ variables }) =>
      variables.some((variable) => variable.name === name && variable.name.startsWith('CLAUDE')),
    )
    ? { where: '' }
    : undefined;
}

/** The host sets it on other events, and the script runs on none of them. */
function isNeverSet(name: string, { source }: Place, subject: Subject): boolean {
  const { hook, targets } = subject;
  const isForEvents = hosts[hook.source.host].variables.some((each) => each.name === name && each.events);
  const isStarted = targets.some(({ file }) => file === source.file);
  return (
    isForEvents &&
    isStarted &&
    sharersOf(subject, source.file).every((other) => !hostVariablesOf(other.hook).includes(name))
  );
}

/** A script that tests for a variable, or gives it a default, can do without it. */
function* unsetInScripts(subject: Subject): Iterable<Report> {
  const reads = effectsOf(subject.behaviour, 'variable');
  for (const { name, at } of unsetVariablesIn(subject)) {
    const advice = GENERIC_ROOT.test(name) ? undefined : adviceOn(name, subject);
    if (!advice || (reads.some((read) => read.name === name && read.isTested) && !isNeverSet(name, at, subject)))
      continue;
    yield {
      ...subject.mark(at),
      severity: hasFallback(at.source.text, { ...at, name }) ? 'hint' : 'warning',
      message: `${subject.hostName} does not set ${name}${advice.where}, so it is empty here. ${advice.instead ? `Use "${advice.instead}", or start from the script's own folder.` : 'Remove it, or move the hook to where it is set.'}`,
    };
  }
}

export const unsetVariable: Rule = {
  id: 'unset-variable',
  category: 'Commands',
  severity: 'error',
  summary: 'This host does not set the variable in this place',
  description: `- \`CLAUDE_PROJECT_DIR\` is set by Claude Code. Codex has no variable for the project.
- \`CLAUDE_PLUGIN_ROOT\` is set for a plugin's hooks, and as the skill's folder for a skill's.
- \`CLAUDE_PLUGIN_DATA\` is set for a plugin's hooks.
- \`PLUGIN_ROOT\` and \`PLUGIN_DATA\` are set by Codex, for a plugin's hooks.
- \`CLAUDE_ENV_FILE\` is set on Setup, SessionStart, CwdChanged and FileChanged.
- \`CLAUDE_SKILL_DIR\` and \`\${workspaceFolder}\` are never set for a hook.

Elsewhere, Claude Code refuses to run a command that holds the text \`\${CLAUDE_PLUGIN_ROOT}\` or \`\${CLAUDE_PLUGIN_DATA}\`. \`%NAME%\` and \`$env:NAME\` belong to other shells. It is an error when the script's own path depends on the variable, a hint when the path has a fallback, and otherwise a warning.`,
  explains: ['missing-script', 'missing-program', 'relative-path', 'windows-backslashes', 'exec-form'],
  checkHook: onCommands(function* (subject) {
    const { hook, context, hostName, targets, command } = subject;
    const text = hook.command ?? '';
    const { running } = hosts[hook.source.host];
    const canRefuse = 'refusal' in running;
    const uses = inheritedVariables(subject);
    // Exec form has no shell to read variables, and the host's refusal goes by the text alone.
    const spans = hook.args ? subject.words : [{ start: 0, end: text.length }];
    const refused = spans.flatMap((span) =>
      [...subject.textOf(span).matchAll(/\$\{(CLAUDE_PLUGIN_(?:ROOT|DATA))\}/g)].map(
        ({ 0: written, 1: name = '', index }) =>
          hook.args ? { ...span, name } : { name, start: index, end: index + written.length },
      ),
    );
    const all = [...(canRefuse ? refused : []), ...uses];
    for (const name of new Set(all.map((use) => use.name))) {
      const advice = adviceOn(name, subject);
      const own = advice ? all.filter((use) => use.name === name) : [];
      const [first] = own;
      if (!advice || !first) continue;
      const isRefused = canRefuse && refused.includes(first);
      const isTested = new RegExp(`-[nz] "?\\$\\{?${name}\\b`).test(text);
      if (!isRefused && (isTested || assigns(text, name) || isSetInSettings(name, context))) continue;
      const isProvidedFor = !isRefused && own.every((use) => hasFallback(text, use));
      const breaksPath = !isProvidedFor && targets.some(({ word }) => word.approximate.includes(name));
      const { where, instead, isCertain = false, mayBeExported } = advice;
      const cost = isRefused
        ? 'and refuses to run a command that names it'
        : `so ${mayBeExported ? 'unless you export it, ' : ''}it is empty${breaksPath ? ' and the script is not found' : ''}`;
      const edits = instead && !hook.args ? subject.rewrite(own.map((use) => [use, instead])) : undefined;
      yield {
        range: subject.rangeOf(first),
        severity: isProvidedFor ? 'hint' : isRefused || (breaksPath && !mayBeExported) ? 'error' : 'warning',
        message: `${hostName} does not set ${name}${where}, ${cost}. ${instead ? `Use "${instead}".` : 'Remove it, or move the hook to where it is set.'}`,
        fixes:
          edits && command.commands.every(({ parent }) => !parent)
            ? [{ title: `Change to ${instead}`, edits, safe: isCertain }]
            : [],
      };
    }
    yield* unsetInScripts(subject);
    for (const { word } of running.usesSh ? targets : []) {
      const [written, cmdName, powerShellName] = FOREIGN_SYNTAX.exec(subject.textOf(word)) ?? [];
      if (!written) continue;
      yield {
        range: subject.rangeOf(word),
        message: `${hostName} runs this with sh or Git Bash, which does not expand ${written}, so the script is not found. Write "\${${cmdName ?? powerShellName}}".`,
      };
    }
  }),
};
