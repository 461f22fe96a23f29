import * as z from 'zod/mini';
import { SHELL_TOOLS } from '../../../hosts/event';
import { defineFeature, option, type OptionsOf } from '../../feature';
import { BUILT_IN_RULES, type BuiltInRule } from './verdict';

export interface UserRule {
  command?: string;
  path?: string;
  access?: 'read' | 'write';
  rule?: BuiltInRule;
  reason?: string;
}

/** Matching slows steeply with each wildcard, and a guard that times out lets the call through. */
const MAX_WILDCARDS = 4;

function userRules(ofBuiltIns: boolean): z.ZodMiniType<UserRule[]> {
  const text = z.string().check(z.minLength(1), z.maxLength(500));
  const glob = text.check(
    z.refine((value) => value.split(/\*+|\{/).length <= MAX_WILDCARDS + 1, `use ${MAX_WILDCARDS} wildcards at most`),
  );
  const entry = z.strictObject({
    command: z.optional(text),
    path: z.optional(glob),
    access: z.optional(z.enum(['read', 'write'])),
    reason: z.optional(text),
    ...(ofBuiltIns && { rule: z.optional(z.enum(BUILT_IN_RULES)) }),
  }) as z.ZodMiniType<UserRule>;
  const namesOneThing = ({ command, path, rule }: UserRule): boolean =>
    [command, path, rule].filter(Boolean).length === 1;
  return z.array(entry.check(z.refine(namesOneThing, `give one of "command", "path"${ofBuiltIns ? ', "rule"' : ''}`)));
}

const options = {
  deny: option(
    () => userRules(false),
    [],
    'Calls to refuse: `{ "command": "terraform destroy" }` or `{ "path": "secrets/" }`, with optional `access` and `reason`',
    'append',
  ),
  ask: option(() => userRules(false), [], 'Calls that need your approval, in the same form', 'append'),
  allow: option(
    () => userRules(true),
    [],
    'Exceptions to the built-in rules: a whole `command`, a `path`, or a `rule` by its id',
  ),
};

export type GuardOptions = OptionsOf<typeof options>;

export const guard = defineFeature<GuardOptions>({
  id: 'guard',
  summary: 'Protect secrets and .git, and stop commands that destroy work',
  protective: true,
  options,
  subscriptions: () => [{ moment: 'before-tool', tools: [...SHELL_TOOLS, 'monitor', 'read', 'search', 'edit'] }],
  handler: () => import('./handler'),
  inspector: () => import('./inspect'),
});
