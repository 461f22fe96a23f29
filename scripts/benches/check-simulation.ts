// The long run of the simulation, of which the unit tests have a short one.
import { simulate } from '../../test/support/check-simulation';
import type { Bench } from '../support/measure';

const [SEED, STEPS] = [1, 2000];

export const bench: Bench = async () => {
  const { written, kills, told, lost, misattributed } = await simulate(SEED, STEPS);
  const detail = `${STEPS} steps; ${written} errors written, ${told} told to their authors before any fix; ${kills} kills`;
  return [
    { name: 'errors lost', value: lost.length, unit: '', atMost: 0, detail: lost.join(' ') || detail },
    {
      name: 'errors wrongly attributed',
      value: misattributed.length,
      unit: '',
      atMost: 0,
      detail: misattributed.join(', '),
    },
  ];
};
