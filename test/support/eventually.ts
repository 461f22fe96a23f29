import { setTimeout as sleep } from 'node:timers/promises';

/** Looks until `check` neither throws nor returns false, and returns its result. Fails with its last error.
 * It is for watching: an action inside it would be repeated, and hide the race that lost it. */
export async function eventually<Result>(
  check: () => Result | false | Promise<Result | false>,
  timeoutMs = 60_000,
): Promise<Result> {
  const deadline = Date.now() + timeoutMs;
  for (let pause = 20; ; pause = Math.min(pause * 2, 250)) {
    try {
      const result = await check();
      if (result !== false) return result;
      throw new Error(`Still false after ${timeoutMs} ms: ${String(check)}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(pause);
  }
}
