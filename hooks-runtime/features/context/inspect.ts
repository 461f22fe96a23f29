import { existsSync } from 'node:fs';
import type { Inspector } from '../../feature';
import type { ContextOptions } from './feature';
import { contextFile, promptsSince } from './state';

export const inspect: Inspector<ContextOptions> = {
  session: ({ session, options: { every } }) => {
    const left = Math.max(1, every - promptsSince(session));
    const description = left === 1 ? 'with the next prompt' : `in ${left} prompts`;
    return every > 0 ? [{ label: 'Context reminder', icon: 'note', description }] : [];
  },
  project: ({ options, places }) => {
    const file = contextFile(options.file, places);
    const row = { label: 'Context file', icon: 'note' };
    return existsSync(file)
      ? [{ ...row, description: options.file, open: { file } }]
      : [{ ...row, description: `${options.file} does not exist`, tone: 'warning' }];
  },
};
