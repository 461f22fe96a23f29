import { realpathSync } from 'node:fs';
import { singleQuoted } from '../../../base/shell/quoting';
import { hosts } from '../../../hosts/hosts';
import { isShared } from '../reading/anchors';
import { bashismInScript, firstBashism, type Bashism } from '../reading/bashisms';
import { onCommands, type Subject } from '../reading/subject';
import type { Fix, Rule, Severity } from '../rule';

const ASKS_FOR_SH = /^#! ?(\/usr)?\/bin\/(env )?sh\s/;

const consequence = ({ effect = 'it fails' }: Bashism): string =>
  `Where that is dash, as on Debian and Ubuntu, ${effect}.`;

/** A file that stays on this machine is fine while its own /bin/sh is bash. */
function severityFor({ hook, context }: Subject): Severity {
  const isDashHere = process.platform === 'linux' && /dash$|busybox$/.test(realpathSync('/bin/sh'));
  return isDashHere || isShared(hook.source, context.places) ? 'warning' : 'hint';
}

/** dash looks for a bare name on PATH alone, passes no arguments, and stops at the file's first bashism. */
function sourcesPortably(subject: Subject): boolean {
  return (
    subject.command.commands.every(
      ({ name, args }) => name !== 'source' || (args.length === 1 && /[/$]/.test(args[0]?.text ?? '')),
    ) && subject.scripts.every(({ target, text }) => target.interpreter !== 'source' || !bashismInScript(text))
  );
}

export const bashSyntax: Rule = {
  id: 'bash-syntax',
  category: 'Commands',
  severity: 'warning',
  summary: 'Bash syntax is run by /bin/sh',
  description: `Claude Code runs commands with \`/bin/sh\`, even with \`"shell": "bash"\`. On macOS that is bash; on Debian and Ubuntu it is dash, which has no \`[[\`, \`<<<\`, \`&>\`, \`source\` or arrays. A \`[[\` test then fails quietly, and the hook does nothing.

Use POSIX syntax, wrap the command in \`bash -c '…'\`, or move it to a script that starts with \`#!/usr/bin/env bash\`. Scripts that are run by \`sh\`, or start with \`#!/bin/sh\`, are read too.`,
  explains: ['missing-program'],
  checkHook: onCommands(function* (subject) {
    const { hook, command } = subject;
    const text = hook.command ?? '';
    const own = hosts[hook.source.host].running.usesSh && command.form === 'shell' ? firstBashism(text) : undefined;
    if (own) {
      const wrapped = subject.rewrite([[{ start: 0, end: text.length }, `bash -c ${singleQuoted(text)}`]]);
      const posix = ({ source: '.', '==': '=' } as Record<string, string>)[own.what];
      // dash would stop at a start-up file's first bashism, with the exit code that blocks.
      const loadsProfile = own.what === 'source' && /\.(bash|z)\w*(rc|profile|env)\b|\.(ba|z)sh\b/.test(text);
      const fix: Fix =
        posix && !loadsProfile
          ? {
              title: `Change to ${posix}`,
              edits: subject.rewrite([[own, posix]]),
              safe: posix !== '.' || sourcesPortably(subject),
            }
          : { title: 'Run the command with bash', edits: wrapped, safe: false };
      yield {
        range: subject.rangeOf(own),
        severity: severityFor(subject),
        message: `${own.what} is bash syntax, but ${subject.hostName} runs commands with /bin/sh. ${consequence(own)} Use POSIX syntax, or run it with bash -c.`,
        fixes: [fix],
      };
    }
    for (const { name: shell, expanded, args } of command.commands) {
      const code = shell === 'sh' && expanded ? args.find((_, index) => args[index - 1]?.value === '-c') : undefined;
      const inner = code?.value === undefined ? undefined : firstBashism(code.value);
      if (!code || !inner) continue;
      yield {
        range: subject.rangeOf(code),
        severity: severityFor(subject),
        message: `${inner.what} is bash syntax, but this code is run by sh. ${consequence(inner)} Use bash -c.`,
      };
    }
    for (const { target, text: script } of subject.scripts) {
      const { name, word: span } = target;
      const bySh = target.interpreter === 'sh';
      const found =
        bySh || (target.kind === 'executable' && ASKS_FOR_SH.test(script)) ? bashismInScript(script) : undefined;
      if (!found) continue;
      const { program } = target.command;
      yield {
        range: subject.rangeOf(span),
        severity: severityFor(subject),
        message: `${name} has bash syntax (${found.what}), but is run by sh. ${consequence(found)} ${bySh ? 'Run it with bash.' : 'Start it with #!/usr/bin/env bash.'}`,
        fixes:
          bySh && program && subject.isOutermost(program)
            ? [{ title: 'Run it with bash', edits: subject.rewrite([[program, 'bash']]), safe: true }]
            : [],
      };
    }
  }),
};
