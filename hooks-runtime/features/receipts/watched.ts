import type { Evidence } from '../../../contract/evidence';
import type { RunContext } from '../../feature';
import type { ReceiptsOptions } from './feature';

/** A command from the config whose result is evidence. */
export interface Watched {
  kind: Evidence['kind'];
  text: string;
}

export function watchedCommands({ optionsOf }: RunContext<unknown>): Watched[] {
  const receipts = optionsOf('receipts') as ReceiptsOptions | undefined;
  const gate = optionsOf('commit-gate') as { commands: string[]; auditCommand?: string } | undefined;
  return [
    ...(receipts?.testCommands ?? []).map((text): Watched => ({ kind: 'tests', text })),
    ...(gate?.commands ?? []).map((text): Watched => ({ kind: 'command', text })),
    ...(gate?.auditCommand ? [{ kind: 'audit', text: gate.auditCommand } as const] : []),
  ];
}
