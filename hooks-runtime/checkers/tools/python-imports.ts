// Follows a changed name from module to module. Two modules often declare one name, and mean different things by it.
import { basename, dirname, resolve } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { readableSource, wordsOf } from '../source-text';
import { ANY_NAME, textOutline, type Outlined } from './text-outline';

const STEPS_BETWEEN_PAUSES = 200;

const IMPORT =
  /(?:^|[:;])[ \t]*(from[ \t]+[^\s(]+[\s\\]+import[\s\\]*\((?:#.*|[^()#]+)*|(?:from|import)[ \t](?:.*\\\r?\n)*.*)/gm;
const FROM_IMPORT = /^from[ \t]+(\.*)([^\s\\]*?)[\s\\]*\bimport\b([^]*)/;
const ATTRIBUTE = /(?<![\p{L}\p{N}_])([\p{L}\p{N}_]+)\s*\.\s*(?=([\p{L}\p{N}_]+))/gu;
const RENAMING = /(?<![\p{L}\p{N}_])([\p{L}\p{N}_]+)(?: +as +([\p{L}\p{N}_]+)| *= *([\p{L}\p{N}_.]+)\r?$)/gmu;

/** Modules go by their last names, which need no resolver. */
interface Import {
  /** The packages that lead to `from`. */
  path: string[];
  /** The module that the names come from. Without one, they are modules. */
  from?: string;
  names: string[];
  isStar: boolean;
}

export function pythonImports(file: string, text: string): Import[] {
  return Array.from(text.matchAll(IMPORT), ([, statement = '']): Import => {
    const [, dots = '', module = '', list] = FROM_IMPORT.exec(statement) ?? [];
    if (list === undefined) return { path: [], names: wordsOf(statement), isStar: false };
    const path = wordsOf(module);
    const from = path.pop() ?? basename(resolve(dirname(file), '../'.repeat(Math.max(dots.length - 1, 0))));
    const code = list.replace(/#.*/g, '');
    return { path, from, names: wordsOf(code), isStar: code.includes('*') };
  });
}

const moduleOf = (file: string): string =>
  basename(file).startsWith('__init__.') ? basename(dirname(file)) : basename(file).replace(/\.pyi?$/, '');

/** How some files get at the names of modules. */
class Uses {
  /** By module, the files that import it as a whole, or all its names with a star. */
  readonly whole = new Map<string, Set<string>>();
  readonly starred = new Map<string, Set<string>>();
  /** By module, the files that import anything from it. */
  readonly any = new Map<string, Set<string>>();
  /** By `module.name`, the files that import or spell just that. */
  readonly named = new Map<string, Set<string>>();
  /** By module, what else it is called, which a third file may import. */
  readonly aliases = new Map<string, Set<string>>();
  readonly words = new Map<string, Set<string>>();

  read(file: string): void {
    const text = readableSource(file) ?? '';
    const note = (table: Map<string, Set<string>>, key: string, value = file): unknown =>
      table.set(key, (table.get(key) ?? new Set<string>()).add(value));
    this.words.set(file, new Set(wordsOf(text)));
    for (const { from, names, isStar } of pythonImports(file, text)) {
      for (const name of names) note(this.whole, name);
      if (from === undefined) continue;
      note(this.any, from);
      for (const name of names) note(this.named, `${from}.${name}`);
      if (isStar) for (const table of [this.whole, this.starred]) note(table, from);
    }
    for (const [, owner, name] of text.matchAll(ATTRIBUTE)) note(this.named, `${owner}.${name}`);
    for (const [, first = '', alias, value] of text.matchAll(RENAMING)) {
      note(this.aliases, value ? (wordsOf(value).at(-1) ?? '') : first, alias ?? first);
    }
  }

  /** The files that may mean this name of this module. */
  of(module: string, name: string): string[] {
    const whole = [...(this.whole.get(module) ?? [])];
    if (name === ANY_NAME) return [...whole, ...(this.any.get(module) ?? [])];
    const spellings = new Set([module]);
    for (const one of spellings) for (const alias of this.aliases.get(one) ?? []) spellings.add(alias);
    return [
      ...whole.filter((file) => this.words.get(file)?.has(name)),
      ...[...spellings].flatMap((spelling) => [...(this.named.get(`${spelling}.${name}`) ?? [])]),
    ];
  }
}

/** The candidates that use a changed name of a module, or a name whose declaration does, and so on. */
export async function pythonUsers(
  changes: readonly { file: string; names: readonly string[] }[],
  candidates: Iterable<string>,
): Promise<string[]> {
  let steps = 0;
  const uses = new Uses();
  for (const file of candidates) {
    uses.read(file);
    if (++steps % STEPS_BETWEEN_PAUSES === 0) await breathe();
  }

  /** Each changed name with its module, as `name module`. It grows while it is gone through. */
  const changed = new Set<string>();
  const offer = (file: string, name: string): unknown => changed.add(`${name} ${moduleOf(file)}`);
  /** Of each user, the declarations that are not known to have changed. */
  const unchanged = new Map<string, Outlined[]>();
  const use = (file: string, name: string): void => {
    if (name === ANY_NAME) offer(file, name);
    const names = new Set([name]);
    for (const one of names) {
      const outline = unchanged.get(file) ?? textOutline(file, readableSource(file) ?? '');
      for (const built of outline.flatMap((each) => (each.mentions.has(one) ? each.names : []))) {
        names.add(built);
        offer(file, built);
      }
      unchanged.set(
        file,
        outline.filter(({ mentions }) => !mentions.has(one)),
      );
    }
  };

  for (const { file, names } of changes) {
    for (const name of names) {
      offer(file, name);
      use(file, name);
    }
  }
  for (const entry of changed) {
    const [name = '', module = ''] = entry.split(' ');
    for (const file of uses.starred.get(module) ?? []) offer(file, name);
    for (const file of uses.of(module, name)) {
      use(file, name);
      if (++steps % STEPS_BETWEEN_PAUSES === 0) await breathe();
    }
  }
  return [...unchanged.keys()];
}
