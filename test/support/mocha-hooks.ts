import { removeScratches } from './scratch';

/** In a parallel run, this follows every file. */
export const mochaHooks = { afterAll: removeScratches };
