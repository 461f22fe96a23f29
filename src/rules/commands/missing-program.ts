import { join } from 'node:path';
import { handlerOf } from '../../../hosts/hosts';
import { belongsToProject, isInPlace, isShared, projectOf } from '../reading/anchors';
import { testedNames } from '../reading/expectations';
import { pathWord, projectExpression } from '../reading/folder-expression';
import { isSetInSettings } from '../reading/settings-env';
import { onCommands, type Subject } from '../reading/subject';
import type { Target } from '../reading/targets';
import type { Report, Rule } from '../rule';

/** A shared file that names one of these is right. That this machine, which may be CI, lacks it says little. */
const COMMON_TOOLS = new Set(
  `afplay bash biome black bun bundle bunx cargo claude clang-format cmd codex composer curl dart deno docker dotnet
  eslint flake8 gh git go gofmt goimports golangci-lint gradle isort java jq just make mix mvn mypy node notify-send npm
  npx open osascript oxlint paplay php pip pipx pnpm poetry powershell pre-commit prettier pwsh pyright pytest python
  python3 rg rubocop ruby ruff rustfmt say shellcheck shfmt swift terminal-notifier terraform tmux tsc tsx uv uvx wget
  xdg-open yarn yq zsh`.split(/\s+/),
);

function mayChangePath({ command, hook, context }: Subject): boolean {
  const loadsProfile = command.commands.some(
    ({ name = '', args, expanded }) =>
      ['source', '.', 'eval'].includes(name) || (expanded && /^(-\w*[li]|--login)/.test(args[0]?.approximate ?? '')),
  );
  return loadsProfile || /\bPATH=/.test(hook.command ?? '') || isSetInSettings('PATH', context);
}

function diagnose({ word, name, command }: Target, subject: Subject): Omit<Report, 'range'> {
  const { hook, context } = subject;
  const project = projectOf(hook.source, context.places);
  if (/^\{\{.*\}\}$|^<.*>$/.test(name)) {
    return { message: `${name} looks like a template's placeholder, and the shell cannot run it. Fill it in.` };
  }
  if (/[\u00a0\u200b“”‘’]/.test(name)) {
    return {
      message:
        'This holds a no-break space or a curly quote, which the shell takes for part of the name. Type it again in plain characters.',
    };
  }
  if (name.includes(' '))
    return { message: `The quotes make "${name}" one program's name, which is not found. Remove them.` };
  if (/^[A-Z][a-z]+$/.test(name) && command.args.filter(({ text }) => /^[a-z]+$/.test(text)).length >= 3) {
    const remedy = handlerOf(hook.source.host, 'prompt')
      ? 'use a "prompt" handler, or print it with echo'
      : 'print it with echo';
    return {
      message: `This reads like a sentence, and the shell looks for a program named ${name}. To address the model, ${remedy}.`,
    };
  }
  const nearby = [join('node_modules', '.bin', name), join('.venv', 'bin', name), name].find((path) =>
    context.disk.stat(join(project, path))?.isFile(),
  );
  if (nearby && belongsToProject(hook.source, context.places)) {
    const edits = subject.rewrite([[word, pathWord(hook, projectExpression(hook), nearby)]]);
    return {
      message: `${name} is not on PATH, so the hook fails with exit code 127. Name the project's own ${nearby} by its path.`,
      fixes: subject.isOutermost(word) ? [{ title: `Run the project's ${nearby}`, edits, safe: false }] : [],
    };
  }
  const isCommon = isShared(hook.source, context.places) && COMMON_TOOLS.has(name.replace(/\.exe$/, ''));
  return {
    severity: isCommon || !isInPlace(hook.source) ? 'hint' : 'warning',
    message: `${name} is not on PATH here, so on this machine the hook fails with exit code 127. Install it, or give its path.`,
  };
}

export const missingProgram: Rule = {
  id: 'missing-program',
  category: 'Commands',
  severity: 'warning',
  summary: 'A program is not on PATH',
  description: `The lookup uses the PATH of the editor or terminal that runs Hookwright. An agent started from the desktop may have a shorter one, without version managers.

In a file that is shared, a common tool such as \`jq\` that this one machine lacks is only a hint. Nothing is reported when the command changes PATH, has a fallback after \`||\`, or tests for a program or file first.`,
  checkHook: onCommands(function* (subject) {
    const { hook, context, targets } = subject;
    const path = context.env.PATH ?? context.env.Path;
    // On Windows, Git Bash and PowerShell have commands of their own.
    if (!path || (process.platform === 'win32' && !hook.args)) return;
    const missing = targets.filter(
      ({ kind, name }) => kind === 'program' && name && !context.disk.findProgram(name, path),
    );
    if (missing.length === 0 || mayChangePath(subject) || testedNames(subject).length > 0) return;
    if (!hook.args && hook.command?.includes('||')) return;
    for (const target of new Map(missing.toReversed().map((found) => [found.name, found])).values()) {
      yield { range: subject.rangeOf(target.word), ...diagnose(target, subject) };
    }
  }),
};
