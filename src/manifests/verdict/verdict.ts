import { hosts } from '../../../hosts/hosts';
import type { Host } from '../../../hosts/model';
import { predates } from '../../../base/versions';
import { formatOf, type Correction, type Effect, type Problem, type Source } from '../manifest';
import { nodeAt, type Parsed, type Range, type TreeNode } from '../syntax/tree';

type Draft = Omit<Problem, 'consequence' | 'path'> & Partial<Problem>;

/** The problems of one file, as they are found, and what the checks share. */
export class Verdict {
  readonly problems: Problem[] = [];
  readonly host: Host;
  /** The host's name, with the release when that is an older one. */
  readonly reader: string;
  readonly root: TreeNode | undefined;
  private readonly isRewritable: boolean;
  private readonly hasDenyRules: boolean;
  private isUnparsable = false;
  private layout: { unit: string; eol: string } | undefined;

  constructor(
    readonly source: Source,
    readonly text: string,
    private readonly parsed: Parsed,
    /** Set when an older release than the modelled one reads the file. */
    readonly hostVersion?: string,
  ) {
    this.host = hosts[source.host];
    this.reader = [this.host.name, hostVersion].filter(Boolean).join(' ');
    this.root = parsed.root;
    this.hasDenyRules = source.kind === 'settings' && nodeAt(parsed.root, ['permissions', 'deny']) !== undefined;
    this.isRewritable = formatOf(source) === 'json' && parsed.faults.length === 0;
  }

  report(draft: Draft): void {
    const { kind } = this.source;
    // A hook file that cannot be parsed shows the host no guard, so the plugin's other files still load.
    const isShared =
      kind === 'plugin-manifest' || kind === 'codex-config' || (draft.spreads === true && !this.isUnparsable);
    const spreads = draft.effect === 'file-dropped' && draft.kind !== 'unread-file' && isShared;
    this.isUnparsable ||= draft.kind === 'invalid-syntax' || draft.kind === 'byte-order-mark';
    const consequence = draft.consequence ?? this.consequenceOf(draft.effect, spreads);
    this.problems.push({ path: [], ...draft, consequence, spreads });
  }

  /** Whether the release that reads the file is from before `since`. */
  predates(since: string | undefined): boolean {
    return predates(this.hostVersion, since);
  }

  /** A malformed piece of an event map. Claude Code skips it, unless it may have been a guard or the release is old. */
  malformed(isGuard: boolean): { effect: Effect; spreads: boolean } {
    if (this.source.host === 'codex') return { effect: 'file-dropped', spreads: false };
    const isFatal = isGuard || this.predates(this.host.history?.skipsMalformedEntries);
    return { effect: isFatal ? 'file-dropped' : 'entry-dropped', spreads: this.source.kind === 'plugin-hooks' };
  }

  /** Puts another name in a key or a string, within whatever quotes it has. */
  rename(range: Range, name: string, safe: boolean): Correction {
    const edits = [range, ...(this.parsed.repeatedKeys?.get(range.start) ?? [])].map((place) => {
      const quote = /^["']/.exec(this.text.charAt(place.start))?.[0] ?? '';
      return { range: place, text: quote + name + quote };
    });
    return { title: `Change to "${name}"`, safe, edits };
  }

  /** Writes another value in a node's place, laid out like the file. Only for well-formed JSON. */
  rewrite({ range }: TreeNode, value: unknown, title: string, safe = true): Correction | undefined {
    if (!this.isRewritable) return undefined;
    const { text } = this;
    if (!text.slice(range.start, range.end).includes('\n'))
      return { title, safe, edits: [{ range, text: JSON.stringify(value) }] };
    this.layout ??= { unit: /\n([ \t]+)/.exec(text)?.[1] ?? '  ', eol: text.includes('\r\n') ? '\r\n' : '\n' };
    const margin = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', range.start) + 1, range.start))?.[0] ?? '';
    const written = JSON.stringify(value, null, this.layout.unit).replaceAll('\n', this.layout.eol + margin);
    return { title, safe, edits: [{ range, text: written }] };
  }

  private consequenceOf(effect: Effect, spreads: boolean): string {
    const name = this.reader;
    const { kind } = this.source;
    if (effect !== 'file-dropped') return effect === 'entry-dropped' ? `${name} skips this entry.` : '';
    if (kind === 'codex-config') return 'Codex cannot load its configuration, and will not start.';
    if (kind === 'frontmatter') return `${name} ignores every hook in this file.`;
    if (spreads) return `${name} loads none of this plugin's hooks.`;
    return `${name} ignores this whole file${this.hasDenyRules ? ', including permissions.deny' : ''}.`;
  }
}

/** A container is marked by its first key or its bracket, so that a finding does not underline a whole block. */
export function markOf(node: TreeNode): Range {
  if (node.type !== 'object' && node.type !== 'array') return node.range;
  const first = node.type === 'object' ? node.members[0]?.keyRange : undefined;
  return first ?? { start: node.range.start, end: Math.min(node.range.start + 1, node.range.end) };
}
