import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isRunning } from '../../../base/processes';
import { listFolder } from '../source-text';

export interface MemoryUse {
  megabytes: number;
  usedAt: number;
  busy: boolean;
  /** Missing for what another service owns. */
  end?(): void;
}

interface Statement {
  pid: number;
  limit: number;
  uses: MemoryUse[];
}

const STATEMENT_FILE = 'memory.json';
/** A checker grows between two measurements. */
const HEADROOM = 0.9;

/**
 * One budget for all of a user's services. Each publishes what it uses, and all apply the same rule to the whole: end
 * what has been idle longest. So each knows which of its own must go, and none commands another.
 */
export class MemoryBudget {
  limit = Infinity;
  private published = '';

  constructor(
    private readonly folder: string,
    /** The service's own process. */
    private readonly service: () => MemoryUse,
  ) {}

  /** Ends this service's share of what must go. True if `wanted` more megabytes then fit. */
  settle(checkers: readonly MemoryUse[], wanted: number): boolean {
    const own = [...checkers, this.service()].filter(({ megabytes }) => megabytes > 0);
    this.publish([...own, { megabytes: wanted, usedAt: 0, busy: true }]);
    const others = this.otherStatements();
    const limit = HEADROOM * Math.min(this.limit, ...others.map((statement) => statement.limit));
    const all = [...own, ...others.flatMap(({ uses }) => uses)];
    let total = all.reduce((sum, { megabytes }) => sum + megabytes, wanted);
    // Ending the checker in use because it alone is too large would only make every edit cold.
    const latest = wanted > 0 ? Infinity : Math.max(...all.filter(({ busy }) => !busy).map(({ usedAt }) => usedAt));
    for (const use of all
      .filter(({ busy, usedAt }) => !busy && usedAt < latest)
      .toSorted((a, b) => a.usedAt - b.usedAt)) {
      if (total <= limit) break;
      total -= use.megabytes;
      use.end?.();
    }
    return total <= limit;
  }

  private publish(uses: MemoryUse[]): void {
    const rounded = uses.map((use) => ({ ...use, megabytes: Math.ceil(use.megabytes) }));
    const statement = JSON.stringify({ pid: process.pid, limit: this.limit, uses: rounded });
    if (statement === this.published) return;
    // Windows cannot rename over a file that is being read. A reader that meets half a statement asks again soon.
    writeFileSync(join(this.folder, STATEMENT_FILE), statement);
    this.published = statement;
  }

  private otherStatements(): Statement[] {
    const others = listFolder(dirname(this.folder)).filter(
      (one) => one.isDirectory() && one.name !== basename(this.folder),
    );
    return others.flatMap(({ name }) => {
      try {
        const statement = JSON.parse(
          readFileSync(join(dirname(this.folder), name, STATEMENT_FILE), 'utf8'),
        ) as Statement;
        return isRunning(statement.pid) ? [statement] : [];
      } catch {
        return [];
      }
    });
  }
}
