import { constants } from 'node:os';
import { UserError } from '../../base/errors';

/** Runs a script's body and exits with its verdict. Exit handlers, which stop editors and remove scratch folders, always run. */
export function runScript(main: () => Promise<boolean | void>): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
  // A pipe takes its output asynchronously, and exit() would cut it short.
  const exit = (code: number) => process.stdout.write('', () => process.exit(code));
  main().then(
    (passed) => exit(passed === false ? 1 : 0),
    (error) => {
      console.error(error instanceof UserError ? error.message : error);
      exit(1);
    },
  );
}
