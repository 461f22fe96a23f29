// One analysis for a hook's own command and for the shell scripts that it names.
import { readShell, SHELLS, type ShellReading, type Span } from '../../../base/shell/shell.bundle';
import type { Range } from '../../manifests/syntax/tree';
import { Memo } from '../engine/memo';
import { codeOf, type Code } from './code';
import type { Facts } from './facts';
import { MAX_COMMANDS } from './hook-command';
import { languageOfFile } from './interpreters';
import type { Subject } from './subject';

export interface ShellCode extends Pick<ShellReading, 'commands' | 'tree'> {
  textOf(span: Span): string;
}

/** Following a longer script's functions takes a noticeable time. */
export const MAX_SCRIPT_LENGTH = 16_000;

/** Trees are large, so only the latest few are kept: long enough for all rules to see one. */
const readings = new Memo<ShellReading>(4 * MAX_SCRIPT_LENGTH);

function readScript({ source }: Facts): ShellCode | undefined {
  if (source.length > MAX_SCRIPT_LENGTH) return undefined;
  const reading = readings.get(source, () => readShell(source));
  if (reading.truncated || reading.errors.length > 0 || reading.commands.length > MAX_COMMANDS) return undefined;
  return { ...reading, textOf: ({ start, end }) => source.slice(start, end) };
}

function isShellScript({ target, facts }: Code): boolean {
  if (!target) return false;
  const language = languageOfFile(target.name, facts.source);
  return language ? language === 'shell' : SHELLS.has(target.interpreter ?? '');
}

/**
 * Gives what `analyse` finds in each piece of a hook's shell code. Text without the `clue` is not parsed, and a
 * script's result is remembered with its text.
 */
export function inShellCode<Found>(
  clue: RegExp,
  analyse: (shell: ShellCode) => Found[],
): (subject: Subject) => [code: Code, found: Found][] {
  const known = new WeakMap<Facts, Found[]>();
  const inScript = (code: Code): Found[] => {
    const shell = clue.test(code.facts.text) && isShellScript(code) ? readScript(code.facts) : undefined;
    return shell ? analyse(shell) : [];
  };
  const inCommand = ({ facts }: Code, subject: Subject): Found[] => {
    const { commands, tree } = subject.command;
    return clue.test(facts.source) ? analyse({ commands, tree, textOf: (span) => subject.textOf(span) }) : [];
  };
  return (subject) => {
    const all: [Code, Found][] = [];
    for (const code of codeOf(subject)) {
      const found = code.target ? (known.get(code.facts) ?? inScript(code)) : inCommand(code, subject);
      if (code.target) known.set(code.facts, found);
      for (const each of found) all.push([code, each]);
    }
    return all;
  };
}

/** Where to mark what an analysis found: the very place in the command, or else the script's name. */
export const shellRangeIn = (subject: Subject, code: Code, found: Span): Range =>
  subject.rangeOf(code.target ? code.span : found);

/** A place without the command or word that stands there, so that remembering it keeps no tree alive. */
export const spanOf = ({ start, end }: Span): Span => ({ start, end });
