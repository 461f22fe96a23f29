import { join } from 'node:path';

/** The runtime's bundles, beside the built command line. */
export const RUNTIME_SOURCE = join(__dirname, 'runtime');
