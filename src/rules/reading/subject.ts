import { isOurCommand } from '../../../hooks-runtime/contract/registration';
import type { ShellWord, Span } from '../../../hooks-runtime/shell/shell.bundle';
import { eventOf, hosts } from '../../hosts/hosts';
import type { HostEvent } from '../../hosts/model';
import type { HookEntry } from '../../manifests/manifest';
import { nodeAt, type Range } from '../../manifests/syntax/tree';
import { StringLiteral } from '../engine/string-literal';
import type { FileContext, Replacement, Report, Rule } from '../rule';
import { readHookCommand, type HookCommand } from './hook-command';
import { targetsIn, type Target } from './targets';

/** A command hook, read once for all the rules that look at it. Spans are those of its reading. */
export class Subject {
  readonly hostName: string;
  readonly event: HostEvent | undefined;
  readonly targets: Target[];
  /** Every argument and program, once each. */
  readonly words: ShellWord[];
  private readonly literals = new Map<string, StringLiteral | undefined>();

  constructor(
    readonly hook: HookEntry,
    readonly command: HookCommand,
    readonly context: FileContext,
  ) {
    this.hostName = hosts[hook.source.host].name;
    this.event = eventOf(hook.source.host, hook.event);
    this.targets = targetsIn(command, hook, context.places);
    this.words = [
      ...new Map(command.commands.flatMap(({ words }) => words).map((word) => [word.start, word])).values(),
    ];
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

const subjectsByRun = new WeakMap<FileContext, Map<HookEntry, Subject | undefined>>();

export function subjectOf(hook: HookEntry, context: FileContext): Subject | undefined {
  const subjects = subjectsByRun.get(context) ?? new Map<HookEntry, Subject | undefined>();
  subjectsByRun.set(context, subjects);
  if (!subjects.has(hook)) {
    const command = readHookCommand(hook);
    subjects.set(hook, command && new Subject(hook, command, context));
  }
  return subjects.get(hook);
}

/**
 * A `checkHook` for commands that could be read in full. Hookwright's own are left to the rules that know its
 * registration, unless more has been put around them.
 */
export function onCommands(check: (subject: Subject) => Iterable<Report>): Rule['checkHook'] {
  return (hook, context) => {
    const subject = subjectOf(hook, context);
    if (!subject || subject.command.truncated || subject.command.errors.length > 0) return [];
    const started = subject.command.commands.filter(({ program }) => program);
    return isOurCommand(hook.command) && started.length === 1 ? [] : check(subject);
  };
}
