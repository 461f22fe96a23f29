// What porting and parity need to know of a host, besides its wire's moments and tools and its files' layouts.
import type { Moment, ToolKind } from '../event';
import type { WireTool } from '../wire';

export interface Porting {
  /** An MCP tool's name is the prefix, the server, the separator and the tool. Absent: its matchers are not translated. */
  mcp?: { prefix: string; /** Absent: the name leaves the server out. */ separator?: string };
  /** Tools that the wire does not list, since no feature acts on them here. */
  tools?: readonly WireTool[];
  /** Further events that mark one of the wire's moments, some of them for one kind of tool only. */
  variants?: Readonly<Record<string, { of: Moment; tool?: ToolKind }>>;
  /** How a handler asks that its own failure block the action. `notAsync`: the host skips a background hook that asks. */
  failClosed?: { field: string; value: string | boolean; notAsync?: true };
  /** What a hook that comes from another host will not expect, as a sentence. */
  caveats?: Readonly<Partial<Record<Moment, string>>>;
}
