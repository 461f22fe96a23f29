import type { Feature } from '../contract/feature';
import { guard } from './guard/feature';
import { trace } from './trace/feature';
import { turns } from './turns/feature';

/** Features run in this order: `format` comes before `checks`, so that checkers see the final text. */
export const features: readonly Feature[] = [trace, turns, guard];
