import type { Span } from '../../../base/shell/shell.bundle';
import type { Range } from '../../manifests/syntax/tree';
import { Memo } from '../engine/memo';
import { factsOf, type Facts } from './facts';
import type { Subject } from './subject';
import type { Target } from './targets';

/** A piece of what a hook does: its own command, or a script that the command names. */
export interface Code {
  /** How a message calls it. */
  name: string;
  facts: Facts;
  /** What stands for it in the command. */
  span: Span;
  /** Absent for the command itself. */
  target?: Target;
}

const knownFacts = new Memo<Facts>(8_000_000);
const codeBySubject = new WeakMap<Subject, Code[]>();

function readCode({ hook: { command = '', args = [] }, targets, context: { disk } }: Subject): Code[] {
  const factsFor = (text: string): Facts => knownFacts.get(text, () => factsOf(text));
  const scripts = targets.flatMap((target) => {
    const text = target.file && disk.script(target.file);
    return text ? [{ name: target.name, facts: factsFor(text), span: target.word, target }] : [];
  });
  const facts = factsFor([command, ...args].join(' '));
  return [{ name: 'This command', facts, span: { start: 0, end: command.length } }, ...scripts];
}

/** The command itself, then its scripts. */
export function codeOf(subject: Subject): Code[] {
  const code = codeBySubject.get(subject) ?? readCode(subject);
  codeBySubject.set(subject, code);
  return code;
}

export const scriptsOf = (subject: Subject): Code[] => codeOf(subject).slice(1);

/** Where to mark something found in a piece of code: the very place in a command line, or else the script's name. */
export function rangeIn(subject: Subject, code: Code, found: Span): Range {
  return subject.rangeOf(code.target || subject.hook.args ? code.span : found);
}

/** A script's name with a line number, for a message. */
export function placeIn({ name, target, facts }: Code, { start }: Span): string {
  return target ? `${name} (line ${facts.text.slice(0, start).split('\n').length})` : name;
}

/** A script that serves several events, or takes a mode, may hold code that is not meant for this one. */
export function mayServeOtherEvents({ target, facts }: Code, { hook, context }: Subject): boolean {
  if (!target) return false;
  const hasMode = target.command.words.at(-1) !== target.word && /\$1|argv|argparse|ARGV/.test(facts.text);
  const isShared = (): boolean =>
    context.manifest.hooks.some(
      ({ event, command }) =>
        event !== hook.event &&
        !(event.endsWith('Stop') && hook.event.endsWith('Stop')) &&
        command?.includes(target.name),
    );
  return hasMode || facts.text.includes('hook_event_name') || isShared();
}

/** Where a piece of code tries to stop the action. */
export function blockingIn({ facts }: Code): Span | undefined {
  return facts.exits.find(({ code, isUsage }) => code === 2 && !isUsage) ?? facts.deny[0] ?? facts.block[0];
}
