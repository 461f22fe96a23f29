import type { CommandTable } from '../contributions';
import { inEachTrustedProject } from '../each-project';
import type { Services } from '../services';
import type { contributions } from './contributions';
import { Inbox } from './inbox';

export function activateNotices(services: Services): CommandTable<typeof contributions> {
  inEachTrustedProject(services, (project) => new Inbox(services, project));
  return {};
}
