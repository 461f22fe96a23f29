import { isDeepStrictEqual } from 'node:util';

export interface TreeRow<Row> {
  /** Unique among its siblings, and the same after a refresh. */
  key: string;
  children?: Row[];
  collapsed?: boolean;
}

/** Stands for the parent of the top rows. */
const TOP = '';

const keysOf = (rows: readonly { key: string }[] = []): string[] => rows.map(({ key }) => key);

/** Makes keys unique in the whole tree, by which the editor remembers what is open. */
export function keyedUnder<Row extends TreeRow<Row>>(parent: string, rows: readonly Row[]): Row[] {
  return rows.map((row) => {
    const key = `${parent}\n${row.key}`;
    return { ...row, key, children: row.children && keyedUnder(key, row.children) };
  });
}

/** Brings shown rows up to date in place, and gives those to draw again; undefined when the list itself differs. */
function reconcile<Row extends TreeRow<Row>>(
  shown: readonly Row[],
  fresh: readonly Row[],
  stale: ReadonlySet<string>,
): Row[] | undefined {
  if (!isDeepStrictEqual(keysOf(shown), keysOf(fresh))) return undefined;
  const surfaceOf = (row: Row): object => ({ ...row, children: keysOf(row.children) });
  return shown.flatMap((row, index) => {
    const next = fresh[index] ?? row;
    if (!stale.has(row.key) && isDeepStrictEqual(surfaceOf(row), surfaceOf(next)))
      return reconcile(row.children ?? [], next.children ?? [], stale) ?? [];
    for (const field of Object.keys(row)) Reflect.deleteProperty(row, field);
    return Object.assign(row, next);
  });
}

/** The rows that the editor has been given for one tree. */
export class ShownRows<Row extends TreeRow<Row>> {
  private top: Row[] | undefined;
  private readonly fetched = new Set<string>();
  /** The open rows whose children the editor is about to ask for. */
  private readonly awaited = new Set<string>();
  /** Whether the user last opened or shut a row. */
  readonly opened = new Map<string, boolean>();
  /** The keys of rows to draw again even if they are the same. */
  readonly stale = new Set<string>();

  /** A change announced now would leave a row shut that is being opened, or draw the same rows twice. */
  get isBeingDrawn(): boolean {
    return this.awaited.size > 0;
  }

  /** The rows whose children are in sight, from the top down. */
  get openRows(): Row[] {
    return this.unfolded(this.top ?? []);
  }

  show(rows: Row[]): Row[] {
    this.awaited.delete(TOP);
    this.awaitChildrenOf(rows);
    return (this.top = rows);
  }

  childrenOf(row: Row): Row[] {
    this.fetched.add(row.key);
    this.awaited.delete(row.key);
    this.awaitChildrenOf(row.children ?? []);
    return row.children ?? [];
  }

  /** The fewest rows that the editor must draw again to show fresh ones. */
  update(freshRows: () => Row[]): Row[] | 'all' {
    // Until it has rows, the editor asks for them by itself.
    const changed = this.top ? reconcile(this.top, freshRows(), this.stale) : [];
    this.stale.clear();
    this.awaited.clear();
    if (changed?.length === 0) return changed;
    // Told of a row whose children it is yet to fetch, the editor can put rows under the wrong parent.
    if (!changed || changed.some((row) => this.isOpen(row) && !this.fetched.has(row.key))) {
      this.awaited.add(TOP);
      return 'all';
    }
    // The editor never asks for the children of a row that lies under a shut one.
    const inSight = new Set(this.openRows);
    this.awaitChildrenOf(changed.filter((row) => inSight.has(row)));
    return changed;
  }

  private isOpen({ key, children, collapsed }: Row): boolean {
    return Boolean(children?.length) && (this.opened.get(key) ?? !collapsed);
  }

  private unfolded(rows: readonly Row[]): Row[] {
    return rows.flatMap((row) => (this.isOpen(row) ? [row, ...this.unfolded(row.children ?? [])] : []));
  }

  private awaitChildrenOf(rows: readonly Row[]): void {
    for (const row of rows) if (this.isOpen(row)) this.awaited.add(row.key);
  }
}
