import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { UserError } from '../../../base/errors';
import { run } from '../../../test/support/run';
import { median } from '../../support/measure';
import type { ColdChecker } from './cold-checkers';
import type { Copy } from './copy';
import type { ReplayOptions } from './options';
import { problemsIn, type Problem } from './problems';

const TIMEOUT_MS = 15 * 60_000;
const PROJECT_TOOLS = ['node_modules/.bin', '.venv/bin', 'venv/bin'];

/** What the project's own checkers say of a tree. Their findings are kept between runs, but never their times. */
export class Truth {
  private readonly times: number[] = [];

  constructor(
    private readonly copy: Copy,
    private readonly checkers: ColdChecker[],
    private readonly options: Pick<ReplayOptions, 'repository' | 'cache' | 'coldRuns'>,
  ) {
    mkdirSync(options.cache, { recursive: true, mode: 0o700 });
  }

  async of(tree: string): Promise<Problem[]> {
    const file = this.cacheFile(tree);
    return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : this.check(tree);
  }

  /** The median time of all the checkers, one after the other. Checks some of `trees` if too few runs were needed. */
  async coldMs(trees: string[]): Promise<number> {
    while (this.times.length < this.options.coldRuns) await this.check(trees[this.times.length % trees.length]!);
    return median(this.times);
  }

  private cacheFile(tree: string): string {
    const key = JSON.stringify([this.options.repository, this.checkers.map(({ command }) => command), tree]);
    return join(this.options.cache, `${createHash('sha256').update(key).digest('hex')}.json`);
  }

  private async check(tree: string): Promise<Problem[]> {
    const { scratch } = this.copy;
    this.copy.checkOut(tree);
    const env = {
      PATH: [...PROJECT_TOOLS.map((folder) => scratch.path(folder)), scratch.env.PATH].join(delimiter),
      // Compiling the standard library is no part of checking a project.
      GOCACHE: join(this.options.cache, 'go'),
    };
    const problems: Problem[] = [];
    let ms = 0;
    for (const checker of this.checkers) {
      const start = performance.now();
      const { code, stdout, stderr } = await run(scratch, 'sh', ['-c', checker.command], {
        env,
        timeoutMs: TIMEOUT_MS,
      });
      ms += performance.now() - start;
      const found = checker.read?.(scratch, stdout) ?? problemsIn(scratch, `${stdout}\n${stderr}`);
      if (code === null || (code !== 0 && found.length === 0)) {
        const remedy = "Install it and the project's packages, or name another command with --checker.";
        throw new UserError(`"${checker.command}" failed without naming a problem. ${remedy}\n${stdout}${stderr}`);
      }
      problems.push(...found);
    }
    this.times.push(ms);
    writeFileSync(this.cacheFile(tree), JSON.stringify(problems));
    return problems;
  }
}
