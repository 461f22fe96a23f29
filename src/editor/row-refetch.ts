// To draw a row again, the editor's extension host forgets every row below it, until the window has asked for them anew
// one level at a time. Meanwhile their buttons, menus and checkboxes pass nothing. To reveal a row, the host fetches the
// rows above it by itself, so a reveal that is held back and never finished closes that gap.
// The API promises no such order of steps, so a test of the Hooks view holds it.

/** Has the editor fetch the list that starts with `first`. Its `parent` must have been fetched. */
type FetchList<Row> = (parent: Row | undefined, first: Row) => Promise<void>;

export class RowRefetch<Row extends object> {
  /** Each stands for a row that is being revealed. The editor asks for its parent first, and for its item last. */
  private readonly onDecoyAsked = new WeakMap<Row, (answer: (parent: Row) => void) => void>();
  private list: { parent: Row | undefined; first: Row } | undefined;

  constructor(private readonly reveal: (row: Row) => void) {}

  /** Call before announcing a change, as a reveal that starts later waits for the window. Each result serves once. */
  prepare(count: number): Promise<FetchList<Row>[]> {
    const prepareOne = async (): Promise<FetchList<Row>> => {
      const decoy = {} as Row;
      const nextQuestion = (): Promise<(parent: Row) => void> =>
        new Promise((onAsked) => this.onDecoyAsked.set(decoy, onAsked));
      const parentAsked = nextQuestion();
      this.reveal(decoy);
      const answer = await parentAsked;
      return async (parent, first) => {
        this.list = { parent, first };
        answer(first);
        // That is for its item, which never comes, so that nothing is scrolled to.
        await nextQuestion();
      };
    };
    return Promise.all(Array.from({ length: count }, prepareOne));
  }

  getParent(row: Row): Promise<Row> | Row | undefined {
    // The editor climbs until it meets a row that it knows, so no row may be its own parent.
    return this.askDecoy<Row>(row) ?? (row === this.list?.first ? this.list.parent : undefined);
  }

  /** Undefined for a real row. */
  askDecoy<Answer>(row: Row): Promise<Answer> | undefined {
    const onAsked = this.onDecoyAsked.get(row);
    return onAsked && (new Promise<unknown>(onAsked) as Promise<Answer>);
  }
}
