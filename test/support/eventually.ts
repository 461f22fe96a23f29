import { setTimeout as sleep } from 'node:timers/promises';

/** Retries until `check` neither throws nor returns false, and returns its result. Fails with its last error. */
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

/** For a step inside `eventually`: short, so that one whose ground has shifted starts again instead of waiting on. */
export const ONE_TRY = { timeout: 5000 };
