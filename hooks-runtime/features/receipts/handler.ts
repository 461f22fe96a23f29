import type { Evidence } from '../../../contract/evidence';
import type { Handler, RunContext } from '../../feature';
import type { CommitGateOptions } from '../commit-gate/feature';
import type { ReceiptsOptions } from './feature';

/** A command from the config whose result is evidence. */
export interface Watched {
  kind: Evidence['kind'];
  text: string;
}

/** Every runner that `runners.ts` knows has one of these in its command. */
const MAY_RUN_TESTS = /test|jest|mocha|spec|tox|nox|phpunit|check|verify|\b(t|ava|bats|pest)\b/;

function watchedCommands({ options, optionsOf }: RunContext<ReceiptsOptions>): Watched[] {
  const gate = optionsOf('commit-gate') as CommitGateOptions | undefined;
  return [
    ...options.testCommands.map((text): Watched => ({ kind: 'tests', text })),
    ...(gate?.commands ?? []).map((text): Watched => ({ kind: 'command', text })),
    ...(gate?.auditCommand ? [{ kind: 'audit', text: gate.auditCommand } as const] : []),
  ];
}

/** Most commands run no tests, and end here without loading the shell reader. */
export const handle: Handler<ReceiptsOptions> = async (event, run) => {
  const command = event.tool?.command ?? '';
  const watched = watchedCommands(run);
  if (watched.length === 0 && !MAY_RUN_TESTS.test(command)) return undefined;
  return (await import('./receipts.bundle')).record(event, run, watched);
};
