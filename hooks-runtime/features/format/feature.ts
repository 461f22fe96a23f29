import * as z from 'zod/mini';
import { defineFeature, option, type OptionsOf } from '../../feature';

const options = {
  exclude: option(() => z.array(z.string()), [], 'Globs of files to leave as the agent wrote them'),
  commands: option(
    () => z.array(z.strictObject({ files: z.string(), command: z.array(z.string()).check(z.minLength(1)) })),
    [],
    'Your own formatters, tried first: `{ "files": "*.tf", "command": ["terraform", "fmt", "{file}"] }`',
    'ignore',
  ),
  timeout: option(() => z.number().check(z.positive(), z.maximum(30)), 15, 'Seconds allowed for the files of one edit'),
};

export type FormatOptions = OptionsOf<typeof options>;

export const format = defineFeature<FormatOptions>({
  id: 'format',
  summary: "Run the project's formatter on each file that the agent edits",
  options,
  subscriptions: () => [{ moment: 'after-tool', tools: ['edit'] }],
  handler: () => import('./format.bundle'),
  inspector: () => import('./inspect'),
});
