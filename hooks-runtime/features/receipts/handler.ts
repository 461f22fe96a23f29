import type { Handler } from '../../feature';
import type { ReceiptsOptions } from './feature';
import { watchedCommands } from './watched';

/** Every runner that `runners.ts` knows has one of these in its command. */
const MAY_RUN_TESTS = /test|jest|mocha|spec|tox|nox|phpunit|check|verify|\b(t|ava|bats|pest)\b/;

/** Most commands run no tests, and end here without loading the shell reader. */
export const handle: Handler<ReceiptsOptions> = async (event, run) => {
  const command = event.tool?.command ?? '';
  const watched = watchedCommands(run);
  if (watched.length === 0 && !MAY_RUN_TESTS.test(command)) return undefined;
  return (await import('./receipts.bundle')).record(event, run, watched);
};
