// One analysis for a hook's own command and for the shell scripts that it names.
import { readShell, SHELLS, type ShellReading, type Span } from '../../../hooks-runtime/shell/shell.bundle';
import type { Range } from '../../manifests/syntax/tree';
import { Memo } from '../engine/memo';
import { codeOf, type Code } from './code';
import type { Facts } from './facts';
import { MAX_COMMAND_LENGTH, MAX_COMMANDS } from './hook-command';
import { languageOfFile } from './interpreters';
import type { Subject } from './subject';

export interface ShellCode extends ShellReading {
  textOf(span: Span): string;
}

/** Trees are large, so only the latest few are kept: long enough for all rules to see one. */
const readings = new Memo<ShellReading>(2 * MAX_COMMAND_LENGTH);

function readScript({ source }: Facts): ShellCode | undefined {
  if (source.length > MAX_COMMAND_LENGTH) return undefined;
  const reading = readings.get(source, () => readShell(source));
  if (reading.truncated || reading.errors.length > 0 || reading.commands.length > MAX_COMMANDS) return undefined;
  return { ...reading, textOf: ({ start, end }) => source.slice(start, end) };
}

export function isShellScript({ target, facts }: Code): boolean {
  if (!target) return false;
  const language = languageOfFile(target.name, facts.source);
  return language ? language === 'shell' : SHELLS.has(target.interpreter ?? '');
}

/** Gives what `analyse` finds in each piece of a hook's shell code. A script's result is remembered with its text. */
export function inShellCode<Found>(
  analyse: (shell: ShellCode) => Found[],
): (subject: Subject) => [code: Code, found: Found][] {
  const known = new WeakMap<Facts, Found[]>();
  const inScript = ({ facts }: Code): Found[] => {
    const shell = known.has(facts) ? undefined : readScript(facts);
    const found = known.get(facts) ?? (shell ? analyse(shell) : []);
    known.set(facts, found);
    return found;
  };
  return (subject) =>
    codeOf(subject).flatMap((code) => {
      if (code.target && !isShellScript(code)) return [];
      const found = code.target
        ? inScript(code)
        : analyse({ ...subject.command, textOf: (span) => subject.textOf(span) });
      return found.map((each): [Code, Found] => [code, each]);
    });
}

/** Where to mark what an analysis found: the very place in the command, or else the script's name. */
export const shellRangeIn = (subject: Subject, code: Code, found: Span): Range =>
  subject.rangeOf(code.target ? code.span : found);

/** A place without the command or word that stands there, so that remembering it keeps no tree alive. */
export const spanOf = ({ start, end }: Span): Span => ({ start, end });
