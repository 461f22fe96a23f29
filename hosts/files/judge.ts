import type { ObjectNode, Parsed, Range, TreeNode } from '../../base/syntax/tree';
import { predates } from '../../base/versions';
import type { HostEvent, HostModel } from '../model';
import type { Cost, Flaw, Layout } from './layout';
import type { Correction, Effect, Problem, Source, Wording } from './manifest';

/** The event that a key of an event map stands for. */
export function eventNamed({ events }: HostModel, { eventSpellings = {} }: Layout, key: string): HostEvent | undefined {
  const name = Object.hasOwn(eventSpellings, key) ? eventSpellings[key] : key;
  return events.find((event) => event.name === name);
}

/** Gathers the problems of one file for one host, and has what the checks share. */
export class Judge {
  readonly problems: Problem[] = [];
  /** The host's name, with the release when that is an older one. */
  readonly reader: string;
  readonly root: TreeNode | undefined;
  private isUnparsable = false;

  constructor(
    readonly host: HostModel,
    readonly layout: Layout,
    readonly source: Source,
    readonly text: string,
    private readonly parsed: Parsed,
    /** Set when an older release than the modelled one reads the file. */
    readonly hostVersion?: string,
  ) {
    this.reader = [host.name, hostVersion].filter(Boolean).join(' ');
    this.root = parsed.root;
  }

  eventOf(key: string): HostEvent | undefined {
    return eventNamed(this.host, this.layout, key);
  }

  report(found: Wording & Cost & Pick<Problem, 'kind' | 'range'>): void {
    // A hook file that cannot be parsed shows the host no guard, so the plugin's other files still load.
    const isShared = this.layout.loading.spreads ?? (found.spreads === true && !this.isUnparsable);
    const spreads = found.effect === 'file-dropped' && found.kind !== 'unread-file' && isShared;
    this.isUnparsable ||= found.kind === 'invalid-syntax' || found.kind === 'byte-order-mark';
    const consequence = found.consequence ?? this.consequenceOf(found.effect, spreads);
    this.problems.push({ path: [], ...found, consequence, spreads });
  }

  /** Reports a flaw at the cost that the host puts on it. */
  reportFlaw(flaw: Flaw, wording: Wording): void {
    const cost = this.layout.loading.costOf(flaw, this);
    if (cost) this.report({ kind: flaw.kind, path: flaw.path, range: markOf(flaw.node), ...wording, ...cost });
  }

  /** Whether the release that reads the file is from before `since`. */
  predates(since: string | undefined): boolean {
    return predates(this.hostVersion, since);
  }

  /** Where a key is written, which in TOML is in each header below it too. */
  placesOf(key: Range): Range[] {
    return [key, ...(this.parsed.repeatedKeys?.get(key.start) ?? [])];
  }

  /** Puts another name in a key or a string, within whatever quotes it has. */
  rename(range: Range, name: string, safe: boolean): Correction {
    const edits = this.placesOf(range).map((place) => {
      const quote = /^["']/.exec(this.text.charAt(place.start))?.[0] ?? '';
      return { range: place, text: quote + name + quote };
    });
    return { title: `Change to "${name}"`, safe, edits };
  }

  /** Writes another value in a node's place, laid out like the file. */
  rewrite(node: TreeNode, value: unknown, title: string, safe = true): Correction {
    return { title, safe, writes: [{ node, values: [value] }] };
  }

  /** A key with its value, as this file would have it. */
  pair(key: string, value: string): string {
    return this.inFormat({ json: `"${key}": "${value}"`, yaml: `${key}: ${value}`, toml: `${key} = "${value}"` });
  }

  /** Advice in the syntax of this file. */
  inFormat(advice: Record<Layout['format'], string>): string {
    return advice[this.layout.format];
  }

  /** Puts a key before an object's others, on a line of its own if they have theirs. */
  addFirst({ range, members: [first] }: ObjectNode, key: string, value: unknown): Correction {
    const member = `"${key}": ${JSON.stringify(value)}`;
    const start = first?.keyRange.start ?? range.start + 1;
    const gap = /\r?\n[ \t]*$/.exec(this.text.slice(range.start, start))?.[0] ?? ' ';
    const text = first ? `${member},${gap}` : member;
    return { title: `Add ${member}`, safe: true, edits: [{ range: { start, end: start }, text }] };
  }

  private consequenceOf(effect: Effect, spreads: boolean): string {
    const name = this.reader;
    if (effect !== 'file-dropped') return effect === 'entry-dropped' ? `${name} skips this entry.` : '';
    const usual = spreads ? `${name} loads none of this plugin's hooks.` : `${name} ignores this whole file.`;
    return this.layout.loading.whenDropped?.(this) ?? usual;
  }
}

/** A container is marked by its first key or its bracket, so that a finding does not underline a whole block. */
export function markOf(node: TreeNode): Range {
  if (node.type !== 'object' && node.type !== 'array') return node.range;
  const first = node.type === 'object' ? node.members[0]?.keyRange : undefined;
  return first ?? { start: node.range.start, end: Math.min(node.range.start + 1, node.range.end) };
}
