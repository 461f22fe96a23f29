import { tokensOf, type Token } from '../../../base/shell/powershell.bundle';
import type { Span } from '../../../base/shell/shell.bundle';
import { nodeAt } from '../../../base/syntax/tree';
import { hosts } from '../../../hosts/hosts';
import type { HookEntry } from '../../manifests/manifest';
import { isOurs } from '../../manifests/hook-name';
import { StringLiteral } from '../engine/string-literal';
import { hostVariablesOf, MAX_COMMAND_LENGTH } from '../reading/hook-command';
import { powerShellLines, type PowerShellLine } from '../reading/powershell-lines';
import { powerShellSubject } from '../reading/subject';
import type { FileContext, Rule } from '../rule';

const QUOTED_PROGRAM = /^['"].*\.(exe|cmd|bat|ps1)['"]$/i;
const VARIABLE = /(?<!`)\$(\w+)(?![\w:])|(?<!`)\$\{(\w+)\}|%(\w+)%/g;
const EXITS_TWO = /^[^#\n]{0,200}\bexit[ (]+2\b/im;

interface Fault {
  at: Span;
  message: string;
  fix?: { title: string; text: string };
}

/** A statement that starts with a quote is a string. With more words it is a syntax error, and alone it is printed. */
function* uncalledPrograms(tokens: Token[]): Iterable<Fault> {
  for (const [index, token] of tokens.entries()) {
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    if (token.kind !== 'word' || !/^['"]/.test(token.text) || (before && before.kind !== 'end')) continue;
    // One dash starts an operator, such as -eq.
    const hasArguments = after?.kind === 'word' && /^(--|[^-+*/%.[])/.test(after.text);
    if (!hasArguments && !(QUOTED_PROGRAM.test(token.text) && after?.kind !== 'pipe')) continue;
    yield {
      at: token,
      message: `PowerShell takes a quoted path for a string, so ${after?.kind === 'word' ? 'this is a syntax error and nothing runs' : 'it prints the path and runs nothing'}. Put & before it.`,
      fix: { title: 'Call it with &', text: `& ${token.text}` },
    };
  }
}

function* emptyVariables(tokens: Token[], hook: HookEntry): Iterable<Fault> {
  const { name: hostName, variables, running } = hosts[hook.source.host];
  const given = hostVariablesOf(hook);
  const assigned = tokens.filter(({ kind }) => kind === 'assignment').map(({ text }) => /\w+/.exec(text)?.[0]);
  // cmd.exe knows its own form.
  const startsCmd = tokens.some(({ text }) => /^cmd(\.exe)?$/i.test(text));
  for (const { kind, text, start } of tokens) {
    for (const { 0: written, 1: bare, 2: braced, 3: percent, index } of kind === 'word'
      ? text.matchAll(VARIABLE)
      : []) {
      const name = bare ?? braced ?? percent ?? '';
      const variable = variables.find((known) => known.name === name && given.includes(name));
      if (!variable || assigned.includes(name) || (percent && startsCmd)) continue;
      const at = { start: start + index, end: start + index + written.length };
      const isFilledIn = (braced && variable.placeholder) || (bare && variable.quotedByHost);
      const isRenamed = running.forPowerShell?.(written).startsWith('${env:');
      if (text.startsWith("'") && isRenamed) {
        const message = `${hostName} turns this into \${env:${name}}, which single quotes keep as text. Use double quotes.`;
        yield { at, message };
      } else if (!text.startsWith("'") && !isFilledIn) {
        const reading = percent
          ? `leaves ${written} as it is`
          : `reads ${written} as a variable of its own, which is empty`;
        const fix = { title: `Write \${env:${name}}`, text: `\${env:${name}}` };
        yield { at, message: `PowerShell ${reading}. Write \${env:${name}}.`, fix };
      }
    }
  }
}

function* lostExitCode(line: PowerShellLine, tokens: Token[], hook: HookEntry, context: FileContext): Iterable<Fault> {
  const subject = powerShellSubject(hook, line, context);
  const { event } = subject;
  const last = tokens.at(-1);
  const keepsCode = hosts[hook.source.host].running.forPowerShell !== undefined || /LASTEXITCODE/i.test(line.text);
  if (!last || keepsCode || hook.async || !event?.exit2.blocks || event.failsClosed) return;
  const blocker = subject.scripts.find(({ text }) => EXITS_TWO.test(text));
  if (!blocker) return;
  yield {
    at: last,
    message: `PowerShell turns the exit code 2 of ${blocker.target.name} into 1, which blocks nothing. End the command with ; exit $LASTEXITCODE.`,
    fix: { title: 'Pass the exit code on', text: `${last.text}; exit $LASTEXITCODE` },
  };
}

export const powershellSyntax: Rule = {
  id: 'powershell-syntax',
  category: 'Commands',
  severity: 'error',
  summary: 'A command that PowerShell reads is written for another shell',
  description: `PowerShell reads a hook with \`"shell": "powershell"\`, a field such as \`commandWindows\` or \`powershell\`, and on Windows the \`command\` of every host but Claude Code.

- \`"C:\\Tools\\hook.exe" --check\` is a syntax error there, and without arguments the path is only printed. Write \`& "C:\\Tools\\hook.exe" --check\`.
- \`$CLAUDE_PROJECT_DIR\` is empty, and \`%CLAUDE_PROJECT_DIR%\` is left as text. Write \`\${env:CLAUDE_PROJECT_DIR}\`.
- A script's exit code 2 becomes 1, unless the host sees to it. To block, end with \`; exit $LASTEXITCODE\`.`,
  explains: ['missing-script'],
  *checkHook(hook, context) {
    for (const line of isOurs(hook) ? [] : powerShellLines(hook)) {
      if (line.text.length > MAX_COMMAND_LENGTH) continue;
      const tokens = tokensOf(line.text);
      const literal = StringLiteral.of(context.manifest, nodeAt(hook.node, [line.field]));
      const faults = [
        ...uncalledPrograms(tokens),
        ...emptyVariables(tokens, hook),
        ...lostExitCode(line, tokens, hook, context),
      ];
      for (const { at, message, fix } of faults) {
        // Where other systems give the same line to sh, a fix for PowerShell would break it there.
        const edits = fix && line.isOnlyPowerShell ? literal?.replace(at, fix.text) : undefined;
        yield {
          range: literal?.rangeOf(at) ?? hook.range,
          message,
          fixes: fix && edits ? [{ title: fix.title, edits: [edits].flat(), safe: false }] : [],
        };
      }
    }
  },
};
