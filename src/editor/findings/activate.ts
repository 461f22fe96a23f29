import type { CommandTable } from '../contributions';
import type { Services } from '../services';
import type { contributions } from './contributions';
import { FindingsInProblems } from './problems';

export function activateFindings(services: Services): CommandTable<typeof contributions> {
  services.get(FindingsInProblems);
  return {};
}
