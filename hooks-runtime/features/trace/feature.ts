import * as z from 'zod/mini';
import { TRACEABLE_EVENTS, TRACED_TOOLS } from '../../../contract/config-names';
import { isToolMoment, type Moment } from '../../../hosts/event';
import { defineFeature, option, type OptionsOf } from '../../feature';

const ALWAYS: Moment[] = [
  'session-start',
  'prompt',
  'before-tool',
  'after-tool',
  'tool-failure',
  'subagent-start',
  'subagent-stop',
  'stop',
  'session-end',
];

const ON_REQUEST = Object.keys(TRACEABLE_EVENTS) as (keyof typeof TRACEABLE_EVENTS)[];

const options = {
  tools: option(
    () => z.array(z.string().check(z.regex(/^([\w-]+|mcp__\*)$/))),
    TRACED_TOOLS,
    'Tools whose calls are recorded, by exact name; `mcp__*` stands for all MCP tools',
  ),
  events: option(() => z.array(z.enum(ON_REQUEST)), [], 'Further events to record; each starts the runtime'),
  payloads: option(
    () => z.boolean(),
    false,
    'Keep whole payloads, with prompts and file contents, for replay',
    'ignore',
  ),
};

export type TraceOptions = OptionsOf<typeof options>;

/** It has no handler: the runtime logs every event that it is started for while this is on. */
export const trace = defineFeature<TraceOptions>({
  id: 'trace',
  summary: 'Record events for the lifecycle diagram and the timeline',
  onByDefault: true,
  options,
  subscriptions: ({ tools, events }) => [
    ...[...ALWAYS, ...events.map((name) => TRACEABLE_EVENTS[name])].map((moment) => ({
      moment,
      mode: 'observe' as const,
      toolNames: isToolMoment(moment) ? tools : undefined,
    })),
    { moment: 'turn-failure', mode: 'observe', unregistered: true },
  ],
});
