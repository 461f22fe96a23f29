import * as z from 'zod/mini';
import { SHELL_TOOLS } from '../../../hosts/event';
import { defineFeature, option, type OptionsOf } from '../../feature';
import { regexText } from '../option-schemas';

/** Within the time limit of a registration that cannot follow the config. */
const LONGEST_WAIT = 840;

const options = {
  commands: option(
    () => z.array(z.enum(['create', 'edit', 'ready'])),
    ['create', 'edit', 'ready'],
    'The `gh pr` commands to check',
  ),
  titlePattern: option(
    regexText,
    '^(feat|fix|docs|style|refactor|perf|test|build|ci|chore|revert)(\\(.+\\))?!?: \\S',
    'A regular expression for the title',
  ),
  requiredSections: option(() => z.array(z.string()), ['Summary'], 'Headings that the body must have', 'append'),
  maxLines: option(() => z.number().check(z.positive()), 400, 'The most changed lines since the merge base'),
  sizeExclude: option(
    () => z.array(z.string()),
    ['*.lock', '*-lock.json', '*-lock.yaml', 'go.sum'],
    'Globs of files that do not count towards the size',
  ),
  requireAck: option(
    () => z.boolean(),
    true,
    'You confirm that you have read the change; a draft needs no confirmation',
  ),
  timeout: option(
    () => z.number().check(z.positive(), z.lte(LONGEST_WAIT)),
    300,
    'Seconds to wait for your answer in the editor',
  ),
  fallback: option(
    () => z.enum(['draft', 'ask']),
    'draft',
    'With no answer in time: refuse and suggest a `draft`, or `ask` in the terminal',
  ),
};

export type PrPreflightOptions = OptionsOf<typeof options>;

export const prPreflight = defineFeature<PrPreflightOptions>({
  id: 'pr-preflight',
  summary: "Check a pull request's title, body and size, and that you have read it",
  protective: true,
  options,
  subscriptions: ({ timeout }) => [
    { moment: 'prompt' },
    { moment: 'before-tool', tools: SHELL_TOOLS, timeout: timeout + 60 },
  ],
  handler: async () => (await import('../gates.bundle')).prPreflight,
  inspector: () => import('./inspect'),
});
