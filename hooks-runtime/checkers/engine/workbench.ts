import type { Agents } from './agents';
import type { Journal } from './journal';
import type { Ledger } from './ledger';
import type { Originals } from './originals';
import type { Selection } from './selection';
import type { Workspace } from './workspace';

/** What the engine's parts share. */
export interface Workbench {
  workspace: Workspace;
  journal: Journal;
  agents: Agents;
  ledger: Ledger;
  originals: Originals;
  /** That of the latest request. */
  selection: Selection;
  /** Brings the workspace and the journal up to date with the disk. */
  sync(): Promise<void>;
}
