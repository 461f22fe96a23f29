import { UserError } from '../../base/errors';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Hooks run in process groups of their own, which Ctrl+C misses, so the work has to end them itself. */
export async function untilInterrupted<Result>(work: (cancel: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const interrupt = (): void => controller.abort(new UserError('Interrupted.'));
  for (const signal of SIGNALS) process.once(signal, interrupt);
  try {
    return await work(controller.signal);
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
