import type { Disk } from './disk';
import type { EarlierChanges } from './earlier-changes';
import type { Repositories } from './guard-git.bundle';

/** What a rule may consult about one command. The functions are costly, and most commands need neither. */
export interface Scene {
  disk: Disk;
  repositories: () => Repositories;
  earlier: () => EarlierChanges;
}
