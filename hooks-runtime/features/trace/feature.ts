import * as z from 'zod/mini';
import { TRACEABLE_EVENTS, TRACED_TOOLS } from '../../../contract/config-names';
import { isToolMoment, type Moment, type Subscription } from '../../../hosts/event';
import { defineFeature, option, type OptionsOf } from '../../feature';

const CALL_MOMENTS: Moment[] = ['before-tool', 'after-tool', 'tool-failure'];

const ALWAYS: Moment[] = [
  'session-start',
  'prompt',
  ...CALL_MOMENTS,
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
    'Tools whose calls are recorded, by exact name; `mcp__*` stands for all MCP tools. Setting it has hooks record them, also on a host whose transcript would',
  ),
  events: option(() => z.array(z.enum(ON_REQUEST)), [], 'Further events to record; each starts the runtime'),
  payloads: option(
    () => z.boolean(),
    false,
    'Keep whole payloads, with prompts and file contents, for replay. Hooks then record the calls',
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
  subscriptions: ({ tools, events, payloads }) => [
    ...[...ALWAYS, ...events.map((name) => TRACEABLE_EVENTS[name])].map((moment): Subscription => ({
      moment,
      mode: 'observe',
      toolNames: isToolMoment(moment) ? tools : undefined,
      // A list that someone has set is never the default itself, even with the same names.
      orTranscript: (CALL_MOMENTS.includes(moment) && tools === TRACED_TOOLS && !payloads) || undefined,
    })),
    { moment: 'turn-failure', mode: 'observe', unregistered: true },
  ],
});
