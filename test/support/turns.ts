/** A function is awaited while the host waits: the place to look at files, or to change them, mid-turn. */
export type Turn<Request, Reply> = Reply | ((request: Request) => Reply | Promise<Reply>);

/** What a scripted model says in a turn. What a function throws, such as a failed assertion, goes to `failures`. */
export async function playTurn<Request, Reply extends object>(
  turn: Turn<Request, Reply> | undefined,
  request: Request,
  failures: unknown[],
): Promise<Reply | { text: string }> {
  try {
    return typeof turn === 'function' ? await turn(request) : (turn ?? { text: 'done' });
  } catch (error) {
    failures.push(error);
    return { text: 'The script failed.' };
  }
}
