import { resolve } from 'node:path';
import { placeOfText, textAt, type Place } from '../../scripts/source';
import { effectsOf, type EffectOf } from '../../scripts/summary';
import { onCommands, type Subject } from '../reading/subject';
import type { Fix, Rule } from '../rule';

type Start = EffectOf<'start'>;

const COMMAND_OPTION = /^-c(o|om|omm|ommand)?$/i;
const SCRIPT = /'([^']+\.ps1)'|"([^"]+\.ps1)"|^([^&;]+\.ps1)|([^\s&]+\.ps1)/i;

/** The option that introduces the code, and the code. Windows PowerShell needs no option. */
function codeOf({ program, args }: Start): { option?: string; code: string[] } {
  const index = args.findIndex((arg) => COMMAND_OPTION.test(arg));
  if (index >= 0) return { option: args[index], code: args.slice(index + 1) };
  const isImplied = program === 'powershell' && !args.some((arg) => /^-f(ile)?$/i.test(arg));
  return { code: isImplied ? args.filter((arg) => /\.ps1|\$/.test(arg)) : [] };
}

/** The first of PowerShell's variables that the shell has replaced. The environment's own are in capitals. */
function eatenVariable({ at }: Start, { behaviour }: Subject): Place | undefined {
  return effectsOf(behaviour, 'variable').find(
    (read) =>
      read.at.source === at.source &&
      read.at.start > at.start &&
      read.at.end <= at.end &&
      /[a-z]|^(_|LASTEXITCODE)$/.test(read.name),
  )?.at;
}

function blocksByExitCode(code: string, { cwd = '' }: Start, { context }: Subject): boolean {
  const path = SCRIPT.exec(code)?.slice(1).find(Boolean)?.replaceAll('\\', '/');
  return /^[^#\n]*\bexit[ (]+2\b/im.test((path && context.disk.script(resolve(cwd, path))) ?? '');
}

/** `-File` takes a path alone. */
function startingAsFile(at: Place, [code = '', ...others]: string[], subject: Subject): Fix[] {
  const isPath = others.length === 0 && /^[^&;|']+\.ps1$/i.test(code) && COMMAND_OPTION.test(textAt(at));
  return isPath ? subject.offer('Start the script with -File', at, '-File') : [];
}

export const powershellCommand: Rule = {
  id: 'powershell-command',
  category: 'Commands',
  severity: 'warning',
  summary: 'PowerShell is started so that its variables or its exit code are lost',
  description:
    "The command passes through another shell first, which replaces each `$name` in double quotes before PowerShell sees it. And under `-Command`, PowerShell turns a script's exit code 2 into 1, which blocks nothing. Start a script with `-File`.",
  checkHook: onCommands(function* (subject) {
    for (const start of effectsOf(subject.behaviour, 'start')) {
      if (start.program !== 'pwsh' && start.program !== 'powershell') continue;
      const { option, code } = codeOf(start);
      const text = code.join(' ');
      const eaten = code.length > 0 ? eatenVariable(start, subject) : undefined;
      if (eaten) {
        yield {
          ...subject.mark(eaten),
          message: `The shell that starts PowerShell replaces ${textAt(eaten)} with nothing, so the code arrives broken. Put the code in single quotes, or move it to a script and start that with -File.`,
        };
      } else if (
        subject.event?.exit2.stderrTo.length &&
        !/LASTEXITCODE/i.test(text) &&
        blocksByExitCode(text, start, subject)
      ) {
        const spaced = placeOfText(start.at, option ? ` ${option} ` : '');
        const at = placeOfText(spaced, option ?? '');
        yield {
          ...subject.mark(at),
          message:
            "With -Command, PowerShell turns the script's exit code 2 into 1, which blocks nothing. Use -File, or end with exit $LASTEXITCODE.",
          fixes: startingAsFile(at, code, subject),
        };
      }
    }
  }),
};
