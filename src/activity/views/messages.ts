// What the pages and the extension say to each other. A page owns its query, and is sent a view for it.
import type { HostId, InstallScope } from '../../../contract/places';

export interface Shown<View> {
  project: string;
  projects: [path: string, name: string][];
  /** False in Restricted Mode. */
  mayRun: boolean;
  /** Earlier records are still being read. */
  partial: boolean;
  view: View;
}

export type Action =
  | { type: 'openHook' | 'testHook'; hookId: string }
  | { type: 'addHook'; host: HostId; event: string }
  | { type: 'explain'; host: HostId; event: string; firing?: string }
  | { type: 'recordCallsWithHooks'; host: HostId; scope: InstallScope }
  | { type: 'export'; format: 'svg' | 'mermaid'; text: string }
  | { type: 'install' | 'showTimeline' | 'startTracedSession' | 'tryAllHooks' };

export type FromPage<Query> = Action | { type: 'query'; project?: string; query: Query };
