import { isDeepStrictEqual } from 'node:util';

export interface TreeRow<Row> {
  /** Unique among its siblings, and the same after a refresh. */
  key: string;
  children?: Row[];
  collapsed?: boolean;
}

const keysOf = (rows: readonly { key: string }[] = []): string[] => rows.map(({ key }) => key);

/** Makes keys unique in the whole tree, by which the editor remembers what is open. */
export function keyedUnder<Row extends TreeRow<Row>>(parent: string, rows: readonly Row[]): Row[] {
  return rows.map((row) => {
    const key = `${parent}\n${row.key}`;
    return { ...row, key, children: row.children && keyedUnder(key, row.children) };
  });
}

/** Brings shown rows up to date in place, and gives those to draw again; undefined when the list itself differs. */
function reconcile<Row extends TreeRow<Row>>(shown: readonly Row[], fresh: readonly Row[]): Row[] | undefined {
  if (!isDeepStrictEqual(keysOf(shown), keysOf(fresh))) return undefined;
  const surfaceOf = (row: Row): object => ({ ...row, children: keysOf(row.children) });
  return shown.flatMap((row, index) => {
    const next = fresh[index] ?? row;
    if (isDeepStrictEqual(surfaceOf(row), surfaceOf(next)))
      return reconcile(row.children ?? [], next.children ?? []) ?? [];
    for (const field of Object.keys(row)) Reflect.deleteProperty(row, field);
    return Object.assign(row, next);
  });
}

/** The rows that the editor has been given for one tree. */
export class ShownRows<Row extends TreeRow<Row>> {
  private top: Row[] | undefined;
  private readonly fetched = new Set<string>();
  /** Open rows that the editor has been given, and whose children it is yet to ask for. */
  private readonly awaited = new Set<string>();

  /** A change announced now would make the editor forget a row that it is opening, and leave that row shut. */
  get isBeingDrawn(): boolean {
    return this.awaited.size > 0;
  }

  show(rows: Row[]): Row[] {
    return (this.top = this.given(rows));
  }

  childrenOf(row: Row): Row[] {
    this.fetched.add(row.key);
    this.awaited.delete(row.key);
    return this.given(row.children ?? []);
  }

  /** The fewest rows that the editor must draw again to show fresh ones. */
  update(freshRows: () => Row[]): Row[] | 'all' {
    // Until it has rows, the editor asks for them by itself.
    const changed = this.top ? reconcile(this.top, freshRows()) : [];
    // Told of a row whose children it is yet to fetch, the editor can put rows under the wrong parent.
    const isEarly = changed?.some((row) => this.isUnopened(row));
    this.awaited.clear();
    return changed && !isEarly ? changed : 'all';
  }

  private isUnopened({ key, children, collapsed }: Row): boolean {
    return Boolean(children?.length) && !collapsed && !this.fetched.has(key);
  }

  private given(rows: Row[]): Row[] {
    for (const row of rows) if (this.isUnopened(row)) this.awaited.add(row.key);
    return rows;
  }
}
