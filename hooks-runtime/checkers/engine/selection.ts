import { basename } from 'node:path';
import type { CheckRequest } from '../protocol';
import { concerns } from './diagnoser';
import { HOOKS_CHECKER } from '../../../contract/validator';
import { isInside } from '../../../base/paths';
import type { Checker } from '../checker';
import { enabledCheckers } from '../list';
import { isWantedFile } from '../wanted';
import type { Tracking } from './workspace';

export type Settings = Omit<CheckRequest, 'task' | 'at'>;

/** Which checkers run, and on which files. */
export class Selection {
  readonly checkers: Checker[];
  /** Equal for selections that track the same files. */
  readonly trackingKey: string;
  private readonly tracked = new Map<string, ReturnType<Tracking>>();

  constructor(readonly settings: Settings) {
    this.checkers = enabledCheckers(settings);
    const { commands, servers } = settings.options;
    this.trackingKey = JSON.stringify([this.checkers.map(({ name }) => name), commands, servers]);
  }

  /** An excluded file is tracked too: it may be imported by one that isn't. */
  tracking: Tracking = (file) => {
    if (!this.tracked.has(file)) this.tracked.set(file, this.classify(file));
    return this.tracked.get(file);
  };

  hiddenFiles = (): string[] => this.checkers.flatMap((checker) => checker.hiddenFiles?.() ?? []);

  reaches(file: string): boolean {
    return isInside(this.settings.places.project, file) || this.hiddenFiles().includes(file);
  }

  checkersFor(file: string): Checker[] {
    const isOwn = isInside(this.settings.places.project, file);
    const takes = (checker: Checker): boolean => checker.reads(file) && (isOwn || checker.hiddenFiles !== undefined);
    return this.includes(file) ? this.checkers.filter(takes) : [];
  }

  includes(file: string): boolean {
    return isWantedFile(file, this.settings.options, this.settings.places) && this.reaches(file);
  }

  /** Whether a checker is meant for a file, even one that is turned off or cannot run. */
  isCovered(file: string): boolean {
    const { options, places, trusted, env } = this.settings;
    return enabledCheckers({ places, env: {}, options: { ...options, disable: [] } }).some((checker) => {
      const context = { project: places.project, trusted, env: { ...env, CHECK_RUFF: '', CHECK_PYRIGHT: '' } };
      try {
        return checker.name !== HOOKS_CHECKER && checker.reads(file) && checker.locate(file, context) !== undefined;
      } catch {
        return true;
      }
    });
  }

  private classify(file: string): ReturnType<Tracking> {
    if (this.checkers.some((checker) => concerns(checker, file))) return 'text';
    const name = basename(file);
    return name.endsWith('.json') || this.checkers.some(({ configFiles }) => configFiles?.test(name))
      ? 'stamp'
      : undefined;
  }
}
