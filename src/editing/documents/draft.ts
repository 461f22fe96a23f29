import { isDeepStrictEqual } from 'node:util';
import { UserError } from '../../../base/errors';
import { hosts, layoutOf } from '../../../hosts/hosts';
import type { Layout } from '../../../hosts/files/layout';
import { readForEdit, type FileChange } from '../../manifests/edit/file-change';
import * as json from '../../manifests/edit/json-edit';
import { verifyEdit, type Intent } from '../../manifests/edit/verify';
import { isEditable, type HookEntry, type Manifest, type Source } from '../../manifests/manifest';
import { parseManifest } from '../../manifests/parse';
import { nodeAt, withReplacements, type JsonPath, type TreeNode } from '../../../base/syntax/tree';
import { SYNTAXES, type Syntax } from './syntaxes';

/** A change that the user has to make in the text, at this line. */
export class NeedsTextEdit extends UserError {
  constructor(
    readonly file: string,
    readonly line: number,
    message: string,
  ) {
    super(`${file}:${line}: ${message}`);
  }
}

export const isSameHook = (a: HookEntry, b: HookEntry): boolean =>
  a.event === b.event && a.matcher === b.matcher && isDeepStrictEqual(a.fields, b.fields);

/** A hook as it stands now. It may have moved since it was listed, but it must not have changed. */
export function findAgain(hooks: readonly HookEntry[], listed: HookEntry): HookEntry | undefined {
  const alike = hooks.filter((hook) => isSameHook(hook, listed));
  return alike.find(({ id }) => id === listed.id) ?? alike[0];
}

/** A hook file being edited in memory. Each edit must give exactly the intended value, or it is refused. */
export class Draft {
  readonly original: Manifest;
  manifest: Manifest;
  readonly layout: Layout;
  private readonly syntax: Syntax;

  private constructor(
    readonly source: Source,
    readonly before: string | undefined,
  ) {
    this.original = this.manifest = parseManifest(source, before ?? '');
    this.layout = layoutOf(source);
    this.syntax = SYNTAXES[this.layout.format];
  }

  static open(source: Source): Draft {
    if (source.owner) {
      throw new UserError(`${source.file} is a file of ${hosts[source.owner].name}. Change the hook under that host.`);
    }
    if (!isEditable(source)) {
      const owner = source.plugin ? `the plugin ${source.plugin.id}` : 'your administrator';
      throw new UserError(`${source.file} belongs to ${owner}, so its hooks are read-only.`);
    }
    const draft = new Draft(source, readForEdit(source.file));
    if (draft.manifest.text.trim() !== '') draft.refuseOver(({ kind }) => kind === 'invalid-syntax');
    return draft;
  }

  locate(listed: HookEntry, among = this.manifest.hooks): HookEntry {
    const found = findAgain(among, listed);
    if (!found) throw new UserError(`This hook has changed in ${this.source.file} since it was listed. Try again.`);
    return found;
  }

  /** Edits inside handlers. In JSON each is edited as a small file of its own, so that many cost one pass. */
  editHandlers(listed: readonly HookEntry[], edit: (draft: Draft, hook: HookEntry) => void): void {
    if (this.layout.format !== 'json') return listed.forEach((hook) => edit(this, this.locate(hook)));
    const unclaimed = new Map(this.manifest.hooks.map((hook) => [hook.id, hook]));
    const hooks = listed.map((hook) => {
      const inPlace = unclaimed.get(hook.id);
      const found = inPlace && isSameHook(inPlace, hook) ? inPlace : this.locate(hook, [...unclaimed.values()]);
      unclaimed.delete(found.id);
      return found;
    });
    const { text } = this.manifest;
    const frameAt = json.framesLike(text, 'handler');
    let [edited, position] = ['', 0];
    for (const hook of hooks.toSorted((a, b) => a.range.start - b.range.start)) {
      const { start, end } = hook.range;
      const [opening, closing] = frameAt(start);
      const excerpt = new Draft(this.source, opening + text.slice(start, end) + closing);
      edit(excerpt, { ...hook, path: ['handler'] });
      edited += text.slice(position, start) + excerpt.spellingAt(['handler']);
      position = end;
    }
    this.manifest = parseManifest(this.source, edited + text.slice(position));
  }

  at(path: JsonPath): TreeNode | undefined {
    return nodeAt(this.manifest.root, path);
  }

  /** A value exactly as it is written. */
  spellingAt(path: JsonPath): string | undefined {
    const range = this.at(path)?.range;
    return range && this.manifest.text.slice(range.start, range.end);
  }

  /** Sets a key, making the objects on the way. */
  set(path: JsonPath, value: unknown): void {
    if (path.length > 1 && this.isVacant(path.slice(0, -1))) {
      return this.set(path.slice(0, -1), { [String(path.at(-1))]: value });
    }
    this.edit(path, (text, root) => this.syntax.set(text, root, path, value), { set: value });
  }

  /** Sets an existing key to a value in the given spelling, or in the usual one if that spells something else. */
  setSpelled(path: JsonPath, value: unknown, spelling: string): void {
    const range = this.at(path)?.range;
    const edited =
      range && this.tried(path, (text) => withReplacements(text, [{ range, text: spelling }]), { set: value });
    if (edited === undefined) this.set(path, value);
    else this.manifest = parseManifest(this.source, edited);
  }

  append(path: JsonPath, item: unknown): void {
    if (this.isVacant(path)) return this.set(path, [item]);
    this.edit(path, (text, root) => this.syntax.append(text, root, path, item), { append: [item] });
  }

  remove(path: JsonPath): void {
    if (!this.at(path)) return;
    this.edit(path, (text, root) => this.syntax.remove(text, root, path), 'remove');
  }

  /** The edits so far. They are refused if the host would ignore the resulting file. */
  toChange(): FileChange {
    const { text } = this.manifest;
    if (text === this.original.text) return { file: this.source.file, before: this.before, after: this.before };
    this.refuseOver(() => true);
    return { file: this.source.file, before: this.before, after: text };
  }

  private isVacant(path: JsonPath): boolean {
    return (this.at(path)?.type ?? 'null') === 'null';
  }

  private refuseOver(counts: (problem: Manifest['problems'][number]) => boolean): void {
    const fatal = ({ problems }: Manifest): Manifest['problems'] =>
      problems.filter((problem) => problem.effect === 'file-dropped' && !problem.harmless && counts(problem));
    const [remaining] = fatal(this.manifest);
    if (!remaining) return;
    const standing = fatal(this.original).find(({ cause }) => cause === remaining.cause);
    if (!standing) throw new UserError(`${this.source.file} would be ignored after this change: ${remaining.cause}`);
    const { line } = this.original.lines.positionAt(standing.range.start);
    const message = `The agent ignores this file, so it was left alone. ${standing.cause} ${standing.remedy}`;
    throw new NeedsTextEdit(this.source.file, line, message);
  }

  private tried(path: JsonPath, editText: TextEdit, intent: Intent): string | undefined {
    const { text, root } = this.manifest;
    try {
      const edited = editText(text, root);
      verifyEdit(this.syntax.read(text), this.syntax.read(edited), path, intent);
      return edited;
    } catch {
      return undefined;
    }
  }

  private edit(path: JsonPath, editText: TextEdit, intent: Intent): void {
    const edited = this.tried(path, editText, intent);
    if (edited === undefined) {
      const nearest = path
        .map((_step, depth) => nodeAt(this.original.root, path.slice(0, depth + 1)))
        .findLast(Boolean);
      const { line } = this.original.lines.positionAt(nearest?.range.start ?? 0);
      const message = 'The way this is written cannot be changed safely for you. Make the change in the file.';
      throw new NeedsTextEdit(this.source.file, line, message);
    }
    this.manifest = parseManifest(this.source, edited);
  }
}

type TextEdit = (text: string, root: TreeNode | undefined) => string;
