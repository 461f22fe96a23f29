import { basename } from 'node:path';
import { isOurCommand } from '../../../contract/registration';
import type { ShellWord, Span } from '../../../base/shell/shell.bundle';
import { eventOf, hosts } from '../../../hosts/hosts';
import type { HostEvent } from '../../../hosts/model';
import type { HookEntry } from '../../manifests/manifest';
import { nodeAt, type Range } from '../../../base/syntax/tree';
import { textAt, type Place } from '../../scripts/source';
import { StringLiteral } from '../engine/string-literal';
import type { Replacement } from '../../../base/syntax/tree';
import type { FileContext, Fix, Report, Rule } from '../rule';
import { behaviourOf, type Behaviour } from './behaviour';
import { readHookCommand, readPowerShell, type HookCommand } from './hook-command';
import { powerShellLines, type PowerShellLine } from './powershell-lines';
import { targetsIn, type Target } from './targets';

const UNREAD: Behaviour = { endings: [], effects: [], answers: [], isComplete: false, isCutShort: false };

/** A command hook, read once for all the rules that look at it. Spans are those of its reading. */
export class Subject {
  readonly hostName: string;
  readonly event: HostEvent | undefined;
  readonly targets: Target[];
  /** Every argument and program, once each. */
  readonly words: ShellWord[];
  /** Whether the rules for commands should look at it. Hookwright's own are left to those that know its registration. */
  readonly isCheckable: boolean;
  private known: Behaviour | undefined;
  private readonly literals = new Map<string, StringLiteral | undefined>();

  constructor(
    readonly hook: HookEntry,
    readonly command: HookCommand,
    readonly context: FileContext,
  ) {
    this.hostName = hosts[hook.source.host].name;
    this.event = eventOf(hook.source.host, hook.event);
    const isOurs =
      isOurCommand(hook.command) &&
      command.commands.filter(({ program, name }) => program && name !== 'exit' && name !== 'set').length === 1;
    this.isCheckable = !isOurs && !command.truncated && command.errors.length === 0;
    this.targets = targetsIn(command, hook, context.places);
    this.words = [
      ...new Map(command.commands.flatMap(({ words }) => words).map((word) => [word.start, word])).values(),
    ];
  }

  /** What the command and its scripts read and answer. */
  get behaviour(): Behaviour {
    return (this.known ??= behaviourOf(this.hook, this.context.places, this.context.disk) ?? UNREAD);
  }

  /** The targets that are text files. */
  get scripts(): { target: Target; text: string }[] {
    return this.targets.flatMap((target) => {
      const text = target.file && this.context.disk.script(target.file);
      return text ? [{ target, text }] : [];
    });
  }

  /** Puts a report on a script's own line, or within the command. */
  mark(at: Place): Pick<Report, 'range' | 'script'> {
    const {
      source: { file, text },
      start,
      end,
    } = at;
    return file ? { range: { start, end }, script: { file, text, hookId: this.hook.id } } : { range: this.rangeOf(at) };
  }

  /** A fix that rewrites a place. It is not safe: a guard that starts to work may refuse more than was meant. */
  offer(title: string, at: Place, text: string): Fix[] {
    const { source, start, end } = at;
    if (!source.file && this.hook.args) return [];
    return [
      { title, edits: source.file ? [{ range: { start, end }, text }] : this.rewrite([[at, text]]), safe: false },
    ];
  }

  /** The fix that sends what a statement prints to standard error. */
  offerStandardError(at: Place): Fix[] {
    const written = textAt(at);
    const hasSys = /\bimport [\w, ]{0,200}\bsys\b/.test(at.source.text);
    const isOutermost =
      at.source.file !== undefined || this.command.commands.some(({ start, parent }) => start === at.start && !parent);
    const text =
      /^(echo|printf) /.test(written) && isOutermost
        ? `${written} >&2`
        : written
            .replace(/^console\.log\(/, 'console.error(')
            .replace(/^(print\(.*[^,\s])\)$/s, hasSys ? '$1, file=sys.stderr)' : '$&');
    return text === written ? [] : this.offer('Print to standard error', at, text);
  }

  rangeOf(span: Span): Range {
    const { literal, part } = this.locate(span);
    return literal?.rangeOf(part) ?? this.hook.range;
  }

  /** As the author wrote it. */
  textOf(span: Span): string {
    const { literal, part } = this.locate(span);
    return literal?.value.slice(part.start, part.end) ?? '';
  }

  /** The edits that rewrite some spans. They make one edit a string, since a string's quotes may have to change. */
  rewrite(changes: readonly (readonly [span: Span, text: string])[]): Replacement[] {
    const located = changes.map(([span, text]) => ({ ...this.locate(span), text }));
    return [...new Set(located.map(({ literal }) => literal))].flatMap((literal) => {
      const own = located.filter((change) => change.literal === literal).sort((a, b) => a.part.start - b.part.start);
      const start = own[0]?.part.start ?? 0;
      let [text, end] = ['', start];
      for (const { part, text: replacement } of own) {
        if (part.start < end) continue;
        text += literal?.value.slice(end, part.start) + replacement;
        end = part.end;
      }
      return literal?.replace({ start, end }, text) ?? [];
    });
  }

  /** Whether a word stands in the handler's own text, rather than in code that is handed to `sh -c` or `eval`. */
  isOutermost(word: ShellWord): boolean {
    return this.command.commands.some(({ parent, words }) => !parent && words.includes(word));
  }

  private locate(span: Span): { literal: StringLiteral | undefined; part: Span } {
    const { path, part } = this.command.locate(span);
    const key = path.join('/');
    if (!this.literals.has(key))
      this.literals.set(key, StringLiteral.of(this.context.manifest, nodeAt(this.hook.node, path)));
    return { literal: this.literals.get(key), part };
  }
}

const subjects = new WeakMap<HookEntry, Subject>();

export function subjectOf(hook: HookEntry, context: FileContext): Subject | undefined {
  const known = subjects.get(hook);
  if (known?.context === context) return known;
  const command = readHookCommand(hook);
  const subject = command && new Subject(hook, command, context);
  if (subject) subjects.set(hook, subject);
  return subject;
}

/** The other hooks that may run a file of this one's: those that name its scripts, or for a loaded file its neighbours. */
export function sharersOf({ hook, context, targets }: Subject, file: string | undefined): Subject[] {
  const names = targets.filter((target) => target.file).map(({ name }) => name);
  const isLoaded = !targets.some((target) => target.file === file);
  const mayShare = (other: HookEntry): boolean =>
    other !== hook &&
    ((isLoaded && other.source === hook.source) ||
      names.some((name) => [other.command, other.args].join().includes(name)));
  return context.manifests.flatMap((manifest) =>
    manifest.hooks
      .filter(mayShare)
      .flatMap((other) => subjectOf(other, manifest === context.manifest ? context : { ...context, manifest }) ?? []),
  );
}

/** A `checkHook` for commands that could be read in full. */
export function onCommands(check: (subject: Subject) => Iterable<Report>): Rule['checkHook'] {
  return (hook, context) => {
    const subject = subjectOf(hook, context);
    return subject?.isCheckable ? check(subject) : [];
  };
}

export const powerShellSubject = (hook: HookEntry, line: PowerShellLine, context: FileContext): Subject =>
  new Subject(hook, readPowerShell(hook, line), context);

/** As `onCommands`, for a rule about paths, which holds in PowerShell too. Its fixes are quoted for sh, so those don't. */
export function onCommandsOfAnyShell(check: (subject: Subject) => Iterable<Report>): Rule['checkHook'] {
  return function* (hook, context) {
    yield* onCommands(check)?.(hook, context) ?? [];
    for (const line of powerShellLines(hook).filter(({ isOnlyPowerShell }) => isOnlyPowerShell)) {
      const subject = powerShellSubject(hook, line, context);
      if (!subject.isCheckable || isOurCommand(line.text)) continue;
      for (const report of check(subject)) yield { ...report, fixes: [] };
    }
  };
}

/** How a message in a hook file calls a place. */
export function nameOf({ source: { file, text }, start }: Place): string {
  return file ? `${basename(file)} (line ${text.slice(0, start).split('\n').length})` : 'This command';
}
