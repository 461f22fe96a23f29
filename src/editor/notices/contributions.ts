import type { Contributions } from '../contributions';

export const contributions = { commands: [] } as const satisfies Contributions;
