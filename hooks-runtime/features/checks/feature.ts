import * as z from 'zod/mini';
import { HOOKS_CHECKER } from '../../../contract/validator';
import { SHELL_TOOLS } from '../../../hosts/event';
import { defineFeature, option } from '../../feature';
import { BUILT_IN_CHECKERS, PYTHON_PRESETS, type CheckOptions } from '../../checkers/options';
import { regexText, texts } from '../option-schemas';

export const checks = defineFeature<CheckOptions>({
  id: 'checks',
  summary: 'Tell the agent the lint and type errors that its own edits bring in',
  onByDefault: true,
  options: {
    feedback: option(() => z.enum(['context', 'block']), 'context', 'How findings reach the agent after a tool call.'),
    severities: option(() => z.array(z.enum(['error', 'warning'])), ['error', 'warning'], 'The severities to report.'),
    include: option(texts, [], 'Globs of the files to check. Empty means all.'),
    exclude: option(texts, [], 'Globs of files not to check.'),
    disable: option(() => z.array(z.enum(BUILT_IN_CHECKERS)), [], 'Built-in checkers not to run.'),
    pythonPreset: option(
      () => z.enum(PYTHON_PRESETS),
      'faults',
      'The rules where Ruff has no config. `opinionated` adds matters of style, and also holds beside other Python tools.',
    ),
    commands: option(
      () =>
        z.array(
          z.strictObject({
            name: z.string(),
            command: texts().check(z.minLength(1)),
            files: texts(),
            pattern: z.optional(regexText()),
          }),
        ),
      [],
      'Other checkers: a name, a command as a list with `{file}` in it unless it checks the whole project, globs of files, and a line pattern unless it prints SARIF.',
      'ignore',
    ),
    servers: option(
      () =>
        z.array(
          z.strictObject({
            name: z.string(),
            command: texts().check(z.minLength(1)),
            files: texts(),
            roots: z.optional(texts()),
            languageId: z.optional(z.string()),
            settings: z.optional(z.record(z.string(), z.unknown())),
            initializationOptions: z.optional(z.record(z.string(), z.unknown())),
          }),
        ),
      [],
      'Other language servers: a name, a command as a list that speaks the protocol on standard input, and globs of files.',
      'ignore',
    ),
    environment: option(texts, [], 'Names of further environment variables to pass to the checkers.', 'ignore'),
    timing: option(
      () => z.enum(['quiet', 'immediate']),
      'quiet',
      '`quiet` holds what the next edits may settle until the agent runs a command or stops. `immediate` tells it at once.',
    ),
    maxFindings: option(() => z.int().check(z.gte(1), z.lte(40)), 10, 'The most findings in one message.'),
    budgetMs: option(
      () => z.int().check(z.gte(0), z.lte(45_000)),
      10_000,
      'How long an edit waits for the checkers. Later findings arrive with a later event.',
    ),
    memoryMb: option(
      () => z.int().check(z.gte(100)),
      1500,
      'The memory for the checkers of all your projects together. Past it, those idle longest are ended.',
    ),
    warm: option(() => z.boolean(), true, 'Keep the checkers running between edits.'),
    idleSeconds: option(
      () => z.number().check(z.gte(1), z.lte(86_400)),
      600,
      'How long the checkers stay running without work.',
    ),
  },
  subscriptions: () => [
    { moment: 'prompt' },
    { moment: 'after-tool', tools: ['edit', ...SHELL_TOOLS] },
    { moment: 'tool-failure', tools: SHELL_TOOLS },
    { moment: 'subagent-start' },
    { moment: 'subagent-stop' },
    { moment: 'stop' },
  ],
  optionalBundles: ({ disable }) => ({ 'validator.cjs': !disable.includes(HOOKS_CHECKER) }),
  handler: () => import('./handler'),
  inspector: () => import('./inspect'),
});
