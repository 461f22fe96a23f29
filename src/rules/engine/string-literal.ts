import { formatOf, type Manifest } from '../../manifests/manifest';
import type { Range, Replacement, TreeNode } from '../../../base/syntax/tree';

const ESCAPE_LENGTHS: Record<string, number> = { u: 6, U: 10, x: 4 };
const isBlank = (character: string): boolean => character.trim() === '';

/** A string as it stands in a JSON, TOML or YAML file. It turns places in the value into places in the file. */
export class StringLiteral {
  readonly value: string;
  private readonly raw: string;
  private places: { starts: number[]; ends: number[] } | undefined;

  constructor(
    private readonly manifest: Manifest,
    readonly node: Extract<TreeNode, { type: 'string' }>,
  ) {
    this.value = node.value;
    this.raw = manifest.text.slice(node.range.start, node.range.end);
  }

  static of(manifest: Manifest, node: TreeNode | undefined): StringLiteral | undefined {
    return node?.type === 'string' ? new StringLiteral(manifest, node) : undefined;
  }

  /** Where a part of the value is written; by default all of it, without its quotes. */
  rangeOf({ start, end }: Range = { start: 0, end: this.value.length }): Range {
    const { starts, ends } = (this.places ??= this.align());
    const [first, last] = [starts[start], ends[end - 1]];
    return first !== undefined && last !== undefined && first < last ? { start: first, end: last } : this.node.range;
  }

  /** The edit that puts other text in a part of the value, escaped as this kind of string needs. */
  replace(part: Range, text: string): Replacement {
    const range = this.rangeOf(part);
    const written = range === this.node.range ? undefined : this.escape(text, part);
    if (written !== undefined) return { range, text: written };
    const value = this.value.slice(0, part.start) + text + this.value.slice(part.end);
    const readsBetterInSingleQuotes = formatOf(this.manifest.source) === 'yaml' && !/[\p{Cc}']/u.test(value);
    return { range: this.node.range, text: readsBetterInSingleQuotes ? `'${value}'` : JSON.stringify(value) };
  }

  /** Undefined when the text cannot stand in this kind of string. */
  private escape(text: string, part: Range): string | undefined {
    if (this.raw.startsWith('"')) return JSON.stringify(text).slice(1, -1);
    if (text.includes('\n')) return undefined;
    if (this.raw.startsWith("'")) return text.includes("'") ? undefined : text;
    // Inside YAML's { … } and [ … ], a bare string ends at a bracket or a comma.
    return /^[|>]/.test(this.raw) || (part.start > 0 && !/: | #|[[\]{},]/.test(text)) ? text : undefined;
  }

  /** Walks value and literal side by side, past what only the literal has: quotes, indentation, folded line ends. */
  private align(): { starts: number[]; ends: number[] } {
    const { raw, value } = this;
    const hasEscapes = raw.startsWith('"');
    const starts: number[] = [];
    const ends: number[] = [];
    const opener = formatOf(this.manifest.source) === 'toml' ? /^("""|'''|["'])(\r?\n)?/ : /^(["']|[|>].*\n\s*)/;
    for (let at = opener.exec(raw)?.[0].length ?? 0; at < raw.length && starts.length < value.length;) {
      const [written, next, wanted] = [raw.charAt(at), raw.charAt(at + 1), value.charAt(starts.length)];
      const isEscape = hasEscapes && written === '\\' && next !== '\n' && next !== '\r';
      const length = isEscape ? (ESCAPE_LENGTHS[next] ?? 2) : 1;
      if (isEscape || written === wanted || (isBlank(written) && isBlank(wanted))) {
        const units = isEscape && next === 'U' && (value.codePointAt(starts.length) ?? 0) > 0xffff ? 2 : 1;
        for (let unit = 0; unit < units; unit++) {
          starts.push(this.node.range.start + at);
          ends.push(this.node.range.start + at + length);
        }
      }
      at += length;
    }
    // A block scalar's final line end lies outside its range.
    while (ends.length > 0 && ends.length < value.length && isBlank(value.charAt(ends.length))) {
      ends.push(this.node.range.end);
    }
    return ends.length === value.length ? { starts, ends } : { starts: [], ends: [] };
  }
}
